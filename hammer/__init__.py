"""A proof service for interactive theorem provers.

    >>> import hammer
    >>> hammer.prove("fof(goal, conjecture, p | ~p).").status
    <Status.THEOREM: 'Theorem'>

Only the names in `__all__` are public. Each is imported on first use, so that the command line
and the front-ends' connectors load no more than they need.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hammer.api import check, prove
    from hammer.base.result import Progress, ProofStep, Result, Statistics, Status
    from hammer.errors import (
        HammerError,
        InappropriateError,
        InputError,
        ServiceError,
        TptpSyntaxError,
    )
    from hammer.proofs.verify import Verdict
    from hammer.service.client.clients import AsyncClient, Client

__all__ = [
    "AsyncClient",
    "Client",
    "HammerError",
    "InappropriateError",
    "InputError",
    "Progress",
    "ProofStep",
    "Result",
    "ServiceError",
    "Statistics",
    "Status",
    "TptpSyntaxError",
    "Verdict",
    "check",
    "prove",
]

_HOMES = {
    "api": ("check", "prove"),
    "errors": (
        "HammerError",
        "InappropriateError",
        "InputError",
        "ServiceError",
        "TptpSyntaxError",
    ),
    "proofs.verify": ("Verdict",),
    "base.result": ("Progress", "ProofStep", "Result", "Statistics", "Status"),
    "service.client.clients": ("AsyncClient", "Client"),
}

if not TYPE_CHECKING:  # A type checker should still reject other names.

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"hammer.{module}"), name)
        raise AttributeError(f"module 'hammer' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
