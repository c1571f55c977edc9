"""Proves the clauses that a saturation states without premises, as facts of arithmetic."""

from collections.abc import Sequence
from fractions import Fraction

from hammer import _prover
from hammer.checker.clauses import complement
from hammer.checker.logic import EQUAL, Expr, Invalid
from hammer.checker.numbers import ProductTooLarge
from hammer.checker.steps import Step
from hammer.proofs.arithmetic import Arithmetic, GroundClause
from hammer.proofs.ground.refutation import GroundRefutation
from hammer.proofs.notation import ProofTooLarge


class SearchArithmetic(Arithmetic):
    def named(self, fraction: str, sort: str) -> Expr:
        """The term for a number that the search has computed."""
        return self.numeral(Fraction(fraction), sort)

    def prove(self, literals: Sequence[Expr], control: _prover.Control) -> Step:
        """The step has just these literals, in this order. Their variables count as unknowns."""
        try:
            return self._prove(literals, control)
        except ProductTooLarge as error:
            raise ProofTooLarge(str(error)) from None

    def _prove(self, literals: Sequence[Expr], control: _prover.Control) -> Step:
        is_equation = len(literals) == 1 and literals[0].head is EQUAL
        if is_equation and not self.polynomials.difference(*literals[0].args):
            return self.lemma(literals, "ring").derive()
        clauses = [*map(self._denial, literals), *self._axioms_for(literals)]
        refutation = GroundRefutation(self, lambda _: self.bank.poll(), control)
        if not (step := refutation.conclude(clauses, literals)):
            raise Invalid("a lemma of arithmetic does not hold")
        return step

    def _denial(self, literal: Expr) -> GroundClause:
        cases = [complement(self.bank, literal), literal]
        return GroundClause(cases[:1], self.lemma(cases, "excluded_middle").derive)

    def _axioms_for(self, literals: Sequence[Expr]) -> list[GroundClause]:
        """Those of the literals' operations, and of the operations in these axioms."""
        found: list[GroundClause] = []
        seen, stack = set[Expr](), list(literals)
        while stack:
            if (term := stack.pop()) not in seen:
                seen.add(term)
                axioms = self.axioms_of(term)
                if term.head.name == "$product" and all(each.is_variable for each in term.args):
                    signs = ("product_positive", "product_nonnegative")
                    axioms = [self.axiom(name, *term.args) for name in signs]
                found += axioms
                stack += [*term.args, *(literal for each in axioms for literal in each.literals)]
        return found
