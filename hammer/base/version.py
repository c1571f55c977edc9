"""The version of the installed package, which pyproject.toml sets."""

from importlib import metadata

VERSION = metadata.version("enigma-hammer")
