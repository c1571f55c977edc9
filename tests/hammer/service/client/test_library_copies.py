"""A client's copy of a library reaches the servers that have lost it, or have missed a change."""

import asyncio
import contextlib
import socket
import subprocess

import grpc
import pytest

from hammer.errors import ServiceError
from hammer.service.client.clients import AsyncClient, Client
from hammer.v1 import hammer_pb2 as pb

GOAL = "fof(goal, conjecture, foo)."


def lemma(name, formula):
    return f"fof({name}, axiom, {formula})."


def used(client, **options):
    return client.prove(conjecture=GOAL, library="lib", **options).used_premises


@pytest.fixture
def lose(daemon):
    """The daemon loses the library, as in a restart."""

    def drop():
        daemon.stub.DropLibrary(pb.DropLibraryRequest(name="lib"))

    yield drop
    with contextlib.suppress(grpc.RpcError):
        drop()


@pytest.fixture
def client(daemon):
    with Client(daemon.address) as own:
        yield own


def test_every_call_registers_a_lost_library_again_with_its_history(client, lose):
    first = client.register_library("lib", [lemma("a", "foo")])
    lose()
    assert used(client) == ("a",)
    lose()
    client.extend_library("lib", [lemma("b", "bar => foo")])
    client.extend_library("lib", [])
    lose()
    client.edit_library("lib", [lemma("c", "bar")], remove=["a"])
    lose()
    assert used(client, on_progress=lambda _: None) == ("b", "c")
    lose()
    client.edit_library("lib", back_to=first.revision)
    lose()
    assert used(client) == ("a",)
    lose()
    client.drop_library("lib")
    with pytest.raises(ServiceError, match="NOT_FOUND"):
        used(client)


def test_the_asyncio_client_does_so_too(daemon, lose):
    async def use():
        async with AsyncClient(daemon.address) as client:
            await client.register_library("lib", [lemma("a", "foo")])
            lose()
            await asyncio.gather(
                client.extend_library("lib", [lemma("b", "bar => foo")]),
                client.edit_library("lib", [lemma("a", "bar")]),
            )
            lose()
            return await client.prove(conjecture=GOAL, library="lib")

    assert sorted(asyncio.run(use()).used_premises) == ["a", "b"]


def test_a_later_change_by_another_client_stands(daemon, client, lose):
    client.register_library("lib", [lemma("mine", "foo")])
    with Client(daemon.address) as other:
        other.register_library("lib", [lemma("theirs", "foo")])
    assert used(client) == ("theirs",)
    client.extend_library("lib", [lemma("more", "bar")])
    lose()
    with pytest.raises(ServiceError, match="NOT_FOUND"):
        used(client)  # Its copy would lack the other's premise.


def test_a_removed_lemma_does_not_return_with_the_copy_of_another_client(daemon, client, lose):
    with Client(daemon.address) as other:
        other.register_library("lib", [lemma("a", "foo")])
        client.edit_library("lib", remove=["a"])
        lose()
        other.extend_library("lib", [lemma("b", "bar")])
    with pytest.raises(ServiceError, match="register it again"):
        used(client)


def test_a_dropped_library_is_not_used_where_an_old_version_lingers(daemon, client, lose):
    old = {"revision": client.register_library("lib", [lemma("a", "foo")]).revision}
    client.edit_library("lib", remove=["a"])
    client.drop_library("lib")
    copy = pb.LibraryCopy(**old, changes=[{**old, "premises": [lemma("a", "foo")]}])
    daemon.stub.ExtendLibrary(pb.LibraryRequest(name="lib", library_copy=copy))
    with pytest.raises(ServiceError, match="NOT_FOUND"):
        used(client)


def test_a_timeout_covers_the_wait_for_other_changes(daemon, client):
    async def wait():
        async with AsyncClient(daemon.address) as other, other._changing:
            await other.extend_library("lib", [], timeout=0.01)

    with client._changing, pytest.raises(ServiceError, match="behind other changes"):
        client.extend_library("lib", [], timeout=0.01)
    with pytest.raises(ServiceError, match="behind other changes"):
        asyncio.run(wait())


def test_a_copy_that_the_server_has_no_room_for_is_not_found(daemon, client, lose):
    client.register_library("lib", [lemma("a", "foo") + " " * 600_000])
    lose()
    client.register_library("hog", [" " * 600_000])
    with pytest.raises(ServiceError, match=r"sending it again failed.*over the limit") as caught:
        used(client)
    client.drop_library("hog")
    assert caught.value.code == "NOT_FOUND"


@pytest.mark.parametrize(
    ("revision", "revisions"), [(2**64 - 1, []), (5, [5, 5]), (5, [3]), (0, [0])]
)
def test_a_malformed_copy_is_refused(daemon, revision, revisions):
    copy = pb.LibraryCopy(revision=revision, changes=[{"revision": n} for n in revisions])
    with pytest.raises(grpc.RpcError) as caught:
        daemon.stub.Prove(pb.ProveRequest(conjecture=GOAL, library="lib", library_copy=copy))
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert "revision" in caught.value.details()


@pytest.fixture
def balanced(program, serve, checkout, tmp_path, eventually):
    """Two daemons, and the address of an nginx that gives them the calls in turn."""
    nginx = program("nginx")
    daemons = [serve("--listen", "127.0.0.1:0") for _ in range(2)]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    shipped = (checkout / "deploy/nginx.conf").read_text().replace(":50051", f":{port}")
    for example, daemon in zip(("127.0.0.1:50061", "127.0.0.1:50062"), daemons, strict=True):
        shipped = shipped.replace(example, daemon.address)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {folders}\n{shipped}}}\n"
    )
    with subprocess.Popen([nginx, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]) as process:
        try:
            eventually(lambda: (tmp_path / "nginx.pid").exists() or process.poll() is not None)
            yield f"127.0.0.1:{port}", daemons
        finally:
            process.terminate()


def test_two_daemons_behind_nginx_never_answer_from_an_old_library(balanced):
    address, daemons = balanced

    def both_use(*names):
        assert [used(client), used(client)] == [names, names]

    with Client(address) as client:
        first = client.register_library("lib", [lemma("lem", "foo") + " " * 2_000_000])
        both_use("lem")
        client.edit_library("lib", [lemma("lem", "~foo")])
        both_use()
        client.edit_library("lib", back_to=first.revision)
        client.edit_library("lib", [lemma("new", "foo")], remove=["lem"])
        both_use("new")
    with Client(address) as client:  # The editor has restarted.
        client.register_library("lib", [lemma("fresh", "foo")])
        both_use("fresh")
        assert all(daemon.metric('answers_total{status="Theorem"}') for daemon in daemons)
        client.edit_library("lib", [lemma("last", "foo")], remove=["fresh"])
        max(daemons, key=lambda each: each.client.listing().libraries[0].revision).stop()
        both_use("last")
