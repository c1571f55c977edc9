"""Has E read each proof that collect_proofs.py saved."""

import argparse
import subprocess
import sys
from pathlib import Path

from collect_proofs import untranslated_proofs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    proofs = untranslated_proofs(parser.parse_args().folder)
    read = 0
    for proof in proofs:
        # As for the problems themselves, E must be told that numerals are plain constants.
        command = ["eprover", "--tstp-format", "--free-numbers", "--prune", str(proof)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode == 0:
            read += 1
        else:
            print(f"{proof}: {run.stderr.strip()}")
    print(f"E read {read} of {len(proofs)} proofs")
    return 0 if read == len(proofs) else 1


if __name__ == "__main__":
    sys.exit(main())
