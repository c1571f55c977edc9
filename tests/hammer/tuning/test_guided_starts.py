"""benchmarks/guided_starts.py"""

import sys

from hammer.strategies.catalog import shipped_schedule
from hammer.strategies.strategy_file import parse_schedule


def test_schedules_and_models_take_turns(benchmark_module, monkeypatch, capsys):
    words = ["unguided", "unguided-large", "--model", "a", "b", "c", "--each", "2"]
    monkeypatch.setattr(sys, "argv", ["guided_starts.py", *words])
    benchmark_module("guided_starts").main()
    starts = [piece.strategy for piece in parse_schedule(capsys.readouterr().out, "starts")]
    assert [each.model for each in starts] == ["a", "b", "c", "a"]
    assert {(each.guidance, each["model_ranking"]) for each in starts} == {("coop", "probability")}
    firsts = [shipped_schedule(name).slices[0].strategy for name in words[:2]]
    assert [each["selection"] for each in starts[:2]] == [each["selection"] for each in firsts]
