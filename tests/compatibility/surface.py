"""Prints the public surface of the installed hammer, one promise a line.

It looks only at what a user can see, so it describes any release. A later version keeps its
promises if it prints every line that a release printed.
"""

import contextlib
import dataclasses
import enum
import inspect
import io
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from importlib.metadata import entry_points

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto

import hammer
from hammer.v1 import hammer_pb2


def output_of(*words):
    """Both streams of the `hammer` command."""
    [command] = entry_points(group="console_scripts", name="hammer")
    output = io.StringIO()
    with (
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        contextlib.suppress(SystemExit),
    ):
        command.load()(words)
    return output.getvalue()


def output_of_module(name):
    ran = subprocess.run([sys.executable, "-m", name], capture_output=True, encoding="utf-8")
    return ran.stdout + ran.stderr


def flags():
    for command in re.findall(r"^    (\w+)  ", output_of("--help"), re.MULTILINE):
        manual = output_of(command, "--help")
        for flag in re.findall(r"^  (?:-\w, )?(--[\w-]+)", manual, re.MULTILINE):
            yield f"hammer {command} {flag}"
        for flag, choices in re.findall(r"^  (--[\w-]+ )?\{(.*?)\}", manual, re.MULTILINE):
            yield from (f"hammer {command} {flag}{choice}" for choice in choices.split(","))


def arguments(name, function):
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if argument.kind is not argument.POSITIONAL_ONLY:
            yield f"{name}({argument.name}=)"
        if argument.kind <= argument.POSITIONAL_OR_KEYWORD:
            yield f"{name}({argument.name}) is argument {place}"
        if argument.default is not argument.empty:
            yield f"{name}({argument.name}) is optional"


def python_names():
    for short_name in hammer.__all__:
        name, value = f"hammer.{short_name}", getattr(hammer, short_name)
        yield name
        if not inspect.isclass(value):
            yield from arguments(name, value)
        elif issubclass(value, enum.Enum):
            for member in value:
                yield from (f"{name}.{member.name}", f"{name}.{member.name} = {member.value}")
        elif issubclass(value, Exception):
            bases = [base.__name__ for base in value.__mro__[1:]]
            yield from (f"{name} is a {base}" for base in bases if base in hammer.__all__)
        else:
            yield from arguments(name, value)
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            yield from (f"{name}.{field.name}" for field in fields)
            for key, member in inspect.getmembers(value):
                if not key.startswith("_") and not hasattr(tuple, key):
                    yield f"{name}.{key}"
                    if inspect.isfunction(member):
                        yield from arguments(f"{name}.{key}", member)


def protocol():
    """Everything that a client's binary or JSON messages depend on."""
    file = FileDescriptorProto.FromString(hammer_pb2.DESCRIPTOR.serialized_pb)
    yield f"{file.package} is in {file.name}"
    for service in file.service:
        for method in service.method:
            name = f"{file.package}.{service.name}.{method.name}"
            sent = "stream " * method.client_streaming + method.input_type[1:]
            returned = "stream " * method.server_streaming + method.output_type[1:]
            yield from (name, f"{name}({sent}) returns ({returned})")
    for choice in file.enum_type:
        yield from (f"{file.package}.{choice.name}.{v.name}={v.number}" for v in choice.value)
    for message in file.message_type:
        assert not message.nested_type and not message.enum_type, "nested types are not listed"
        yield f"{file.package}.{message.name}"
        for field in message.field:
            name = f"{file.package}.{message.name}.{field.name}"
            kind = field.type_name[1:] or FieldDescriptorProto.Type.Name(field.type)[5:].lower()
            if field.label == field.LABEL_REPEATED:
                kind = f"repeated {kind}"
            if field.HasField("oneof_index"):
                kind += f" in {message.oneof_decl[field.oneof_index].name}"
            yield from (f"{name}={field.number}", f"{name}: {kind}")


def strategy_language():
    """Defaults are promises too, because a stored strategy leaves them out."""
    for line in output_of_module("hammer.search.reference").splitlines():
        if line.startswith("## "):
            table = line[3:]
        if not line.startswith("| `"):
            continue
        name, *cells = line.replace("`", "").strip("| ").split(" | ")
        if table == "Options":
            yield f"default of {name} is {cells[0]}"
            yield from (f"option {name}={value}" for value in re.split(", | to ", cells[1]))
        elif table == "Weights":
            parameters = re.findall(r"`(\w+)` (-?[\d.]+)", line.rsplit(" | ", 1)[1])
            yield f"weight {name}"
            yield from (f"weight {name} {key}={value}" for key, value in parameters)
        elif table == "Priorities":
            yield f"priority {name}"


def settings():
    """The command names the settings, and their values, when it refuses a bad one."""
    for kind, flag in (("setting", "--set"), ("watch", "--watch")):
        names = output_of("train", "--out", "unused", flag, "?").rpartition(": ")[2]
        for name in re.findall(r"\w+", names):
            refusal = output_of("train", "--out", "unused", flag, f"{name}=?")
            allowed = re.search(r" takes (?:a .*number from (\S+) to .*|(.*)), not", refusal)
            yield from (f"{kind} {name}={v}" for v in (allowed[1] or allowed[2]).split(", "))


def dialects():
    for name in re.search(r"\S+\|\S+", output_of_module("hammer.frontends"))[0].split("|"):
        yield f"dialect {name}"


def daemon():
    """The names that it offers, and the log fields and metrics of a life with one proof."""
    with tempfile.TemporaryDirectory() as folder:
        address = f"unix:{folder}/hammer.sock"
        serve = ("serve", "--listen", address, "--workers", "1", "--metrics-port", "0")
        command = [sys.executable, "-m", "hammer", *serve]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
            try:
                log = [json.loads(process.stderr.readline())]
                while log[-1]["event"] != "serving":
                    log.append(json.loads(process.stderr.readline()))
                with hammer.Client(address) as client:
                    client.prove("fof(goal, conjecture, p | ~p).", name="trial", time_limit=60)
                    listing = client.listing()
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                metrics = direct.open(log[-1]["metrics"]).read().decode()
            finally:
                process.terminate()
            log += map(json.loads, re.findall(rb'\{".*\}', process.stderr.read()))
    yield from (f"strategy {name}" for name in listing.strategies)
    yield from (f"model {name}" for name in listing.models)
    yield from (f"log {line['event']}.{field}" for line in log for field in line)
    for name, kind in re.findall(r"^# TYPE (hammer_\w+) (\w+)", metrics, re.MULTILINE):
        yield f"metric {name} is a {kind}"


if __name__ == "__main__":
    parts = (flags, python_names, protocol, strategy_language, settings, dialects, daemon)
    print(*sorted({line for part in parts for line in part()}), sep="\n")
