"""The .proto may grow, but all that was released stays as it is.

After adding to it, run this file to record the additions in proto/released.txt.
"""

from pathlib import Path

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto

from hammer.v1 import hammer_pb2 as pb

RELEASED = Path(__file__).parents[3] / "proto/released.txt"


def promises(file):
    """Everything that a client's binary or JSON messages depend on."""
    yield f"package {file.package} in {file.name}"
    for service in file.service:
        for method in service.method:
            sent = "stream " * method.client_streaming + method.input_type
            returned = "stream " * method.server_streaming + method.output_type
            yield f"rpc {service.name}.{method.name}({sent}) returns ({returned})"
    for enum in file.enum_type:
        yield from (f"enum {enum.name}.{value.name} = {value.number}" for value in enum.value)
    for message in file.message_type:
        assert not message.nested_type and not message.enum_type
        for field in message.field:
            kind = field.type_name or FieldDescriptorProto.Type.Name(field.type)[5:].lower()
            if field.label == field.LABEL_REPEATED:
                kind = f"repeated {kind}"
            if field.HasField("oneof_index"):
                kind += f" in {message.oneof_decl[field.oneof_index].name}"
            yield f"field {message.name}.{field.name} = {field.number}: {kind}"


def current():
    return FileDescriptorProto.FromString(pb.DESCRIPTOR.serialized_pb)


def broken_by(file):
    return set(RELEASED.read_text().splitlines()) - set(promises(file))


def test_nothing_released_has_changed():
    assert broken_by(current()) == set()


def test_all_additions_are_recorded():
    assert set(promises(current())) <= set(RELEASED.read_text().splitlines())


def test_a_renumbered_field_would_be_noticed():
    file = current()
    file.message_type[0].field[0].number = 99
    assert broken_by(file) == {"field ProveRequest.problem = 1: string"}


if __name__ == "__main__":
    known = RELEASED.read_text().splitlines()
    RELEASED.write_text("\n".join(dict.fromkeys([*known, *promises(current())])) + "\n")
