"""Who may call, and what a request can make the server read."""

import socket
import stat

import grpc
import pytest
import trustme
from grpc_health.v1 import health_pb2, health_pb2_grpc

from hammer.base.version import VERSION
from hammer.errors import InputError, ServiceError
from hammer.service.client.channel import Endpoint
from hammer.service.client.clients import Client
from hammer.service.contract.address import DEFAULT_ADDRESS, local_daemon
from hammer.service.server.listeners import listeners
from hammer.service.server.settings import ServerSettings
from hammer.strategies.catalog import SHIPPED


def test_the_default_is_loopback_and_a_socket_in_a_private_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HAMMER_SOCKET", str(tmp_path / "own/hammer.sock"))
    addresses = [listener.address for listener in listeners(ServerSettings())]
    assert addresses == [DEFAULT_ADDRESS, f"unix:{tmp_path}/own/hammer.sock"]
    assert stat.S_IMODE((tmp_path / "own").stat().st_mode) == 0o700
    (tmp_path / "own").chmod(0o777)
    with pytest.raises(InputError, match="writable only by you"):
        listeners(ServerSettings())


def test_a_socket_is_its_owners_alone_and_connectors_find_it(daemon, monkeypatch):
    assert stat.S_IMODE(daemon.socket.stat().st_mode) == 0o600
    monkeypatch.setenv("HAMMER_SOCKET", str(daemon.socket))
    assert local_daemon() == daemon.address
    with Client("auto") as client:
        assert client.listing().version == VERSION


@pytest.mark.parametrize("address", ["0.0.0.0:1", "[::]:1", "example.invalid:1"])
def test_an_open_address_needs_each_guard_or_its_refusal_by_name(address):
    """Only the policy runs: nothing is bound or looked up."""
    with pytest.raises(InputError, match=r"needs TLS .* and a token"):
        listeners(ServerSettings(listen=(address,)))
    with pytest.raises(InputError, match="needs a token"):
        listeners(ServerSettings(listen=(address,), no_tls=True))
    with pytest.raises(InputError, match="needs TLS"):
        listeners(ServerSettings(listen=(address,), no_token=True))
    assert listeners(ServerSettings(listen=(address,), no_tls=True, no_token=True))
    assert Endpoint(address, None, None).credentials
    assert not Endpoint(f"http://{address}", None, None).credentials


def test_a_taken_or_bad_address_stops_serve_with_its_name(daemon, run_hammer, tmp_path):
    (tmp_path / "file").write_text("precious")
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as holder:
        port = f"127.0.0.1:{holder.getsockname()[1]}"
        for address in (port, daemon.address, f"unix:{tmp_path}/file", "nonsense"):
            run = run_hammer("serve", "--listen", address)
            assert run.returncode == 2
            assert run.stderr.startswith(f"hammer: cannot listen on {address}: ")
    assert (tmp_path / "file").read_text() == "precious"
    with Client(daemon.address) as client:
        assert client.listing().strategies


def test_a_port_demands_tls_and_the_token(serve, easy, tmp_path):
    authority, ca_file = trustme.CA(), tmp_path / "ca.pem"
    authority.cert_pem.write_to_path(ca_file)
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfsesame\r\n")
    daemon = serve(
        *("--listen", "127.0.0.1:0", "--token-file", tmp_path / "token"),
        *("--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem"),
    )

    def outcome(**access):
        with Client(daemon.address, **access) as client:
            try:
                return client.prove(easy).status
            except ServiceError as error:
                return error.code

    assert outcome(ca_file=ca_file, token="sesame") == "Theorem"
    assert outcome(ca_file=ca_file, token="barley") == outcome(ca_file=ca_file) == "UNAUTHENTICATED"
    assert outcome(token="sesame") == "UNAVAILABLE"
    credentials = grpc.ssl_channel_credentials(ca_file.read_bytes())
    with grpc.secure_channel(daemon.address, credentials) as channel:
        assert (
            health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status == 1
        )

    with pytest.raises(InputError, match="not a PEM certificate"):
        listeners(ServerSettings(tls_cert=ca_file, tls_key=tmp_path / "key.pem"))


def test_include_reaches_only_files_under_the_root(serve, easy, tmp_path):
    root = tmp_path / "root"
    root.mkdir()
    (root / "inside.ax").write_text(easy)
    (tmp_path / "outside.ax").write_text(easy)
    (root / "link.ax").symlink_to(tmp_path / "outside.ax")
    client = serve("--include-root", root).client
    assert client.prove("include('inside.ax').").proved
    for name in ("../outside.ax", "link.ax", tmp_path / "outside.ax"):
        with pytest.raises(InputError, match="under the include root"):
            client.prove(f"include('{name}').")


def test_strategies_and_models_are_names_and_never_paths(daemon, easy, tmp_path):
    with pytest.raises(InputError, match="no strategy"):
        daemon.client.prove(easy, strategy=str(SHIPPED / "base.toml"))
    (tmp_path / "bundle.json").write_text("{}")
    text = f"format = 1\nmodel = '{tmp_path}'\n[[queues]]\nweight = 'fifo'"
    for options in ({"model": str(tmp_path)}, {"strategy_text": text}):
        with pytest.raises(InputError, match="this server has"):
            daemon.client.prove(easy, **options)
