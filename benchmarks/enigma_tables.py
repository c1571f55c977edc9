"""Tables 1 to 4 of "Hammering Mizar by Learning Clause Guidance", at a scale of your choice.

    python benchmarks/enigma_tables.py PROBLEMS --out DIR [--sample N] [--work N] [--jobs N]

Limits are counted in work, so only the CPU times depend on the machine. DIR holds ordinary runs of
`hammer train`, and the same command resumes them. The tables go to standard output.
"""

import argparse
import contextlib
import shlex
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from guidance import mean_paces

from hammer.cli.arguments import positive_int
from hammer.cli.main import main as hammer
from hammer.guidance.bundle import load_bundle
from hammer.runs.open_pool import open_pool
from hammer.runs.pool import Failure
from hammer.runs.problems import find_problems
from hammer.search.prove import prove
from hammer.search.request import Request
from hammer.strategies.catalog import load_strategy
from hammer.strategies.strategy_file import strategy_text
from hammer.training.report import markdown_table, stages
from hammer.training.run import History
from hammer.training.sources import Holdout

S = "mzr02"
DEPTHS = (9, 12, 16)
HOLDOUT = Holdout(0.3)
LONGER = 4  # Table 2's limit, over the others'.
PATIENCE_SECONDS = 3600
PACED_PROBLEMS = 30
SIGNS = {"solo": "⊙", "coop": "⊕"}


