"""The native engine. Private: it changes freely between releases."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias

# Limits and options

class Interrupted(Exception): ...

class Control:
    def __init__(self, seconds: float) -> None: ...
    def cancel(self) -> None: ...
    @property
    def cancelled(self) -> bool: ...
    @property
    def stopped(self) -> bool: ...
    @property
    def seconds_left(self) -> float: ...
    @property
    def generated(self) -> int: ...
    @property
    def processed(self) -> int: ...

_Value: TypeAlias = bool | int | float | str

class Options:
    def __init__(
        self, values: dict[str, _Value], queues: Sequence[tuple[int, str, str, Sequence[float]]]
    ) -> None:
        """A queue is (picks, priority, weight function, all its parameters in table order)."""

def option_table() -> list[tuple[str, _Value, tuple[float, float] | None, list[_Value], str]]:
    """Name, default, a number's range, the choices or a number's samples, help."""

def priority_table() -> list[tuple[str, str]]: ...
def weight_table() -> list[tuple[str, str, list[tuple[str, float, list[float]]]]]:
    """Name, help, and each parameter's name, default and samples."""

WEIGHT_PARAMETER_BOUND: float

# Reading

# Names of formulas, symbols and sorts are spelled as TPTP prints them: quoted only where needed.
# (kind, name, sort, children). Children are earlier rows, and equal nodes are one row.
#   "variable":            its name and sort.
#   "application", "atom": the symbol's name and result sort ("$o" for an atom). Numerals and
#                          "distinct objects" (with their quotes) are constants.
#   "equality", "distinct", "truth", "falsity", "negation", "conjunction", "disjunction",
#   "implication", "equivalence", "forall", "exists": name "" and sort "$o". A quantifier's
#                          children are its variables, then its body.
# prover/formulas/problem.hpp says what the reader guarantees: closed, no shadowing, and more.
_NodeRow: TypeAlias = tuple[str, str, str, tuple[int, ...]]
# Argument sorts and result sort.
_SymbolType: TypeAlias = tuple[list[str], str]

class Problem:
    """Immutable, so threads may share it. Formulas are numbered from 0; types are not formulas."""

    def __init__(self, builder: ProblemBuilder, /) -> None:
        """Takes what the builder holds, and leaves it empty."""

    @property
    def needs_translation(self) -> bool:
        """Whether it goes beyond many-sorted first-order logic.

        Its signature and nodes are then only outlines, which serve to select premises.
        """

    @property
    def has_arithmetic(self) -> bool:
        """Whether it mentions a type of numbers. It then needs translation too."""

    def __len__(self) -> int: ...
    def names(self) -> list[str]:
        """Of all formulas. Two may share a name."""

    def roles(self) -> list[str]: ...
    def formula(self, index: int) -> tuple[str, str, str, str, int]:
        """Name, role, language ("fof", "cnf", "tff" or "thf"), file and line."""

    def find(self, name: str) -> list[int]:
        """The formulas of this name."""

    def conjectures(self) -> list[int]:
        """The formulas of role conjecture or question."""

    def has_name(self, name: str, /) -> bool:
        """Whether a statement of this name was read, even one that a selection has dropped."""

    @property
    def symbol_count(self) -> int: ...
    def symbol_names(self) -> list[str]: ...
    def symbols_of(self, index: int) -> list[str]:
        """The symbols of one formula, each once."""

    def symbol_type(self, name: str) -> _SymbolType | None:
        """None if the name is fresh: the signature, which may exceed the formulas, lacks it."""

    def signature(self) -> dict[str, _SymbolType]: ...
    def sorts(self) -> list[str]:
        """The first is $i. With no other, the problem can be written in FOF."""

    def export(
        self, indexes: Sequence[int]
    ) -> tuple[list[_NodeRow], list[int], dict[str, _SymbolType]]:
        """The formulas' nodes in postorder, each formula's row, and their symbols' types."""

    def figures(self) -> dict[str, int]:
        """Sizes, from one pass over the listed formulas.

        Of formulas: formulas, conjectures, clauses (in cnf), with_numerals, size, largest (as
        trees).
        Of distinct nodes: nodes, equalities, quantifiers, equivalences.
        Of symbols in use: functions, constants, predicates, distinct_objects, max_arity; and sorts.
        """

    def slips(
        self, free_variables: Sequence[tuple[int, int]], control: Control
    ) -> tuple[
        bool, list[tuple[int, int]], list[tuple[int, int]], list[tuple[int, str, bool, str]]
    ]:
        """The fields of `Slips` in prover/formulas/slips.hpp. Raises Interrupted."""

    def constructs(
        self,
    ) -> tuple[tuple[int, str] | None, tuple[int, str] | None, int | None, int | None]:
        """The fields of `Constructs` in prover/formulas/slips.hpp."""

    def span(self, index: int, /) -> tuple[int, int, int]:
        """File number and byte range of a formula."""

    def spans(self) -> list[tuple[int, int, int]]:
        """File number and byte range of each type declaration, then of each formula."""

