"""The contract, through the generated client and a real server."""

import json
import os
import re
import subprocess
from datetime import timedelta

import grpc
import pytest
from google.protobuf import descriptor_pb2, json_format
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2

from hammer.v1 import hammer_pb2 as pb
from hammer.v1.hammer_pb2_grpc import HammerStub


def seconds(count):
    return timedelta(seconds=count)


def failure(method, request):
    with pytest.raises(grpc.RpcError) as caught:
        method(request)
    return caught.value


def fault(method, request):
    error = failure(method, request)
    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT, error
    return pb.Fault.FromString(dict(error.trailing_metadata())["hammer-fault-bin"])


def test_a_theorem_gets_a_proof_that_check_accepts(daemon, easy):
    response = daemon.stub.Prove(pb.ProveRequest(problem=easy, name="it's mine.p"))
    assert response.status == pb.STATUS_THEOREM
    assert set(response.used_premises) - {"goal"} == {"all_mortal", "is_man"}
    assert response.steps[-1].formula == "$false"
    assert r"file('it\'s mine.p'" in response.proof
    assert 0 < response.statistics.queue_seconds < response.statistics.seconds
    assert daemon.stub.Check(pb.CheckRequest(problem=easy, proof=response.proof)).valid

    other = easy.replace("man(socrates)", "man(plato)")
    verdict = daemon.stub.Check(pb.CheckRequest(problem=other, proof=response.proof))
    assert not verdict.valid
    assert "is_man" in verdict.reason


def test_check_refuses_an_altered_status(daemon, easy):
    proof = daemon.client.prove(easy).proof
    assert daemon.client.check(easy, f"% SZS status Theorem\n{proof}").valid
    assert "SZS status" in daemon.client.check(easy, f"% SZS status Unsatisfiable\n{proof}").reason


def test_a_problem_may_come_in_parts_as_people_save_them(daemon, easy):
    *premises, conjecture = (f"\ufeff% é\r\n{line} % no newline" for line in easy.splitlines())
    response = daemon.stub.Prove(pb.ProveRequest(conjecture=conjecture, premises=premises))
    assert response.status == pb.STATUS_THEOREM


def test_warnings_and_the_reason_reach_the_client(daemon):
    premises = ["fof(a, axiom, man(plato)).", "fof(b, axiom, ![X]: man(X) => mortal(X))."]
    for _ in range(3):  # Some worker then has the premises in its cache.
        result = daemon.client.prove(
            premises=premises, conjecture="fof(g,conjecture,motral(plato))."
        )
        free, typo = result.warnings
        assert free.startswith("premises[1]:1:38: X is a free variable")
        assert typo.startswith("conjecture:1:18: motral ") and typo.endswith("mean mortal?")
        assert "does not follow" in result.reason


def test_limits_are_answers_and_not_errors(daemon, endless):
    def status(**limits):
        response = daemon.stub.Prove(pb.ProveRequest(problem=endless, **limits))
        assert response.reason
        return response.status

    assert status(time_limit=seconds(0.1)) == pb.STATUS_TIMEOUT
    assert status(time_limit=seconds(1e-6)) == pb.STATUS_TIMEOUT
    assert status(given_limit=5, time_limit=seconds(60)) == pb.STATUS_RESOURCE_OUT
    assert status(memory_limit=2, strategy="mzr02", time_limit=seconds(60)) == pb.STATUS_MEMORY_OUT


def test_a_stream_has_progress_and_then_one_response(daemon, endless):
    request = pb.ProveRequest(problem=endless, time_limit=seconds(0.4))
    *progress, last = daemon.stub.ProveStream(request)
    assert {event.WhichOneof("event") for event in progress} == {"progress"}
    assert last.response.status == pb.STATUS_TIMEOUT


