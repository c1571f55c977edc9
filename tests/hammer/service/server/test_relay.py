"""The socket on which connectors send a line of JSON."""

import json
import socket

import pytest

from hammer.service.contract.relay import relay_socket


def sent(daemon, line):
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(60)
    connection.connect(str(relay_socket(daemon.socket)))
    connection.sendall(line.encode() + b"\n")
    return connection


def answer(daemon, line):
    with sent(daemon, line) as connection, connection.makefile("rb") as lines:
        return json.loads(lines.readline())


def test_a_request_is_an_ordinary_call(daemon, easy, eventually):
    response = answer(daemon, json.dumps({"problem": easy, "name": "relayed", "time_limit": 60}))
    assert response["status"] == "STATUS_THEOREM"
    assert sorted(response["used_premises"]) == ["all_mortal", "is_man"]
    eventually(lambda: "relayed" in [each.get("problem") for each in daemon.events("call")])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("not JSON", "Expecting value"),
        ("[]", "must be a mapping"),
        ('{"colour": 1}', "no option 'colour'"),
        ('{"problem": "fof(a,"}', "problem:1:"),
    ],
)
def test_a_bad_request_gets_its_cause(daemon, line, cause):
    assert cause in answer(daemon, line)["error"]


def test_hanging_up_frees_the_worker(daemon, endless):
    with sent(daemon, json.dumps({"problem": endless, "time_limit": 600})):
        daemon.await_metric("workers_busy", 1)
    daemon.await_metric("workers_busy", 0)


def test_it_is_for_its_owner_and_goes_with_the_daemon(serve):
    daemon = serve()
    path = relay_socket(daemon.socket)
    assert path.stat().st_mode & 0o777 == 0o600
    daemon.stop()
    assert not path.exists()