class ReadingError(Exception):
    """Its args: an `InputErrorKind`, a message, the offset, the statement's, and a name."""

class FormulaCache:
    """Parsed formulas by their text; the least recently used go first. Threads may share it."""

    def __init__(self, capacity: int = ...) -> None:
        """The capacity is in bytes: 64 MB by default."""

    def statistics(self) -> dict[str, int]:
        """hits, misses, formulas and bytes."""

class ProblemBuilder:
    def __init__(self, base: Problem | None) -> None: ...
    def mark(self) -> tuple[int, int]:
        """How many formulas and declarations there are so far."""

    def select(self, mark: tuple[int, int], names: Sequence[str]) -> str | None:
        """Keeps only the named among the formulas since the mark, or returns a name they lack."""

class TextReader:
    def __init__(
        self, builder: ProblemBuilder, text: bytes, file: str, cache: FormulaCache | None
    ) -> None: ...
    def read(self, control: Control) -> tuple[str, list[str] | None, int] | None:
        """Reads to the end, or through the next include: its file, selection and offset."""

    def free_variables(self) -> list[int]:
        """The offset of the first one in each formula that has any, and is no clause."""

def find_mention(
    text: bytes,
    name: str,
    begin: int,
    end: int,
    only_declarations: bool,
    but: int | None,
    control: Control,
) -> tuple[int, bool] | None:
    """The name's first offset in the statements of this range, and whether it is declared there."""

def syntax_items(text: bytes, control: Control | None = None) -> list[tuple[str, int | str]]:
    """The statements' trees in postorder: (tree name, children) or (terminal, text)."""

def token_at(text: bytes, offset: int) -> str:
    """Empty where no token starts."""

# Translating

class TextTooLarge(Exception): ...

# Rule, formula, parents, types, terms, number of variables, the input's index, the axiom's name.
# prover/translate/facts.hpp explains them. Formulas, types and terms are in THF.
_TypedStep: TypeAlias = tuple[str, str, list[int], list[str], list[str], int, int | None, str]

class Translation:
    def __init__(
        self,
        problem: Problem,
        selected: Sequence[int],
        options: Options,
        memory: int,
        control: Control,
        /,
    ) -> None:
        """Raises Interrupted, and MemoryError if it needs more than about `memory` bytes."""

    @property
    def first_order(self) -> Problem:
        """It has no conjecture, and its formulas are named by their indexes."""

    @property
    def complete(self) -> bool:
        """Whether a model of the first-order problem shows that the typed one has one."""

    def justify(
        self, formulas: Sequence[int], control: Control, /
    ) -> tuple[
        list[str], list[_TypedStep], list[int | None], list[tuple[str, str]], list[tuple[str, str]]
    ]:
        """Declarations, steps, the step that each first-order formula restates, and the
        dictionary's sorts and symbols. Raises Interrupted, MemoryError or TextTooLarge.
        """

# Clausifying

