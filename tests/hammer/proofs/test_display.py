import subprocess
from xml.etree import ElementTree

from hammer.base.result import ProofStep
from hammer.proofs.display import listing, picture

AWKWARD = r"""p("a\"b") & '\\N &lt;'"""
STEPS = (
    ProofStep("t1", "type", "p: $i > $o", "declaration", ()),
    ProofStep("s1", "axiom", AWKWARD, "input", (), "'my fact'"),
    ProofStep("s2", "conjecture", "q", "input", (), "goal"),
    ProofStep("s3", "plain", "$false", "sat_resolution", ("s1", "s2")),
)


def test_the_listing_numbers_steps_and_names_premises():
    assert listing(STEPS).splitlines() == [
        f"1. {AWKWARD}  [axiom 'my fact']",
        "2. q  [conjecture goal]",
        "3. $false  [sat resolution 1, 2]",
    ]


def test_the_picture_has_an_arrow_from_each_parent():
    arrows = [line.strip() for line in picture(STEPS).splitlines() if "->" in line]
    assert arrows == ["n1 -> n3;", "n2 -> n3;"]


def test_graphviz_shows_the_users_text_as_it_is(program):
    command = [program("dot"), "-Tsvg"]
    svg = subprocess.run(command, input=picture(STEPS), capture_output=True, text=True, check=True)
    assert AWKWARD in ElementTree.fromstring(svg.stdout).itertext()


def test_a_proof_for_coqhammer_shows_coqs_names():
    escaped = "![V1__n_27]: cCoq_2eInit_2eNat_2eadd___24a2(V1__n_27,cTop_2emy___ce_b1) = sk1"
    steps = [ProofStep("s1", "conjecture", escaped, "input", (), "'_HAMMER_GOAL'")]
    assert listing(steps).startswith("1. ![V1_n']: Coq.Init.Nat.add(V1_n',Top.my_α) = sk1  [")


def test_other_names_that_look_escaped_stay_as_they_are():
    steps = [ProofStep("s1", "conjecture", "cat_2e(cut)", "input", (), "goal")]
    assert listing(steps).startswith("1. cat_2e(cut)  [")
