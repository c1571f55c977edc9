"""The queue, cancellation, the death of processes and shutting down."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from hammer.base.result import Status
from hammer.errors import ServiceError
from hammer.service.client.clients import Client
from hammer.v1 import hammer_pb2 as pb
from hammer.v1.hammer_pb2_grpc import HammerStub


@pytest.fixture
def long_request(endless):
    return pb.ProveRequest(problem=endless, time_limit=timedelta(seconds=600), memory_limit=4000)


def searching(stub, request, **call_options):
    """A streaming call whose worker has begun."""
    events = stub.ProveStream(request, **call_options)
    next(event for event in events if event.progress.phase != "queued")
    return events


def health(daemon):
    status = (
        health_pb2_grpc.HealthStub(daemon.channel).Check(health_pb2.HealthCheckRequest()).status
    )
    return health_pb2.HealthCheckResponse.ServingStatus.Name(status)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_forty_clients_each_get_their_own_proof(daemon):
    def used(number):
        with Client(daemon.address) as client:
            problem = f"fof(a{number}, axiom, p). fof(goal, conjecture, p)."
            return f"a{number}" in client.prove(problem, time_limit=60).used_premises

    with ThreadPoolExecutor(40) as threads:
        assert all(threads.map(used, range(40)))


def test_a_short_soak_answers_every_request_and_leaves_nothing_behind(checkout):
    command = [sys.executable, checkout / "benchmarks/service.py", "soak", "--requests", "200"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    for fact in ("after 200:", "exit code 0; errors logged: 0;", "stray processes: 0 of"):
        assert fact in ran.stdout


def test_the_queue_is_bounded_and_its_time_counts(serve, easy, long_request):
    daemon = serve("--queue", 1, "--max-paused", 0)
    hog = searching(daemon.stub, long_request)
    result = daemon.client.prove(easy, time_limit=0.1)
    assert result.status is Status.TIMEOUT
    assert result.statistics.queue_seconds == result.statistics.seconds >= 0.1

    waiting = daemon.stub.Prove.future(pb.ProveRequest(problem=easy))
    daemon.await_metric("queue_length", 1)
    with pytest.raises(ServiceError, match="queue of 1 is full") as caught:
        daemon.client.prove(easy)
    assert caught.value.code == "RESOURCE_EXHAUSTED"
    assert health(daemon) == "SERVING"
    hog.cancel()
    assert waiting.result().status == pb.STATUS_THEOREM


def test_an_easy_request_is_answered_while_hard_ones_hold_the_workers(
    daemon, easy, long_request, eventually
):
    hogs = [searching(daemon.stub, long_request) for _ in range(3)]
    assert daemon.client.prove(easy, time_limit=60).proved
    eventually(lambda: psutil.STATUS_STOPPED in map(psutil.Process.status, daemon.workers()))
    long_request.time_limit.FromMilliseconds(500)
    late = daemon.stub.Prove(long_request)
    assert late.status == pb.STATUS_TIMEOUT
    for hog in hogs:
        hog.cancel()
    eventually(lambda: len(daemon.workers()) == 2)
    assert psutil.STATUS_STOPPED not in map(psutil.Process.status, daemon.workers())


def test_idle_workers_are_lent_and_taken_back(daemon, long_request):
    other = pb.ProveRequest()
    other.CopyFrom(long_request)
    long_request.use_idle_workers = True
    borrower = searching(daemon.stub, long_request)
    assert daemon.metric("workers_busy") == 2
    later = searching(daemon.stub, other)
    assert daemon.metric("queue_length") == 0
    borrower.cancel()
    daemon.await_metric("workers_busy", 1)
    later.cancel()
    daemon.await_metric("workers_busy", 0)


def test_cores_come_out_of_the_workers(daemon, long_request):
    long_request.cores = 99
    hog = searching(daemon.stub, long_request)
    assert daemon.metric("workers_busy") == 2
    hog.cancel()
    daemon.await_metric("workers_busy", 0)


@pytest.mark.parametrize("method", ["Prove", "ProveStream"])
@pytest.mark.parametrize("way", ["cancel", "deadline", "disconnect"])
def test_a_client_that_leaves_frees_its_worker(daemon, long_request, method, way):
    counter = f'requests_total{{code="CANCELLED",method="{method}"}}'
    before = daemon.metric(counter)
    with grpc.insecure_channel(daemon.target, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        stub = HammerStub(channel)
        stub.List(pb.ListRequest())
        start = stub.Prove.future if method == "Prove" else stub.ProveStream
        call = start(long_request, timeout=0.5 if way == "deadline" else None)
        if way != "deadline":
            daemon.await_metric("workers_busy", 1)
            call.cancel() if way == "cancel" else channel.close()
        daemon.await_metric(counter, before + 1)
        daemon.await_metric("workers_busy", 0)


def test_a_dead_worker_costs_one_request(serve, easy, long_request):
    daemon = serve("--max-paused", 0)
    doomed = searching(daemon.stub, long_request)
    waiting = daemon.stub.Prove.future(pb.ProveRequest(problem=easy))
    daemon.workers()[0].kill()
    with pytest.raises(grpc.RpcError):
        list(doomed)
    assert doomed.code() == grpc.StatusCode.INTERNAL
    assert waiting.result().status == pb.STATUS_THEOREM
    assert daemon.metric('workers_lost_total{cause="died"}') == 1

    # A worker that hangs is answered for, and replaced.
    daemon.workers()[0].suspend()
    assert daemon.client.prove(easy, time_limit=0.1).status is Status.TIMEOUT
    assert daemon.client.prove(easy).proved
    assert daemon.metric('workers_lost_total{cause="slow_to_stop"}') == 1

    [worker] = daemon.workers()
    daemon.fork_server().kill()
    worker.kill()
    assert daemon.client.prove(easy, time_limit=60).proved


def test_no_process_outlives_a_killed_daemon(serve, long_request, eventually):
    daemon = serve()
    hogs = [searching(daemon.stub, long_request) for _ in range(2)]  # One of them is paused.
    processes = [daemon.fork_server(), *daemon.workers()]
    assert len(processes) == 3
    daemon.process.kill()
    eventually(lambda: all(map(ended, processes)))
    for hog in hogs:
        hog.cancel()
    # The socket that it left behind does not stop its successor.
    assert serve("--listen", daemon.address).client.listing().strategies


def test_sigterm_lets_requests_finish_and_a_second_one_stops_them(
    serve, easy, long_request, eventually
):
    daemon = serve("--workers", 2, "--drain-time", 600)
    processes = [daemon.fork_server(), *daemon.workers()]
    long = searching(daemon.stub, long_request)
    long_request.time_limit.FromSeconds(1)
    short = daemon.stub.ProveStream(long_request)
    next(short)
    daemon.await_metric("workers_busy", 2)
    daemon.process.send_signal(signal.SIGTERM)
    eventually(lambda: health(daemon) == "NOT_SERVING")
    with pytest.raises(ServiceError, match="shutting down"):
        daemon.client.prove(easy)
    assert list(short)[-1].response.status == pb.STATUS_TIMEOUT
    daemon.process.send_signal(signal.SIGTERM)
    assert list(long)[-1].response.status == pb.STATUS_USER
    assert daemon.process.wait() == 0
    assert all(map(ended, processes))
    assert not daemon.socket.exists()
    assert daemon.events("stopped")  # This reads every line as JSON.
