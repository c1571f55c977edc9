"""Sledgehammer gets a prover of its own, `hammer`, from a theory that asks for TF0 alone.

The theory borrows Vampire's command line and output rules from the running Isabelle, so it repeats
little of a record that varies by release. Sledgehammer silently stops at a step that it cannot
parse, and needs only the used facts: we print those, and one step from all of them to `$false`.
"""

import shlex
import shutil
from pathlib import Path

from hammer.base.result import Result
from hammer.frontends.calls import Dialect
from hammer.frontends.connection import STAMP, TRIAL_SECONDS, Connection, Trial, launcher
from hammer.frontends.inputs import used_inputs
from hammer.reading.names import spell

_PROGRAM = "hammer-isabelle"
# No path is written into Isabelle's files: a component knows its own folder.
_SETTINGS = f'# {STAMP}\nENIGMA_HAMMER_HOME="$COMPONENT"\n'
_THEORY = rf"""(* {STAMP} *)

theory Hammer
  imports Main
begin

setup \<open>fn thy =>
  let
    val vampire = Sledgehammer_ATP_Systems.get_atp thy "vampire" ()
    val tf0 = ATP_Problem.TFF (ATP_Problem.Monomorphic, ATP_Problem.Without_FOOL)
    fun slice facts lambdas =
      ((2, false, false, facts, "mesh"), (tf0, "mono_native", lambdas, false, ""))
    val config : Sledgehammer_ATP_Systems.atp_config =
      {{exec = (["ENIGMA_HAMMER_HOME"], ["{_PROGRAM}"]),
       arguments = #arguments vampire,
       proof_delims = #proof_delims vampire,
       known_failures = #known_failures vampire,
       prem_role = ATP_Problem.Hypothesis,
       generate_isabelle_info = false,
       good_slices =
         K [slice 512 "lifting", slice 128 "combs", slice 1024 "combs", slice 32 "lifting"],
       good_max_mono_iters = #good_max_mono_iters vampire,
       good_max_new_mono_instances = #good_max_new_mono_instances vampire}}
  in
    Sledgehammer_ATP_Systems.add_atp ("hammer", fn () => config) thy
  end
\<close>

end
"""


def _refutation(result: Result, file: Path) -> list[str]:
    inputs = used_inputs(result)
    parents = ",".join(spell(used.name) for used in inputs)
    return [
        "% SZS output start Proof",
        *(
            f"{language}({spell(name)}, {role}, {formula}, file(problem, {spell(name)}))."
            for language, name, role, formula in inputs
        ),
        f"fof(refutation, plain, $false, inference(checked_refutation, [], [{parents}])).",
        "% SZS output end Proof",
    ]


# The value of --input_file is not ignored: it is the file.
DIALECT = Dialect(
    "isabelle",
    "%",
    "-t",
    0.3,
    _refutation,
    ignored=(
        "--input_syntax",
        "--proof",
        "--output_axiom_names",
        "--mode",
        "--schedule",
        "--proof_extra",
        "--forced_options",
    ),
)


def connect(folder: Path) -> Connection:
    command = [str(folder / _PROGRAM), "-t", str(TRIAL_SECONDS), "--input_file"]
    return Connection(
        files={
            folder / _PROGRAM: launcher(DIALECT.name),
            folder / "Hammer.thy": _THEORY,
            folder / "etc" / "settings": _SETTINGS,
        },
        next_step="Register the folder, and restart Isabelle:\n"
        f"  isabelle components -u {shlex.quote(str(folder))}\n"
        'Then import "$ENIGMA_HAMMER_HOME/Hammer", and call `sledgehammer [provers = hammer]`.',
        trials=[Trial(_PROGRAM, command, "% SZS output end Proof")],
        missing=[] if shutil.which("isabelle") else ["isabelle is not on PATH"],
    )