class Experiment:
    """Models count from 0, as in the paper: M0 learns from the proofs of S alone."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self.first = self._train("first", "--loops 3")
        self.deep = {
            depth: self._train(
                f"depth{depth}", f"--loops 1 --guidance solo coop --set depth={depth}", self.first
            )
            for depth in DEPTHS
        }
        self.later = self._train("later", "--loops 3 --guidance coop", self.first, self.deep[9])
        self.constant = self._train("constant", f"--loops 0 --guidance none --strategy {S}-const")
        self.blind = self._train("blind", "--loops 1 --guidance coop --set trees=0")
        self.paper = self._train(
            "paper", f"--loops 1 --guidance none coop --preset paper --strategy {self._paper_s()}"
        )
        self.by_s = proved(self.first, 0, "none")
        tried = {attempt.file for attempt in self.first.attempts.values()}
        self.files = {p.name: p for p in find_problems([arguments.problems]) if p.name in tried}
        self.unseen = {name for name in self.files if name in HOLDOUT}

    def _paper_s(self) -> str:
        """S with the paper's use of a model, which is the options' default."""
        strategy, file = load_strategy(S), self._arguments.out / "paper.toml"
        options = {k: v for k, v in strategy.options.items() if not k.startswith("model_")}
        file.write_text(strategy_text(replace(strategy, options=options)), encoding="utf-8")
        return shlex.quote(str(file))

    def _train(self, name: str, flags: str, *lenders: History) -> History:
        given, folder = self._arguments, self._arguments.out / name
        words = ["train", given.problems, "--out", folder, "--strategy", S, "--jobs", given.jobs]
        words += ["--sample", given.sample, "--holdout", HOLDOUT.share, "--work-limit", given.work]
        words += ["--time-limit", PATIENCE_SECONDS, *shlex.split(flags)]
        words += [f"--also={lender.folder}" for lender in lenders]
        with contextlib.redirect_stdout(sys.stderr):
            if status := hammer(list(map(str, words))):
                sys.exit(status)
        return History.read(folder)

    def against_s(self, searches: Mapping[str, set[str]]) -> str:
        sides = {"Trained on": self.files.keys() - self.unseen, "Unseen": self.unseen}
        header = [
            cell for name, side in sides.items() for cell in (f"{name}, of {len(side)}", "S%", "S±")
        ]
        rows = []
        for name, solved in {"S": self.by_s, **searches}.items():
            row: list[object] = [name]
            for side in sides.values():
                ours, base = solved & side, self.by_s & side
                change = f"+{len(ours - base)} -{len(base - ours)}"
                row += len(ours), f"{len(ours) / max(len(base), 1) - 1:+.1%}", change
            rows.append(row)
        return markdown_table(["Search", *header], rows)

    def loops_and_depths(self) -> str:
        models = {f"M{loop - 1}": (self.first, loop) for loop in (1, 2, 3)}
        models |= {f"M3, depth {depth}": (run, 1) for depth, run in self.deep.items()}
        return self.against_s(
            {
                "Control: constant priorities": proved(self.constant, 0, "none"),
                "Control: S⊕ one score for all": proved(self.blind, 1, "coop"),
                "S⊕M0, all as in the paper": proved(self.paper, 1, "coop"),
            }
            | {
                f"S{sign}{name}": proved(run, loop, mode)
                for name, (run, loop) in models.items()
                for mode, sign in SIGNS.items()
            }
        )

    def longer_limits(self) -> str:
        unguided = {
            "S": self._longer(S, None, self.by_s),
            "Constant priorities": self._longer(
                f"{S}-const", None, proved(self.constant, 0, "none")
            ),
            "The schedule `unguided`": self._longer("unguided", None, set()),
        }
        guided = {
            f"S⊕M3, depth {depth}": self._longer(S, run.model_folder(1), proved(run, 1, "coop"))
            for depth, run in self.deep.items()
        }
        easy = set().union(*unguided.values())
        rows = [(name, len(each), len(each - easy)) for name, each in (unguided | guided).items()]
        return markdown_table(("Search", f"Unseen, of {len(self.unseen)}", "Hard"), rows)

    def _longer(self, strategy: str, model: Path | None, known: set[str]) -> set[str]:
        """A search repeats exactly, so what it proved under the short limit need not run again."""
        request = Request(
            PATIENCE_SECONDS,
            work_limit=LONGER * self._arguments.work,
            strategy=strategy,
            model=str(model.absolute()) if model else None,
        )
        jobs = [(self.files[name], request) for name in sorted(self.unseen - known)]
        solved = known & self.unseen
        with open_pool(self._arguments.jobs) as pool:
            for (path, _), answer in pool.run(_proves, jobs):
                if isinstance(answer, Failure):
                    sys.exit(f"{path}: {answer.message}")
                if answer:
                    solved.add(path.name)
        return solved

    def costs(self) -> str:
        hard = [self.files[name] for name in sorted(self.unseen - self.by_s)][:PACED_PROBLEMS]
        bundles = [load_bundle(run.folder) for run in self.deep.values()]
        _, paces = mean_paces(hard, load_strategy(S), [None, *bundles], self._arguments.work)
        rows: list[list[object]] = [["No model", "", "", "", "", "", f"{paces[0].rate:,.0f}"]]
        for (depth, run), pace in zip(self.deep.items(), paces[1:], strict=True):
            fit = run.fits[1]["figures"]
            quality = [f"{fit['error']:.3f}", f"{fit['auc']:.4f}"]
            cost = [f"{fit['seconds']:.0f} s", f"{fit['bytes'] / 1e6:.2f}", f"{pace.rate:,.0f}"]
            rows.append([depth, f"{fit['examples']:,}", *quality, *cost])
        header = ["Depth", "Examples", "Training error", "Unseen AUC", "CPU time", "Size, MB"]
        return markdown_table([*header, "Generated/s"], rows)

    def more_loops(self) -> str:
        chain = [(self.first, 1), (self.first, 2), (self.first, 3), (self.deep[9], 1)]
        chain += [(self.later, loop) for loop in (1, 2, 3)]
        return self.against_s({f"S⊕M{n}": proved(*link, "coop") for n, link in enumerate(chain)})


def proved(run: History, loop: int, mode: str) -> set[str]:
    (attempts,) = (each for stage, each in stages(run).items() if stage[1:] == (loop, mode))
    return {attempt.file for attempt in attempts if attempt.proved}


def _proves(job: tuple[Path, Request]) -> bool:
    return prove(*job).proved


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("problems", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--sample", type=positive_int, default=400, help="(default: 400)")
    parser.add_argument("--work", type=positive_int, default=30_000, help="(default: 30000)")
    parser.add_argument("--jobs", type=positive_int, default=1, help="(default: 1)")
    experiment = Experiment(parser.parse_args())
    print(f"## Table 1: loops and depths\n\n{experiment.loops_and_depths()}\n", flush=True)
    print(f"## Table 2: {LONGER} times the limit\n\n{experiment.longer_limits()}\n", flush=True)
    print(f"## Table 3: the cost of depth\n\n{experiment.costs()}\n", flush=True)
    print(f"## Table 4: more loops\n\n{experiment.more_loops()}")


if __name__ == "__main__":
    main()