@pytest.mark.parametrize(
    ("fields", "status", "place"),
    [
        ({"problem": "fof(a, axiom, p).\nfof(b, axiom, & q)."}, "SYNTAX_ERROR", ("problem", 2, 15)),
        (
            {"premises": ["fof(a,\naxiom, p).", "\nfof(b, axiom, & q)."]},
            "SYNTAX_ERROR",
            ("premises[1]", 2, 15),
        ),
        (
            {"premises": ["fof(a, axiom, p)."], "conjecture": "fof(b, conjecture, &)."},
            "SYNTAX_ERROR",
            ("conjecture", 1, 20),
        ),
        (
            {"premises": ["fof(a, axiom, p)", "fof(b, axiom, q)."]},
            "SYNTAX_ERROR",
            ("premises[0]", 1),
        ),
        ({"premises": ["/*"], "conjecture": "/**/"}, "SYNTAX_ERROR", ("premises[0]", 1, 1)),
        ({"premises": ["", "fof(a, conjecture, p)."]}, "INPUT_ERROR", ("premises[1]", 1, 1)),
        ({"conjecture": "fof(a, axiom, $false)."}, "INPUT_ERROR", ("conjecture", 1, 1)),
        ({"problem": "tpi(a, axiom, p).", "name": "x.p"}, "INAPPROPRIATE", ("x.p", 1)),
        ({"problem": "include('a.ax')."}, "INPUT_ERROR", ("problem", 1)),
    ],
)
def test_bad_text_is_placed_in_its_part(daemon, fields, status, place):
    found = fault(daemon.stub.Prove, pb.ProveRequest(**fields))
    assert pb.Status.Name(found.status) == f"STATUS_{status}"
    assert (found.source, found.line, found.column)[: len(place)] == place


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"problem": ""}, "give `problem`"),
        ({"conjecture": "fof(a, conjecture, p)."}, "not both"),
        ({"strategy": "base", "strategy_text": "format = 1"}, "not both"),
        ({"strategy": "nonesuch"}, "no strategy 'nonesuch'"),
        ({"strategy": "é" * 100_000}, "no strategy"),
        ({"strategy_text": "]"}, "not TOML"),
        ({"model": "nonesuch"}, "no model 'nonesuch'"),
        ({"guidance": 17}, "guidance 17"),
        ({"time_limit": seconds(0)}, "time limit"),
        ({"time_limit": seconds(-1)}, "time limit"),
        ({"time_limit": seconds(3601)}, "up to 3600 s"),
        ({"memory_limit": 8193}, "8192 MB"),
        ({"name": "n" * 5000}, "`name`"),
        ({"library_premises": pb.PremiseNames()}, "needs a `library`"),
    ],
)
def test_a_bad_option_is_named(daemon, easy, fields, cause):
    request = pb.ProveRequest(**{"problem": easy, **fields})
    assert cause in fault(daemon.stub.Prove, request).message
    assert cause in fault(lambda sent: list(daemon.stub.ProveStream(sent)), request).message


def test_a_problem_that_is_not_utf8_is_bad_input(daemon):
    error = failure(daemon.channel.unary_unary("/hammer.v1.Hammer/Prove"), b"\n\x03% \xe9")
    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_messages_fit_up_to_the_stated_limit(daemon, easy):
    limit = daemon.stub.List(pb.ListRequest()).limits.message_bytes
    assert limit == 5 << 20
    fitting = pb.ProveRequest(problem=easy + " " * (limit - 1000))
    assert daemon.stub.Prove(fitting).status == pb.STATUS_THEOREM
    error = failure(daemon.stub.Prove, pb.ProveRequest(problem=easy + " " * limit))
    assert error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_what_is_listed_can_be_named(daemon, easy):
    listed = daemon.stub.List(pb.ListRequest())
    assert {"base", "mzr02"} <= set(listed.strategies)
    choices = [{"strategy": name} for name in listed.strategies]
    for choice in choices + [{"model": name} for name in listed.models]:
        response = daemon.stub.Prove(pb.ProveRequest(problem=easy, **choice))
        assert bool(response.proof) != (choice == {"strategy": "finder"})


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_health_and_reflection_describe_the_service(daemon, version):
    for service in ("", "hammer.v1.Hammer"):
        request = health_pb2.HealthCheckRequest(service=service)
        assert health_pb2_grpc.HealthStub(daemon.channel).Check(request).status == 1

    question = reflection_pb2.ServerReflectionRequest(file_containing_symbol="hammer.v1.Hammer")
    ask = daemon.channel.stream_stream(
        f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo",
        response_deserializer=reflection_pb2.ServerReflectionResponse.FromString,
    )
    [answer] = ask(iter([question.SerializeToString()]))
    files = answer.file_descriptor_response.file_descriptor_proto
    assert descriptor_pb2.FileDescriptorProto.FromString(files[0]).service[0].name == "Hammer"