# (name, kind, origin, result sort, argument sorts). Sorts index ClauseSet.sorts.
_ClauseSymbol: TypeAlias = tuple[
    str,
    Literal["function", "predicate", "equality"],
    Literal["input", "skolem", "definition"],
    int,
    list[int],
]

# (part, the introduction that the clause comes from or None for the formula, hints, and for each
# variable of the clause, which of the bind hints gave it). prover/clausify/formula_clauses.hpp
# explains this and the next.
_Extraction: TypeAlias = tuple[int, int | None, list[tuple[str, int, int]], list[int]]
_Recipe: TypeAlias = tuple[
    bool,  # Whether the part is the negation of all conjectures.
    list[list[int]],  # Moves.
    list[tuple[str, str]],  # Variables: name and sort.
    list[tuple[int | None, int]],  # Places of subformulas: parent and position.
    list[tuple[str, str, int]],  # Fresh symbols: name, sort and introduction.
    # Introductions: subformula, witnesses, arguments, first symbol and number of symbols.
    list[tuple[int, list[tuple[int, int]], list[int], int, int]],
]

class Unfolding:
    """A round of unfolding definitions. Both clause sets have the same symbols."""

    @property
    def before(self) -> ClauseSet: ...
    @property
    def definitions(self) -> list[tuple[int, int]]:
        """Each one's clause in `before`, and the side of its head."""

    @property
    def origins(self) -> list[int]:
        """Each clause's index in `before`."""

class ClauseSet:
    @property
    def unfolding(self) -> Unfolding | None:
        """What made this set. Only a set without one has extractions and recipes."""

    @property
    def complete(self) -> bool:
        """Whether a model of the clauses shows that the problem has one."""

    @property
    def sorts(self) -> list[str]: ...
    @property
    def symbol_count(self) -> int: ...
    def symbol(self, index: int) -> _ClauseSymbol: ...
    def __len__(self) -> int: ...
    def source(self, index: int) -> int:
        """The index in the problem of the formula that a clause comes from."""

    def distinct_lists(self) -> dict[int, list[int]]:
        """Long lists of constants that all differ, by the one clause that each has for a pair.

        An engine must account for the other pairs itself.
        """

    def text(self, index: int) -> str:
        """A clause as `p(X0) | X0 != a`, for people and tests."""

    def literals(self, index: int) -> list[tuple[bool, list[int]]]:
        """Each one's sign and heads in preorder: a symbol's index, or ~n for variable n."""

    def level(self, index: int) -> int:
        """0 for the goal, then the round in which SInE reaches the source. 15 for never."""

    def symbol_key(self, index: int) -> int: ...
    def extraction(self, index: int) -> _Extraction | None:
        """None for a clause that tells two distinct objects apart."""

    def recipe(self, part: int) -> _Recipe: ...

class Clausifier:
    """Serves all slices of one problem, from any thread. Its methods release the GIL."""

    def __init__(self, problem: Problem) -> None: ...
    def premises(self, options: Options, control: Control, ranking: Sequence[int], /) -> list[int]:
        """The formulas that `clauses` would select."""

    def clauses(
        self, options: Options, control: Control, ranking: Sequence[int] | None = None
    ) -> ClauseSet:
        """Raises Interrupted when the control stops, and MemoryError for too large a formula.

        The ranking lists formula indexes, best first. It is read only under
        premise_ranking = "learned"; without one, closeness to the goal ranks.
        """

# Encoded problems

def is_applicative(problem: Problem, /) -> bool:
    """Whether a sample of the formulas shows apply symbols. False if translation is needed."""

def has_soft_types(problem: Problem, /) -> bool:
    """Whether an axiom says that a predicate, used as a type, holds of something."""

def symbol_roles(source: Problem | ClauseSet, /) -> dict[str, str]:
    """The symbols that are used as `apply`, `truth` or `guard`, by name."""

