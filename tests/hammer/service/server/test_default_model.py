import json
import shutil

import pytest

from hammer.errors import ServiceError
from hammer.guidance.bundle import STRATEGY, TREES, load_bundle


def test_a_damaged_model_harms_only_those_who_name_it(serve, easy, tmp_path, eventually):
    good, mine, other = load_bundle("mizar").folder, tmp_path / "mine", tmp_path / "other"
    (shutil.copytree(good, mine) / TREES).write_bytes(b"half")
    daemon = serve("--models", tmp_path, "--default-model", "mine")

    def model_used(**options):
        result = daemon.client.prove(easy, time_limit=60, **options)
        assert result.proved
        return result.model

    assert model_used() != "mine"
    shutil.copy(good / TREES, mine)
    assert model_used() == "mine"

    for damaged in (TREES, STRATEGY, "bundle.json"):
        for folder in (mine, other):
            (shutil.copytree(good, folder, dirs_exist_ok=True) / damaged).write_bytes(b"half")
        daemon.workers()[0].kill()  # Its successor has never seen the good model.
        assert model_used() == model_used(model="mine") == "mine"
        with pytest.raises(ServiceError) as caught:
            model_used(model="other")
        assert caught.value.code == "INTERNAL"
        assert str(tmp_path) not in str(caught.value)
    eventually(lambda: len(daemon.events("job_failed")) == 3)
    assert len(daemon.events("model_not_loaded")) == 4


def test_a_typed_problem_keeps_its_schedule_unless_the_model_was_trained_for_it(
    serve, easy, tmp_path
):
    manifest = shutil.copytree(load_bundle("mzr02").folder, tmp_path / "mine") / "bundle.json"
    client = serve("--models", tmp_path, "--default-model", "mine").client
    typed = "thf(goal, conjecture, ![F: $i > $i, X: $i]: ?[Y: $i]: ((F @ X) = Y))."
    numbers = "tff(goal, conjecture, ![X: $int]: $less(X, $sum(X, 1)))."

    def model_used(problem, **options):
        result = client.prove(problem, time_limit=60, **options)
        assert result.proved
        return result.model

    assert model_used(easy) == model_used(typed, model="mine") == "mine"
    assert model_used(typed) == model_used(numbers) == ""
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"strategy": "typed"}))
    assert (model_used(typed), model_used(numbers)) == ("mine", "")
