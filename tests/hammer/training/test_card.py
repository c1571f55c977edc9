from hammer.guidance.bundle import load_bundle
from hammer.training.card import write_card
from hammer.training.methods import METHODS


def test_the_card_gives_the_data_and_the_credit(trained):
    bundle = load_bundle(trained.folder)
    card = (bundle.folder / "card.md").read_text()
    assert f"| ladders | {len(bundle.theorems)} " in card
    assert "Ladders of our own." in card


def test_a_card_claims_figures_for_unseen_problems_only_if_it_has_them(trained):
    assert "in held-out proofs" in (load_bundle(trained.folder).folder / "card.md").read_text()
    for method in METHODS:
        card = write_card(method, "base", [], [], "", [], {})
        assert "No scores of clauses were measured on unseen problems" in card
        assert "No credit or terms were given" in card
