"""Turns the engine's derivation, whose format `_prover.pyi` gives, into the checker's steps."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hammer import _prover
from hammer.checker.clauses import literals_of
from hammer.checker.logic import BOOLEAN, EQUAL, FALSE, NOT, OR, Expr, Substitution, Symbol
from hammer.checker.steps import (
    Instantiate,
    Lemma,
    Link,
    Reflexivity,
    Resolve,
    Rewrite,
    RewriteAssuming,
    RewriteNext,
    Step,
)
from hammer.proofs.builder import ProofBuilder
from hammer.proofs.clausification import Clausification
from hammer.proofs.premises import written_name
from hammer.proofs.propositional import refute
from hammer.proofs.splitting import Component, split_links

if TYPE_CHECKING:
    from hammer.proofs.ground.lemmas import SearchArithmetic

_Literals = Sequence[tuple[bool, int]]


class Assembly:
    def __init__(
        self,
        builder: ProofBuilder,
        clauses: _prover.ClauseSet,
        derivation: _prover.Derivation,
    ) -> None:
        self._builder, self._bank = builder, builder.bank
        self._derivation = derivation
        self._inputs = Clausification(builder, clauses)
        self._terms = self._build_terms(clauses)
        self._steps: dict[int, Step] = {}
        self._components = {
            number: Component(builder, number, self._literals(literals))
            for number, literals in derivation.components.items()
        }

    def conclude(self, control: _prover.Control) -> Step:
        """Adds all steps to the builder, and returns the one that derives $false."""
        rows = self._derivation.steps
        # Inputs go first: a component's definition may mention their Skolem symbols.
        for index, (rule, _, detail) in enumerate(rows):
            if rule == "input":
                self._steps[index] = self._inputs.step(detail)
        for index, (rule, literals, detail) in enumerate(rows):
            if rule == "lemma":
                self._steps[index] = self._arithmetic.prove(self._literals(literals), control)
            elif rule != "input":
                self._steps[index] = self._step(rule, literals, detail)
        roots = [self._steps[root] for root in self._derivation.roots]
        for root in roots:
            if root.formula.head is FALSE:
                return root
        return self._refute_splits(roots, control)

    @cached_property
    def _arithmetic(self) -> "SearchArithmetic":
        from hammer.proofs.ground.lemmas import SearchArithmetic  # Most proofs have no numbers.

        return SearchArithmetic(self._builder)

    def _build_terms(self, clauses: _prover.ClauseSet) -> list[Expr]:
        sorts, make = clauses.sorts, self._bank.make
        symbols: dict[int, Symbol] = {}
        terms: list[Expr] = []
        for sort, head, arguments in self._derivation.terms:
            if head < 0:
                terms.append(self._builder.variable(~head, sorts[sort]))
                continue
            added = self._derivation.added_symbols.get(head)
            if added and not arguments:
                terms.append(self._arithmetic.named(written_name(added[0]), sorts[sort]))
                continue
            if head not in symbols:
                name, kind, _, result, argument_sorts = added or clauses.symbol(head)
                symbols[head] = EQUAL
                if kind != "equality":
                    symbols[head] = self._bank.symbol(
                        written_name(name),
                        [sorts[each] for each in argument_sorts],
                        sorts[result] if kind == "function" else BOOLEAN,
                    )
            terms.append(make(symbols[head], *[terms[row] for row in arguments]))
        return terms

    def _literals(self, literals: _Literals) -> list[Expr]:
        built = []
        for positive, row in literals:
            atom = self._terms[row] if row >= 0 else self._components[~row].proposition
            built.append(atom if positive else self._bank.make(NOT, atom))
        return built

    def _step(self, rule: str, literals: _Literals, detail: Any) -> Step:
        if rule == "pair":
            return self._inputs.pair(detail, *self._literals(literals))
        if rule == "identity":
            return self._identity(*self._literals(literals))
        if rule == "component":
            component = self._components[abs(detail)]
            return component.assumption if detail > 0 else component.denials[0]
        if rule == "split":
            parent, named = detail
            parts = [(self._components[abs(s)], s > 0, self._mapping(terms)) for s, terms in named]
            links = split_links(self._steps[parent], parts)
        else:
            links = [self._link(link) for link in detail if not self._is_idle(link)]
        return self._builder.chain(self._literals(literals), rule, links)

    def _identity(self, equation: Expr) -> Step:
        cases = self._bank.make(OR, equation, self._bank.make(NOT, equation))
        start = Instantiate(self._builder.add(cases, Lemma("excluded_middle")), {})
        return self._builder.chain([equation], "reflexivity", [start, Reflexivity()])

    def _is_idle(self, link: tuple[Any, ...]) -> bool:
        """Whether it rewrites with t = t."""
        return bool(link[0] == "rewrite" and self._derivation.steps[link[1]][0] == "identity")

    def _link(self, link: tuple[Any, ...]) -> Link:
        kind = link[0]
        if kind == "reflexivity":
            return Reflexivity()
        if kind == "rewrite_assuming":
            return RewriteAssuming(self._terms[link[1]], link[2], link[3])
        parent = self._steps[link[1]]
        if kind == "rewrite_next":
            return RewriteNext(parent, *link[2:])
        substitution = {x: term for x, term in self._mapping(link[2]).items() if x is not term}
        if kind == "instantiate":
            return Instantiate(parent, substitution)
        if kind == "resolve":
            return Resolve(parent, substitution, link[3])
        return Rewrite(parent, substitution, *link[3:])

    def _mapping(self, rows: Mapping[int, int]) -> Substitution:
        terms, variable = self._terms, self._builder.variable
        return {variable(number, terms[row].head.sort): terms[row] for number, row in rows.items()}

    def _refute_splits(self, roots: Sequence[Step], control: _prover.Control) -> Step:
        literals: dict[int, Expr] = {}
        for number, component in self._components.items():
            literals[number] = component.proposition
            literals[-number] = self._bank.make(NOT, component.proposition)
        numbers = {literal: number for number, literal in literals.items()}
        steps = dict(enumerate(roots))
        clauses = [[numbers[literal] for literal in literals_of(root.formula)] for root in roots]
        for number, (clause, start, partners) in refute(clauses, control).items():
            links: list[Link] = [Instantiate(steps[start], {})]
            for partner, pivot in partners:
                position = literals_of(steps[partner].formula).index(literals[pivot])
                links.append(Resolve(steps[partner], {}, position))
            steps[number] = self._builder.chain(
                [literals[s] for s in clause], "sat_resolution", links
            )
        return steps[max(steps)]