class GuardEraser:
    """See prover/clausify/guard_erasure.hpp. Indexes are those of the given clauses."""

    def __init__(self, clauses: ClauseSet, /) -> None: ...
    def has_guards(self) -> bool: ...
    def erased(self, options: Options, intact: Sequence[int], /) -> tuple[ClauseSet, list[int]]:
        """Clauses that prove nothing about the problem, and the index that each came from."""

    def with_typings(
        self, used: Sequence[tuple[int, Mapping[int, Sequence[int]]]], /, *, subtyping: bool
    ) -> ClauseSet:
        """Takes clauses, with terms for their variables: heads in preorder, -1 for any term."""

# Premise selection

class PremiseProfile:
    """A problem's goal and premises, by content. Hypotheses are part of the goal."""

    def __init__(self, problem: Problem, control: Control, structure: bool = False) -> None:
        """`structure` adds the measures of prover/premises/structure.hpp."""

    def __len__(self) -> int: ...
    @property
    def goal_key(self) -> int: ...
    @property
    def goal_features(self) -> list[int]: ...
    @property
    def formulas(self) -> list[int]:
        """Each premise's index in the problem."""

    @property
    def keys(self) -> list[int]:
        """Each premise's hash of its content."""

class ProofMemory:
    """See prover/premises/memory.hpp. Bad data is a ValueError."""

    def __init__(self, data: bytes, earlier_only: bool, /) -> None: ...

class PremiseTrees:
    def __init__(self, columns: bytes, trees: bytes, /) -> None:
        """Takes what `export_trees` gives. A bad file is a ValueError."""

def premise_rows(
    memory: ProofMemory,
    stages: Sequence[PremiseTrees],
    profile: PremiseProfile,
    control: Control,
    /,
) -> tuple[list[int], list[float], bytes]:
    """For the stage after these: the premises that reach it, their places so far, and their rows.

    A row holds 16-bit numbers.
    """

def rank_premises(
    memory: ProofMemory,
    stages: Sequence[PremiseTrees],
    profile: PremiseProfile,
    control: Control,
    /,
) -> tuple[list[int], list[float]]:
    """The premises' indexes in their problem, best first, and their log-odds of being used."""

# Guidance

FEATURES_VERSION: int
OUTLINE_SIZE: int

def feature_blocks() -> list[str]:
    """The names of the blocks, in the order of their numbers."""

def measure_names() -> list[str]:
    """The features that are plain numbers, in the order of their keys."""

class Model:
    """`columns` holds a 64-bit code per column: see prover/guidance/columns.hpp.

    A hash base of 0 means that keys are not reduced. A bad file is a ValueError.
    """

    @staticmethod
    def trees(
        blocks: Sequence[str],
        skolems: str,
        hash_base: int,
        columns: bytes,
        trees: bytes,
        /,
        decoded: bool = False,
    ) -> Model: ...
    @staticmethod
    def linear(
        blocks: Sequence[str],
        skolems: str,
        hash_base: int,
        columns: bytes,
        weights: bytes,
        /,
        decoded: bool = False,
    ) -> Model:
        """The weights are 32-bit floats: the intercept, then one per column."""

    def with_first_phase(self, trees: bytes, /) -> Model: ...
    def margins(self, examples: TrainingExamples, /, first_phase: bool = False) -> list[float]:
        """What a search would make of each example.

        The first phase leaves an example that has no outline with the margin that it has.
        """

def given_margins(examples: TrainingExamples, /) -> list[float]:
    """What the search's own model made of each example."""

def example_rows(
    examples: TrainingExamples,
    skolems: str,
    as_processed: bool,
    negative_limit: int,
    decoded: bool = False,
) -> dict[str, bytes]:
    """The arrays of `hammer.training.clauses.examples.Examples`.

    At most `negative_limit` given clauses outside the proof are taken, evenly spread; 0 takes all.
    """

# Watchlists

