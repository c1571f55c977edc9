"""A `Result` as the fields of a `ProveResponse`.

`hammer prove --json` prints them and the server sends them, so the two cannot differ. This module
imports neither grpc nor protobuf.
"""

import re
from typing import Any

from hammer.base.result import Result


def status_name(szs: str) -> str:
    """Returns the contract's name of an SZS value, such as STATUS_GAVE_UP for GaveUp."""
    return "STATUS" + re.sub("[A-Z]", r"_\g<0>", szs).upper()


def response_fields(result: Result) -> dict[str, Any]:
    """Returns protobuf's JSON form, with every field present under its name in the .proto."""
    statistics = result.statistics
    return {
        "status": status_name(result.status),
        "proof": result.proof,
        "steps": [{**vars(step), "parents": list(step.parents)} for step in result.steps],
        "used_premises": list(result.used_premises),
        "statistics": {
            **vars(statistics),
            "generated": clamped(statistics.generated),
            "processed": clamped(statistics.processed),
            # That form writes 64-bit numbers as strings.
            "work": str(statistics.work),
            "memory": str(statistics.memory),
        },
        "strategy": result.strategy,
        "model": result.model,
        "warnings": list(result.warnings),
        "answers": list(result.answers),
        "checked": result.checked,
        "interpretation": result.interpretation,
        "interpretation_listing": result.interpretation_listing,
        "failed_conjecture": result.failed_conjecture,
        "reason": result.reason,
        "remembered": result.remembered,
    }


def clamped(count: int) -> int:
    """Limits a count to what a 32-bit field can hold."""
    return min(count, 2**32 - 1)
