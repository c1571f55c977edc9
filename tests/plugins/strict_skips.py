"""With `--strict-skips`, a skipped test fails unless tests/allowed_skips.toml has its reason.

A test that skips guards nothing, so CI must notice when a program or a package goes missing.
"""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

ALLOWED = Path(__file__).parents[1] / "allowed_skips.toml"


def pytest_addoption(parser):
    parser.addoption("--strict-skips", action="store_true", help=__doc__.splitlines()[0])


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return judge((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return judge((yield), collector.config)


def judge(report, config):
    if report.skipped and config.getoption("strict_skips"):
        # An expected failure guards no more than a skip does.
        expected_failure = vars(report).pop("wasxfail", None)
        reason = report.longrepr[2] if expected_failure is None else expected_failure
        reason = reason.removeprefix("Skipped: ")
        patterns = tomllib.loads(ALLOWED.read_text(encoding="utf-8"))
        if not any(fnmatchcase(reason, pattern) for pattern in patterns):
            report.outcome = "failed"
            report.longrepr = f"skipped for a reason that {ALLOWED.name} does not allow: {reason}"
    return report