class Hints:
    """Named lists of hint clauses, tied to no problem. Immutable."""

    def __init__(self, data: bytes) -> None:
        """Reads what to_bytes wrote. Raises ValueError with the cause."""

    @staticmethod
    def from_examples(name: str, examples: TrainingExamples, goal: Sequence[int]) -> Hints:
        """One list: the clauses that the proof uses. Call it on a large stack."""

    @staticmethod
    def from_problem(name: str, problem: Problem) -> tuple[Hints, list[int], bool]:
        """One list of the formulas that are clauses; those that are not; whether one is $false."""

    @staticmethod
    def join(parts: Sequence[Hints]) -> Hints: ...
    def to_bytes(self) -> bytes: ...
    def names(self) -> list[str]: ...
    def sizes(self) -> list[int]: ...
    def goals(self) -> list[list[int]]:
        """Per list, goal_features of the problem that it proved; nothing if it is no proof."""

    @property
    def distinct_clauses(self) -> int: ...

def goal_features(problem: Problem) -> list[int]:
    """Sorted hashes of the goal's symbols, short term walks and terms, and of the whole goal."""

class Watchlists:
    """The chosen lists, indexed. The others keep their places in the vector, and stay zero."""

    def __init__(
        self,
        hints: Hints,
        chosen: Sequence[int],
        control: Control,
        mode: Literal["static", "dynamic", "observe"] = "dynamic",
        matching: Literal["exact", "approximate", "scan"] = "exact",
        any_skolem: bool = False,
        inheritance: float = 0,
    ) -> None:
        """Raises Interrupted when the control stops."""

# Rules

def rule_names() -> list[str]:
    """The rows of the table in prover/rules/table.cpp."""

class RuleRunner:
    """Runs the named rules, as far as the options switch them on, outside any search.

    It serves tests. Each method takes the index of an input clause, and gives clauses as TPTP text.
    """

    def __init__(self, clauses: ClauseSet, options: Options, rules: Sequence[str], /) -> None: ...
    def add_input(self, index: int, /) -> None: ...
    def add_passive(self, index: int, /) -> None: ...
    def activate(self, index: int, /) -> None: ...
    def generate(self, index: int, /) -> list[str]:
        """Activates the clause, and returns its conclusions after simplification."""

    def simplify(self, index: int, given: bool, /) -> str | None:
        """Simplifies it as the given clause or as a new one. Returns None if it is redundant."""

    def find_simplified(self, index: int, /) -> list[int]:
        """The active clauses that it may simplify."""

    def split(self, index: int, given: bool, /) -> list[tuple[int, str]]:
        """Each component's signed proposition, and what the proposition stands for.

        The list is empty if the clause stays whole.
        """

    @property
    def complete(self) -> bool:
        """False once a rule has done something that makes a search incomplete."""

# Search

class SatSolver(Protocol):
    def solve(self, new_clauses: list[list[int]]) -> list[int] | None:
        """Adds the clauses, and returns a model of all so far, if there is one."""

_Outcome: TypeAlias = Literal[
    "refuted", "saturated", "gave_up", "work_limit", "given_limit", "stopped", "memory_out"
]

# (sort, head, arguments). Arguments are earlier rows. A head is an index into the clause set's
# symbols, or ~n for variable n. Variables of one number and different sorts are different.
_TermRow: TypeAlias = tuple[int, int, tuple[int, ...]]
# (positive, atom). The atom is a row of the terms, or ~k for split proposition k (from 1).
_Literal: TypeAlias = tuple[bool, int]
# (rule, literals, detail):
#   "input":     detail is the clause's index in the clause set. Literals are exactly the same.
#   "pair":      detail is the index of a distinct list's sample. The literal is another pair.
#   "lemma":     the literals hold in arithmetic, which is still to be proved.
#   "identity":  the literal is t = t.
#   "component": detail is a signed split proposition s. Literals are its component's, then ~s.
#                Proposition k stands for the closure of components[k]; -k, used only where that
#                is one ground atom, stands for the atom's negation.
#   "split":     detail is (parent, [(s, {variable number in s's component: parent's term})]).
#                Literals are the parent's split propositions and each s.
#   any other:   detail is a chain of small steps on a list of literals. A substitution maps each
#                variable number of a parent to a term; k indexes the parent's literals.
#     ("instantiate", parent, substitution)        starts the list
#     ("resolve", parent, substitution, k)         drops all complements of literal k, and appends
#                                                  the parent's literals that are not literal k
#     ("rewrite", parent, substitution, k, right_to_left, i, path)
#                                                  rewrites literal i in place, and appends the
#                                                  parent's literals but the one at k
#     ("rewrite_next", parent, k, right_to_left, i, up, path)
#                                                  the same by matching, `up` levels above the last
#                                                  such rewrite and then down the path
#     ("rewrite_assuming", term, i, path)          puts the term there, and appends old != term
#     ("reflexivity",)                             drops all t != t
#   A path lists argument positions from 0, from the atom down. Literals are equal up to the
#   symmetry of =. At the end, each literal of the list is among the step's.
_Step: TypeAlias = tuple[str, list[_Literal], Any]