def test_a_client_may_ping_all_through_a_proof(daemon, endless):
    options = [("grpc.keepalive_time_ms", 50), ("grpc.http2.max_pings_without_data", 0)]
    with grpc.insecure_channel(daemon.target, options) as channel:
        request = pb.ProveRequest(problem=endless, time_limit={"seconds": 1})
        assert HammerStub(channel).Prove(request).status == pb.STATUS_TIMEOUT


def test_the_command_line_prints_the_same_json_with_and_without_a_server(
    daemon, easy, run_hammer, tmp_path
):
    (tmp_path / "axioms.ax").write_text(easy)
    (tmp_path / "goal.p").write_text("include('axioms.ax').")
    printed = [
        json.loads(run_hammer("prove", tmp_path / "goal.p", "--json", *flags).stdout)
        for flags in ((), ("--server", daemon.address))
    ]
    for fields in printed:
        response = json_format.ParseDict(fields, pb.ProveResponse())
        assert response.status == pb.STATUS_THEOREM
        assert fields == json_format.MessageToDict(
            response, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
        )
    assert printed[0]["steps"] == printed[1]["steps"]


def test_a_terminal_shows_the_progress_of_a_remote_search(daemon, checkout, hammer_path):
    problem = checkout / "tests/cases/limit_endless_search.p"
    command = [hammer_path, "prove", problem, "--server", daemon.address, "--time-limit", "60"]
    screen, terminal = os.openpty()
    with subprocess.Popen(command, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"searching, slice \d+: [1-9][\d,]* generated", shown):
            shown += os.read(screen, 4096)  # Fails if the command has ended.
        process.kill()
    os.close(screen)
    daemon.await_metric("workers_busy", 0)


def test_minimize_shortens_the_list_of_premises(daemon):
    problem = """
    fof(shortcut, axiom, p(f(f(f(a))))).
    fof(start, axiom, p(a) & q).
    fof(step, axiom, ![X]: (p(X) => p(f(X)))).
    fof(goal, conjecture, p(f(f(f(f(a))))) & q).
    """
    request = pb.ProveRequest(problem=problem, strategy="complete")
    assert "shortcut" in daemon.stub.Prove(request).used_premises
    request.minimize = True
    assert sorted(daemon.stub.Prove(request).used_premises) == ["start", "step"]


def test_calls_are_logged_and_counted(daemon, easy, eventually):
    answers, hits = 'answers_total{status="Theorem"}', 'formula_cache_total{outcome="hit"}'
    daemon.stub.Prove(pb.ProveRequest(problem=easy))
    before = daemon.metric(answers), daemon.metric(hits)
    daemon.stub.Prove(pb.ProveRequest(problem=easy, name='log "me"\n'))
    assert daemon.metric(answers) == before[0] + 1
    assert daemon.metric(hits) == before[1] + 4  # No formula was read again.
    [entry] = eventually(
        lambda: [each for each in daemon.events("call") if each.get("problem") == 'log "me"\n']
    )
    assert (entry["method"], entry["code"], entry["status"]) == ("Prove", "OK", "Theorem")


def test_real_mizar_problems_are_proved(daemon, problem_set):
    paths = sorted(problem_set("bushy-dev").iterdir(), key=lambda path: path.stat().st_size)[:5]
    requests = (pb.ProveRequest(problem=path.read_text(), given_limit=500) for path in paths)
    assert pb.STATUS_THEOREM in {daemon.stub.Prove(request).status for request in requests}
