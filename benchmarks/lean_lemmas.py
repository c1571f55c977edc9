"""Counts the lemmas of a file that `enigma_hammer` closes in real Lean, which must be on PATH.

    python benchmarks/lean_lemmas.py [FILE]

The default file is examples/Lemmas.lean. The run is short, so it keeps no journal.
"""

import argparse
import json
import os
import re
import subprocess
from pathlib import Path

from own_daemon import connected, own_daemon

LEMMAS = Path(__file__).resolve().parent.parent / "examples/Lemmas.lean"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=LEMMAS)
    file = parser.parse_args().file
    with own_daemon(workers=2) as parent:
        folder = connected("lean", parent)
        compiling = ["lean", "-o", "EnigmaHammer.olean", "EnigmaHammer.lean"]
        subprocess.run(compiling, cwd=folder, check=True)
        ran = subprocess.run(
            ["lean", "--json", "-DElab.async=false", file],
            env=os.environ | {"LEAN_PATH": str(folder)},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
    messages = [json.loads(line) for line in ran.stdout.splitlines()]
    lines = file.read_text(encoding="utf-8").splitlines()
    starts = [number for number, line in enumerate(lines, 1) if re.match(r"theorem ", line)]
    closed = 0
    for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=True):
        own = [each for each in messages if start <= each["pos"]["line"] < end]
        texts = [" ".join(each["data"].split()) for each in own]
        failed = any(each["severity"] == "error" for each in own)
        closed += not failed and any(text.startswith("Try this") for text in texts)
        print(f"{lines[start - 1].split()[1]}: {'FAILED: ' * failed}{' '.join(texts)}")
    print(f"closed: {closed} of {len(starts)}")


if __name__ == "__main__":
    main()
