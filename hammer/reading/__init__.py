"""TPTP text to a native `Problem`."""

from hammer.reading.cache import FormulaCache
from hammer.reading.flattening import self_contained
from hammer.reading.includes import Includes
from hammer.reading.names import quote, quote_file, spell, unquote
from hammer.reading.problems import Problem, read_file, read_text, restrict

__all__ = [
    "FormulaCache",
    "Includes",
    "Problem",
    "quote",
    "quote_file",
    "read_file",
    "read_text",
    "restrict",
    "self_contained",
    "spell",
    "unquote",
]
