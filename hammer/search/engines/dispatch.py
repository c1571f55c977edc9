"""Chooses the engine that runs a strategy."""

from hammer import _prover
from hammer.guidance.bundle import Bundle
from hammer.search.engines.interface import Engine
from hammer.search.engines.saturation import Saturation
from hammer.search.prepared_problem import PreparedProblem
from hammer.strategies.strategy import Strategy


def start_engine(
    prepared: PreparedProblem, strategy: Strategy, bundle: Bundle | None, control: _prover.Control
) -> Engine:
    """Prepares the strategy's clauses, and returns its engine, ready to run.

    Raises `_prover.Interrupted` if the control stops first, and `MemoryError` if the clauses do
    not fit.
    """
    if strategy["engine"] == "finder":
        from hammer.search.engines.finder import ModelFinder

        return ModelFinder(prepared, strategy, control)
    if strategy["engine"] == "instantiation":
        from hammer.search.engines.instantiation import Instantiation  # It loads Z3.

        return Instantiation(prepared, strategy, bundle, control)
    if strategy["erase_guards"] != "off":
        from hammer.search.engines.erasure import Erasure

        return Erasure(prepared, strategy, bundle, control)
    return Saturation(prepared, strategy, bundle, control)
