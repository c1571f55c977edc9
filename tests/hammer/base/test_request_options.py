"""Everything that spells out the request options must agree with their table."""

import argparse
import inspect
from pathlib import Path

import pytest
from google.protobuf.descriptor import FieldDescriptor

import hammer
from hammer.base.request_options import PUBLIC_OPTIONS, REMOTE_OPTIONS, REQUEST_OPTIONS
from hammer.cli.arguments import add_request_arguments, request_of
from hammer.errors import InputError
from hammer.search.request import Request
from hammer.service.client.options import ProveOptions, options_of
from hammer.service.contract import codec
from hammer.v1 import hammer_pb2 as pb

FIELDS = dict(pb.ProveRequest.DESCRIPTOR.fields_by_name)
# The fields and keywords that are not options. Most of them state the problem.
OTHER_FIELDS = {"conjecture", "premises", "library", "library_premises", "strategy_text"}
OTHER_FIELDS |= {"use_idle_workers", "library_copy"}
OTHER_KEYWORDS = {"problem", "conjecture", "premises", "on_progress", "cancelled"}
WIRE_TYPES = {
    bool: {FieldDescriptor.TYPE_BOOL},
    int: {FieldDescriptor.TYPE_UINT32, FieldDescriptor.TYPE_UINT64},
    float: {FieldDescriptor.TYPE_DOUBLE, FieldDescriptor.TYPE_MESSAGE},
    str: {FieldDescriptor.TYPE_STRING, FieldDescriptor.TYPE_ENUM},
}


def changed(options):
    """A request in which none of these options has its default."""

    def other_value(option):
        if option.choices:
            return option.choices[-1]
        value = {bool: True, int: 7, float: 1.5, str: "base", Path: Path("a b")}[option.kind]
        return [value, value] if option.repeated else value

    return Request(**{option.name: other_value(option) for option in options})


def test_the_proto_has_a_field_for_each_remote_option_and_for_no_other():
    assert FIELDS.keys() - OTHER_FIELDS - {"problem", "name"} == {o.name for o in REMOTE_OPTIONS}
    for option in REMOTE_OPTIONS:
        field = FIELDS[option.name]
        assert field.type in WIRE_TYPES[option.kind], option.name
        values = [value.name for value in field.enum_type.values][1:] if field.enum_type else []
        assert values == [f"{option.name}_{choice}".upper() for choice in option.choices]


def test_prove_has_a_keyword_for_each_public_option_with_its_default():
    keywords = inspect.signature(hammer.prove).parameters
    defaults = {name: keywords[name].default for name in keywords.keys() - OTHER_KEYWORDS}
    assert defaults == {option.name: option.default for option in PUBLIC_OPTIONS}


def test_the_clients_keywords_are_the_remote_options():
    assert ProveOptions.__annotations__.keys() - OTHER_FIELDS == {o.name for o in REMOTE_OPTIONS}


def test_the_only_free_texts_that_reach_a_worker_are_those_that_it_looks_up():
    """Any other could be taken for a path. See `_confined` in hammer/service/workers/jobs.py."""
    texts = {o.name for o in REMOTE_OPTIONS if o.kind in (str, Path) and not o.choices}
    assert texts == {"strategy", "model"}


@pytest.mark.parametrize("options", [[], PUBLIC_OPTIONS], ids=["defaults", "changed"])
def test_a_request_survives_the_command_line(options):
    request, parser = changed(options), argparse.ArgumentParser()
    add_request_arguments(parser)
    words = [word for o in PUBLIC_OPTIONS for word in o.words(getattr(request, o.name))]
    assert request_of(parser.parse_args(words)) == request


@pytest.mark.parametrize("options", [[], REMOTE_OPTIONS], ids=["defaults", "changed"])
def test_a_request_survives_the_wire(options):
    request = changed(options)
    sent = pb.ProveRequest(**codec.encode_options(options_of(request))).SerializeToString()
    assert Request(**codec.decode_options(pb.ProveRequest.FromString(sent))) == request


@pytest.mark.parametrize("name", [name for name, o in REQUEST_OPTIONS.items() if not o.remote])
def test_an_option_that_a_server_lacks_is_never_dropped_silently(name):
    with pytest.raises(InputError, match=f"a server does not take {name}"):
        options_of(changed([REQUEST_OPTIONS[name]]))


def test_a_number_above_its_range_is_clamped_on_arrival():
    message = pb.ProveRequest(cores=2**32 - 1, given_limit=2**64 - 1)
    assert codec.decode_options(message) == {"cores": 1024, "given_limit": 2**62}


@pytest.mark.parametrize(
    "bad",
    [
        {"time_limit": 0},
        {"time_limit": float("nan")},
        {"cores": 0},
        {"cores": "all"},
        {"given_limit": "auto"},
        {"cores": 10**6},
        {"memory_limit": -1},
        {"given_limit": 2**70},
        {"guidance": "both"},
    ],
)
def test_a_bad_request_names_its_option(bad):
    with pytest.raises(InputError, match=f"^{next(iter(bad))} = .*; allowed"):
        Request(**bad)


@pytest.mark.parametrize(
    ("cores", "memory_limit", "expected"), [(4, 900, 4), (64, 900, 9), (4, 50, 1)]
)
def test_auto_is_every_core_that_the_memory_has_room_for(
    monkeypatch, cores, memory_limit, expected
):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(cores)), raising=False)
    assert Request(cores="auto", memory_limit=memory_limit).cores == expected


def test_a_bound_that_nobody_meets_is_named_only_to_those_who_pass_it():
    assert REQUEST_OPTIONS["given_limit"].allowed == "a whole number, 0 or more"
    with pytest.raises(InputError, match=r"allowed: at most 4,294,967,296$"):
        Request(memory_limit=2**33)
