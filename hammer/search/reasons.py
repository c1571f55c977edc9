"""Says why an attempt ended without a proof, and what might help."""

from typing import NamedTuple

from hammer.base.result import Result, Status
from hammer.reading import Problem
from hammer.reading.names import shown
from hammer.search.plan import FINDER
from hammer.search.request import Request

MANY_PREMISES = 100


class Circumstances(NamedTuple):
    request: Request
    problem: Problem | None  # None if it was not read to the end.
    checking: bool  # Whether the checker was at work when the attempt ended.


def reason(result: Result, circumstances: Circumstances) -> str:
    """For a result that has its statistics. It is empty for a proof."""
    request, problem, _ = circumstances
    match result.status:
        case Status.TIMEOUT:
            return _timeout(result, circumstances)
        case Status.GAVE_UP if problem is not None:
            return _gave_up(problem, request)
        case Status.MEMORY_OUT:
            doing = "the check" if circumstances.checking else "the search"
            doing = "reading the problem" if problem is None else doing
            return (
                f"{doing} needed more memory than it could get. The limit was "
                f"{request.memory_limit:,} MB, which the cores share"
            )
        case Status.RESOURCE_OUT:
            return _resource_out(result, request)
        case Status.USER:
            return "the attempt was cancelled"
        case Status.COUNTER_SATISFIABLE:
            goal = shown(result.failed_conjecture)
            return (
                f"the conjecture{goal and ' '}{goal} does not follow from the premises. "
                "It is false, or a premise is missing"
            )
        case Status.SATISFIABLE:
            return "there is no conjecture, and the premises do not contradict each other"
    return ""


def _timeout(result: Result, circumstances: Circumstances) -> str:
    _, problem, checking = circumstances
    spent = result.statistics
    if problem is None:
        return "the time ran out while the problem was being read. Allow more time"
    if checking:
        return "the search found an answer, but the time ran out in its check. Allow more time"
    premises = len(problem) - len(problem.conjectures())
    tried = (
        f"{_counted(spent.slices, 'slice')} of search on {_counted(premises, 'premise')} "
        "found neither a proof nor a model"
    )
    if premises > MANY_PREMISES:
        return f"{tried}. Fewer premises, more time or more cores may help"
    return f"{tried}. A lemma may be missing, as there is no induction, or more time may help"


def _resource_out(result: Result, request: Request) -> str:
    if result.warnings:  # The portfolio has no other cause to warn.
        return "a proof or a model was found, but it is too large to print or to check"
    if request.given_limit:
        return f"the search reached its limit of {_counted(request.given_limit, 'given clause')}"
    return "the search reached its limit on work"


def _gave_up(problem: Problem, request: Request) -> str:
    if request.strategy == FINDER:
        return "the model finder found no model within its limits, and it does not look for proofs"
    return f"the search ran out of clauses, which shows nothing because {_gap(problem, request)}"


def _gap(problem: Problem, request: Request) -> str:
    """What keeps a saturation of this problem from being a verdict."""
    number, _, polymorphic, compound = problem.constructs()
    if problem.has_arithmetic:
        return "it tries only some instances, and found no counterexample that can be checked"
    if number:
        return (
            "numerals in fof and cnf are plain constants, without arithmetic. "
            f"{_use(problem, *number)}"
        )
    if polymorphic is not None:
        return f"it tries only some instances of the polymorphic {_formula(problem, polymorphic)}"
    if compound is not None:
        return (
            "it does not consider all functions and tuples, of which "
            f"{_formula(problem, compound)} speaks"
        )
    advice = ". Try the strategy complete" if request.strategy != "complete" else ""
    return f"each strategy left out some premises, clauses or inferences{advice}"


def _use(problem: Problem, index: int, number: str) -> str:
    return f"The first is {shown(number)}, at {problem.locate(index, number)}"


def _formula(problem: Problem, index: int) -> str:
    return f"{shown(problem.formula(index)[0])} at {problem.locate(index)}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
