"""Changes a literal, a parent, a Skolem argument or a leaf of proofs that collect_proofs.py saved.

The checker gets the printed text up to the changed step, so a later step cannot hide its verdict.
Where it accepts the step, E must confirm that the step follows from its parents.
"""

import argparse
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from collect_proofs import untranslated_proofs

from hammer import _prover
from hammer.checker import steps as kinds
from hammer.checker.clauses import complement, literals_of
from hammer.checker.logic import BOOLEAN, FORALL, NOT, OR, QUANTIFIERS, Bank, Expr, parts, strip
from hammer.checker.steps import Step
from hammer.proofs.parsing import read_steps
from hammer.proofs.premises import ProblemPremises
from hammer.proofs.printing import print_proof
from hammer.proofs.trees import Vocabulary, statements
from hammer.proofs.verify import verify
from hammer.reading import read_file
from hammer.reading.source import Source


class Proof:
    def __init__(self, path: Path, draw: random.Random) -> None:
        self.draw, self.bank = draw, Bank()
        self.problem = read_file(path.with_suffix(".p").resolve())
        self.typed = len(self.problem.sorts()) > 1
        trees = statements(Source.load(path), _prover.Control(float("inf")))
        self.steps = list(read_steps(trees, Vocabulary(self.bank, self.problem)))
        self.parts = list(parts(step.formula for step in self.steps))

    def literal(self, step: Step) -> Step | None:
        """Drops, negates or alters one."""
        literals = list(literals_of(step.formula))
        if not literals:
            return None
        i = self.draw.randrange(len(literals))
        atom = literals[i].args[0] if literals[i].head is NOT else literals[i]
        altered = self._swap(literals[i], self.draw.choice(atom.args)) if atom.args else atom
        literals[i : i + 1] = self.draw.choice(
            [[], [complement(self.bank, literals[i])], [altered]]
        )
        return Step(step.name, self.bank.join(OR, literals), step.reason)

    def parent(self, step: Step) -> Step | None:
        """Cites another step, in the hints and the list of parents alike."""
        old = self.draw.choice(kinds.parents(step))
        new = self.draw.choice(self.steps[: self.steps.index(step)])

        def redirect(item: object) -> object:
            if isinstance(item, tuple):
                return getattr(item, "_make", tuple)(map(redirect, item))
            return new if item is old else item

        reason = redirect(step.reason)
        assert isinstance(reason, kinds.Chain | kinds.Clausify | kinds.Miniscope)
        return None if new is old else Step(step.name, step.formula, reason)

    def skolem_argument(self, step: Step) -> Step | None:
        """Replaces one, or drops it from the symbol, with or without its quantifier."""
        assert isinstance(step.reason, kinds.Skolem)
        bank, (variables, body) = self.bank, strip(FORALL, step.formula)
        needed = [x for x in variables if all(side.free & x.free for side in body.args)]
        if not needed:
            return None
        lost, images = self.draw.choice(needed), {}
        kept = [x for x in variables if x is not lost]
        way = self.draw.choice(["replace", "drop", "drop with its quantifier"])
        for symbol in step.reason.symbols:
            term = bank.make(symbol, *variables)
            shorter = bank.symbol(symbol.name, [x.head.sort for x in kept], symbol.sort)
            images[term] = self._swap(term, lost) if way == "replace" else bank.make(shorter, *kept)
        quantified = kept if way == "drop with its quantifier" else variables
        formula = bank.quantify(FORALL, quantified, self._rebuild(body, images))
        return Step(step.name, formula, kinds.Skolem(tuple(x.head for x in images.values())))

    def leaf(self, step: Step) -> Step | None:
        """Alters a part of the formula, or claims another name or role for it."""
        assert isinstance(step.reason, kinds.Input)
        name, role = self.draw.choice(self.problem.names()), "axiom"
        way = self.draw.choice(["name", "role", "part", "part"])
        if way == "part":
            old = self.draw.choice([x for x in parts([step.formula]) if not x.is_variable])
            return Step(step.name, self._swap(step.formula, old), step.reason)
        reason = (
            step.reason._replace(name=name) if way == "name" else step.reason._replace(role=role)
        )
        return Step(step.name, step.formula, reason)

    def _swap(self, root: Expr, old: Expr) -> Expr:
        new = self.draw.choice([x for x in self.parts if x.head.sort == old.head.sort])
        if old.head.sort == BOOLEAN:
            new = self.draw.choice([new, complement(self.bank, old)])
        return self._rebuild(root, {old: new})

    def _rebuild(self, root: Expr, images: dict[Expr, Expr]) -> Expr:
        done = dict(images)
        for part in sorted(parts([root]), key=lambda part: part.size):
            if part not in done:
                bound = 1 if part.head in QUANTIFIERS else 0
                arguments = [*part.args[:bound], *(done[x] for x in part.args[bound:])]
                done[part] = self.bank.make(part.head, *arguments)
        return done[root]

    def accepts(self, original: Step, changed: Step) -> bool:
        prefix = [*self.steps[: self.steps.index(original)], changed]
        text, _ = print_proof(self.bank, prefix, self.typed)
        verdict = verify(self.problem, text)
        return verdict.valid or "is the last step" in verdict.message

    def confirmed_by_e(self, changed: Step) -> bool:
        grounds = [parent.formula for parent in kinds.parents(changed)]
        if isinstance(changed.reason, kinds.Input):
            premises = ProblemPremises(self.problem, self.bank)
            grounds = [premises[i].formula for i in premises.named(changed.reason.name)]
        claims = [*((x, "axiom") for x in grounds), (changed.formula, "conjecture")]
        steps = []
        for number, (formula, role) in enumerate(claims):
            closed = self.bank.quantify(FORALL, self.bank.free_variables(formula), formula)
            steps.append(Step(f"f{number}", closed, kinds.Input(f"f{number}", role, "step")))
        text, _ = print_proof(self.bank, steps, self.typed)
        command = ["eprover", "--auto", "--silent", "--free-numbers", "--cpu-limit=5"]
        run = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        return any(f"SZS status {x}" in run.stdout for x in ("Theorem", "ContradictoryAxioms"))