class Derivation:
    terms: list[_TermRow]
    # By head, the operations and numerals that the clause set lacks. A numeral is `n` or `n/d`.
    added_symbols: dict[int, _ClauseSymbol]
    components: dict[int, list[_Literal]]
    steps: list[_Step]  # Parents are earlier indexes.
    roots: list[int]  # The empty clause, or a step for each propositional clause of the core.

class Search:
    """One saturation. Build and run it on a thread with a stack of 256 MB."""

    def __init__(
        self,
        clauses: ClauseSet,
        options: Options,
        sat_solver: SatSolver,
        guidance: Literal["none", "solo", "coop"] = "none",
        model: Model | None = None,
        watchlists: Watchlists | None = None,
    ) -> None: ...
    def run(
        self, control: Control, work_limit: int = 0, given_limit: int = 0, memory_limit: int = 0
    ) -> _Outcome:
        """Searches without the GIL. Limits are totals, 0 for none; memory is in bytes.

        A unit of work is about a microsecond. After "work_limit" or "given_limit" it can go on.
        """

    def statistics(self) -> dict[str, int]:
        """Among them generated, processed, work and memory."""

    def propositional_clauses(self) -> list[list[int]]:
        """After "refuted": an unsatisfiable set, or nothing if the empty clause was derived."""

    def derivation(self, core: Sequence[int], control: Control) -> Derivation:
        """The core indexes an unsatisfiable part of propositional_clauses()."""

    def training_examples(self, core: Sequence[int], unpicked: int) -> TrainingExamples:
        """After "refuted": the given clauses, and up to `unpicked` of the passive ones."""

    def watch_progress(self) -> list[tuple[int, int]]:
        """Hints matched and hints in all, per watchlist."""

class TrainingExamples: ...

# Finite models

class SortedClauses:
    """Clauses with inferred sorts. The constants in `apart` must all have different values."""

    def __init__(self, clauses: ClauseSet, apart: Sequence[int], control: Control, /) -> None: ...
    def sorts(self) -> list[tuple[int, bool]]:
        """Each one's index in ClauseSet.sorts, and whether it is monotonic."""

    def argument_sorts(self, symbol: int, /) -> list[int]: ...

class Grounding:
    """See prover/finite/grounding.hpp. Methods may raise Interrupted or MemoryError."""

    def __init__(
        self,
        clauses: SortedClauses,
        sizes: Sequence[int],
        least: Sequence[int],
        control: Control,
        /,
    ) -> None: ...
    @staticmethod
    def assumption(sort: int, /) -> int:
        """The SAT literal which says that the inferred sort is large enough."""

    def ground(self) -> bool: ...
    def propose(self, model: Sequence[int], /) -> None: ...
    def refine(self, nanoseconds: int, /) -> bool: ...
    def hand_over(self, add_clause: Callable[[Sequence[int]], object], /) -> int:
        """Passes on the propositional clauses since the last call, and returns how many."""

    def ranges(self) -> list[int]: ...
    def value(self, symbol: int, arguments: Sequence[int], /) -> int: ...
    @property
    def work(self) -> int:
        """In nanoseconds."""

    @property
    def clause_count(self) -> int: ...
    @property
    def variable_count(self) -> int: ...
