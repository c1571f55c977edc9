"""What a worker remembers of the premises that its clients send again and again."""

from hammer import _prover
from hammer.checker.reader.statements import Text

_DEFAULT_CAPACITY = 64 << 20
_LONGEST_TEXT = 1 << 16  # A longer text is a whole problem, which is seldom sent twice.
_TEXT_OVERHEAD = 600  # Bytes of the objects that stand for a text and its statement.


class FormulaCache(_prover.FormulaCache):
    """The engine's parsed formulas, and the checker's split texts. Threads may share it.

    The capacity is in bytes, for the formulas. The texts take up to a quarter as much again.
    """

    def __init__(self, capacity: int = _DEFAULT_CAPACITY) -> None:
        super().__init__(capacity)
        self._text_capacity = capacity // 4
        self._text_bytes = 0
        self._texts: dict[bytes, Text] = {}

    def text(self, data: bytes) -> Text:
        """For bytes that include no file. The checker splits each `Text` at most once."""
        if len(data) > _LONGEST_TEXT:
            return Text(data, {})
        text = self._texts.get(data)
        if text is None:
            if self._text_bytes > self._text_capacity:
                self._texts, self._text_bytes = {}, 0
            text = self._texts[data] = Text(data, {})
            self._text_bytes += len(data) + _TEXT_OVERHEAD
        return text
