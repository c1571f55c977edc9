import subprocess
import sys

CASES = (
    *("quote_names_survive_in_proof", "poly_type_class_chain", "fool_why3_forms", "ho_induction"),
    *("arith_int_sort_is_infinite", "model_small_algebra"),
)
SCRIPT = """
import sys
from pathlib import Path
from hammer.service.workers import fork_server
from hammer.proofs.verify import verify
from hammer.reading import read_text
from hammer.search.request import Request

texts = [Path(name).read_text() for name in sys.argv[1:]]
fork_server._warm_up()
assert "grpc" not in sys.modules
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
for problem in map(read_text, texts):
    result = fork_server.prove(problem, Request(60))
    assert verify(problem, result.proof or result.interpretation).valid
lasting = {name for name in opened if Path(name).is_file()}  # Temporary ones have gone.
print(*(name for name in lasting if not name.startswith("/proc/")), end="")
"""


def test_a_new_worker_reads_no_file_to_prove_and_check_in_any_logic(checkout):
    """Or each process that is forked for one request would load those modules and models anew."""
    problems = [checkout / f"tests/cases/{name}.p" for name in CASES]
    ran = subprocess.run([sys.executable, "-c", SCRIPT, *problems], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, ""), ran.stderr
