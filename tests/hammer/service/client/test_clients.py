import asyncio

import pytest

from hammer.base.result import Status
from hammer.errors import InputError, ServiceError, TptpSyntaxError
from hammer.reading import read_text
from hammer.search.request import Request
from hammer.service.client.clients import AsyncClient, Client
from hammer.service.client.options import options_of
from hammer.strategies.catalog import SHIPPED


def test_a_remote_error_reads_like_the_local_one(daemon):
    text = "fof(a, axiom, p).\nfof(b, axiom, & q)."
    with pytest.raises(TptpSyntaxError) as local:
        read_text(text, name="x.p")
    with pytest.raises(TptpSyntaxError) as remote:
        daemon.client.prove(text, name="x.p")
    assert str(remote.value) == str(local.value)


@pytest.mark.parametrize(
    "options", [{"cores": -1}, {"guidance": "some"}, {"time_limit": float("inf")}]
)
def test_what_cannot_be_sent_is_bad_input(daemon, easy, options):
    with pytest.raises(InputError):
        daemon.client.prove(easy, **options)


def test_a_strategy_file_travels_as_text(daemon, easy, tmp_path):
    (tmp_path / "mine.toml").write_text((SHIPPED / "mzr02.toml").read_text())
    options = options_of(Request(strategy=str(tmp_path / "mine.toml")))
    assert daemon.client.prove(easy, **options).strategy == "strategy_text"
    assert daemon.client.prove(easy, **options_of(Request(strategy="mzr02"))).strategy == "mzr02"


def test_no_server_is_a_named_error(easy, run_hammer, tmp_path):
    address = f"unix:{tmp_path}/none"
    with Client(address) as client, pytest.raises(ServiceError) as caught:
        client.prove(easy)
    assert caught.value.code == "UNAVAILABLE"
    run = run_hammer("prove", "-", "--server", address, input=easy)
    assert run.returncode == 3
    assert f"no server answers at {address}" in run.stderr


def test_the_asyncio_client_does_it_all(daemon, easy, endless):
    *premises, conjecture = easy.splitlines()

    async def use():
        async with AsyncClient(daemon.address) as client:
            await client.register_library("async", premises[:1])
            assert (await client.extend_library("async", premises[1:])).premises == 3
            assert "async" in [each.name for each in (await client.listing()).libraries]
            assert "async" in [each.name for each in (await client.status()).libraries]
            with pytest.raises(ServiceError, match="without --state"):
                await client.forget()
            result = await client.prove(conjecture=conjecture, library="async")
            await client.drop_library("async")
            assert (await client.check(easy, result.proof)).valid
            seen = []
            result = await client.prove(endless, time_limit=0.2, on_progress=seen.append)
            assert result.status is Status.TIMEOUT
            assert seen
            with pytest.raises(TptpSyntaxError):
                await client.prove("fof(")

    asyncio.run(use())
