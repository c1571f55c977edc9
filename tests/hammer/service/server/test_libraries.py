import psutil
import pytest

from hammer.errors import InputError, ServiceError, TptpSyntaxError
from hammer.v1 import hammer_pb2 as pb

RULE = "fof(all_mortal, axiom, ![X]: (man(X) => mortal(X)))."
FACT = "fof(is_man, axiom, man(socrates))."
GOAL = "fof(goal, conjecture, mortal(socrates))."


@pytest.fixture
def client(daemon):
    yield daemon.client
    for library in daemon.client.listing().libraries:
        daemon.client.drop_library(library.name)


def code_of(call, *arguments, **options):
    with pytest.raises(ServiceError) as caught:
        call(*arguments, **options)
    return caught.value.code


def test_a_library_grows_is_replaced_and_is_dropped(client):
    def proved(**more):
        return client.prove(conjecture=GOAL, library="lib", **more).proved

    assert client.register_library("lib", [RULE]).premises == 1
    assert proved(premises=[FACT])
    assert not proved()  # A request's own premises stay out of the library.
    assert client.extend_library("lib", [FACT]).premises == 2
    assert proved()
    client.register_library("lib", [FACT])
    assert not proved()
    client.drop_library("lib")
    assert code_of(proved) == code_of(client.extend_library, "lib", [FACT]) == "NOT_FOUND"


def test_a_lemma_is_replaced_removed_and_brought_back(client):
    def follows(formula):
        return client.prove(conjecture=f"fof(g, conjecture, {formula}).", library="lib").proved

    first = client.register_library("lib", [f"{RULE} fof(lem, axiom, foo)."])
    second = client.edit_library("lib", ["fof(lem, axiom, ~foo)."])
    assert (second.premises, follows("foo"), follows("~foo")) == (2, False, True)
    assert client.edit_library("lib", remove=["lem"]).premises == 1
    assert not follows("~foo")
    back = client.edit_library("lib", [FACT], back_to=first.revision)
    assert (back.premises, follows("foo & mortal(socrates)"), follows("~foo")) == (3, True, False)
    assert back.revision > second.revision > first.revision
    with pytest.raises(InputError, match="not in the history"):
        client.edit_library("lib", back_to=second.revision)
    assert client.edit_library("lib", back_to=first.revision) == first


def test_an_extension_keeps_a_namesake_and_says_so(client):
    client.register_library("lib", ["fof('a lemma', axiom, foo)."])
    assert client.extend_library("lib", [FACT]).warnings == ()
    extended = client.extend_library("lib", [RULE, "fof('a lemma', axiom, ~foo)."])
    [warning] = extended.warnings
    assert (extended.premises, "already has a premise named 'a lemma'" in warning) == (4, True)


def test_names_choose_among_the_premises(client):
    def prove(*names):
        return client.prove(conjecture=GOAL, library="lib", library_premises=names)

    client.register_library("lib", [RULE, FACT])
    assert prove("is_man", "all_mortal").proved
    assert not prove("is_man").proved
    assert not prove().proved
    with pytest.raises(InputError, match="nonesuch"):
        prove("nonesuch")


def test_a_typed_library_lends_its_declarations(client):
    client.register_library("lib", ["tff(s, type, s: $tType). tff(p, type, p: s > $o)."])
    client.extend_library("lib", ["tff(all, axiom, ![X: s]: p(X))."])
    goal = "tff(goal, conjecture, ?[X: s]: p(X))."
    assert client.prove(conjecture=goal, library="lib", library_premises=["all"]).proved


def test_a_failed_change_leaves_the_library_as_it_was(client):
    before = client.register_library("lib", [RULE])
    with pytest.raises(TptpSyntaxError, match=r"premises\[1\]:1:"):
        client.extend_library("lib", [FACT, "fof(bad, axiom, &)."])
    with pytest.raises(InputError, match="no conjecture"):
        client.register_library("lib", [FACT, GOAL])
    with pytest.raises(TptpSyntaxError, match=r"premises\[1\]:1:"):
        client.edit_library("lib", [FACT, "fof(all_mortal, axiom, &)."])
    with pytest.raises(InputError, match="no premise named nonesuch"):
        client.edit_library("lib", [FACT], remove=["all_mortal", "nonesuch"])
    assert client.listing().libraries == (before,)
    assert not client.prove(conjecture=GOAL, library="lib").proved


def test_libraries_are_bounded_in_number_and_size(client):
    for name in "abc":
        client.register_library(name, [FACT + " " * 300_000])
    assert code_of(client.register_library, "d", [FACT]) == "RESOURCE_EXHAUSTED"
    assert code_of(client.extend_library, "a", [" " * 300_000]) == "RESOURCE_EXHAUSTED"
    assert client.register_library("a", [" " * 400_000]).premises == 0  # It frees its own room.


def test_libraries_survive_the_death_of_every_worker(daemon, client):
    client.register_library("lib", [RULE])
    client.edit_library("lib", ["fof(is_man, axiom, $true).", RULE])
    client.extend_library("lib", [FACT])
    for worker in (workers := daemon.workers()):
        worker.kill()
    psutil.wait_procs(workers, timeout=5)  # A request that reaches a dying worker fails.
    assert client.prove(conjecture=GOAL, library="lib").proved


def test_a_waiting_request_keeps_the_library_that_it_named(serve, endless):
    daemon = serve("--max-paused", 0)
    client = daemon.client
    client.register_library("lib", [RULE, FACT])
    hog = daemon.stub.Prove.future(pb.ProveRequest(problem=endless))
    daemon.await_metric("workers_busy", 1)
    waiting = daemon.stub.Prove.future(pb.ProveRequest(conjecture=GOAL, library="lib"))
    daemon.await_metric("queue_length", 1)
    client.drop_library("lib")
    hog.cancel()
    assert waiting.result().status == pb.STATUS_THEOREM


def test_a_library_is_ranked_by_a_premise_selector(serve, haystacks):
    client = serve("--models", haystacks.model.parent).client
    client.register_library("lib", haystacks.premises)

    def proved(selector="", **more):
        strategy = f"format = 1\n{selector}\n{haystacks.two_premises}"
        goal = haystacks.goal(101)
        return client.prove(conjecture=goal, library="lib", strategy_text=strategy, **more).proved

    assert not proved()
    assert proved(model="needles")
    assert proved('selector = "needles"')
    with pytest.raises(InputError, match="the model mizar has no premise selector"):
        proved('selector = "mizar"')
    with pytest.raises(InputError, match="no model"):
        proved(f'selector = "{haystacks.model}"')  # A client may not name a folder.