MUTATIONS: list[tuple[Callable[[Proof, Step], Step | None], tuple[type, ...]]] = [
    (Proof.literal, (kinds.Chain, kinds.Clausify)),
    (Proof.parent, (kinds.Chain, kinds.Clausify, kinds.Miniscope)),
    (Proof.skolem_argument, (kinds.Skolem,)),
    (Proof.leaf, (kinds.Input,)),
]
CHANCES = (1, 1, 10, 1)  # Few Skolem symbols have an argument.
CONTROL_EVERY = 10  # This often, the step must pass unchanged too: else rejections show nothing.


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    proofs = [Proof(path, draw) for path in untranslated_proofs(arguments.folder)]
    outcomes: Counter[tuple[str, str]] = Counter()
    while outcomes.total() < arguments.count:
        proof, [(mutate, targets)] = draw.choice(proofs), draw.choices(MUTATIONS, CHANCES)
        candidates = [step for step in proof.steps if isinstance(step.reason, targets)]
        if not candidates:
            continue
        step = draw.choice(candidates)
        changed = mutate(proof, step)
        if changed is None or (changed.formula, changed.reason) == (step.formula, step.reason):
            continue
        if outcomes.total() % CONTROL_EVERY == 0 and not proof.accepts(step, step):
            sys.exit(f"the unchanged step {step.name} is rejected")
        outcome = "rejected"
        if proof.accepts(step, changed):
            outcome = "accepted, and E confirms" if proof.confirmed_by_e(changed) else "UNCONFIRMED"
        if outcome == "UNCONFIRMED":
            print(print_proof(proof.bank, [*kinds.parents(changed), changed], proof.typed)[0])
        outcomes[mutate.__name__, outcome] += 1
    print(f"{outcomes.total()} mutations of {len(proofs)} proofs")
    for (mutation, outcome), count in sorted(outcomes.items()):
        print(f"{mutation.replace('_', ' ')}: {count} {outcome}")
    return 1 if any(outcome == "UNCONFIRMED" for _, outcome in outcomes) else 0


if __name__ == "__main__":
    sys.exit(main())
