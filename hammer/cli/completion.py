"""`hammer --completion SHELL`: a script that completes commands, flags and file names.

The script holds all that it offers, so pressing Tab starts no Python.
"""

import argparse
from pathlib import Path

import shtab

_FILE_WORDS = {"FILE", "PATH", "PROOF", "ANSWER"}


def completion_script(parser: argparse.ArgumentParser, shell: str) -> str:
    _mark_paths(parser)
    return shtab.complete(parser, shell)


def _mark_paths(parser: argparse.ArgumentParser) -> None:
    for action in parser._actions:
        words = set(str(action.metavar).split("|"))
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                _mark_paths(command)
        elif "DIR" in words:
            vars(action)["complete"] = shtab.DIRECTORY
        elif action.type is Path or words & _FILE_WORDS:
            vars(action)["complete"] = shtab.FILE
