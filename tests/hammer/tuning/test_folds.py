from pathlib import Path
from types import SimpleNamespace

import pytest

from hammer.tuning import folds


@pytest.fixture
def trained_on(monkeypatch):
    """Makes stand-ins that have seen the files which their names list."""

    def bundle(name):
        return SimpleNamespace(name=name, theorems=set(name.split()), model=True)

    monkeypatch.setattr(folds, "load_bundle", bundle)
    monkeypatch.setattr(folds, "has_ranker", lambda _: False)
    return lambda *names: folds.Folds("all", names)


def test_the_stand_in_that_never_saw_the_module_is_chosen(trained_on):
    halves = trained_on("List__map", "Set__union")
    assert halves.not_trained_on(Path("List__rev.p")).name == "Set__union"
    assert trained_on("List__map").not_trained_on(Path("List__rev.p")) is None


def test_folds_that_were_drawn_file_by_file_still_serve(trained_on):
    halves = trained_on("List__map List__app", "List__rev List__app")
    assert halves.not_trained_on(Path("List__map.p")).name == "List__rev List__app"
    assert halves.not_trained_on(Path("List__app.p")) is None
