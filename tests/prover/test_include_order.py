"""Includes run one way: a folder of prover/ includes only itself and those before it."""

import re

import pytest

ORDER = (
    *("base", "cnf", "typed", "formulas", "trees", "premises", "clausify", "translate"),
    *("terms", "ordering", "arithmetic", "indexes", "guidance", "watchlists", "rules", "passive"),
    *("splitting", "saturation", "elaborate", "finite", "bindings"),
)
SEARCH = set(ORDER[ORDER.index("terms") : ORDER.index("elaborate")])
BEFORE_CLAUSES = {"formulas", "typed", "premises", "clausify", "translate"}


@pytest.fixture(scope="module")
def includes(checkout):
    """Each file's folder, its name, and a header that it includes."""
    found = [
        (path.parent.name, path.name, header)
        for path in (checkout / "prover").rglob("*.[ch]pp")
        for header in re.findall(r'^#include ["<](.+)[">]', path.read_text("utf-8"), re.MULTILINE)
    ]
    assert len(found) > 100
    return found


def folder_of(header):
    return header.split("/")[1] if header.startswith("prover/") else None


def test_no_folder_includes_a_later_one(includes):
    assert not [
        (folder, name, header)
        for folder, name, header in includes
        if folder_of(header) not in (None, *ORDER[: ORDER.index(folder) + 1])
    ]


def test_of_the_search_only_watchlists_see_formulas(includes):
    users = {folder for folder, _, header in includes if folder_of(header) in BEFORE_CLAUSES}
    assert users & SEARCH == {"watchlists"}


def test_the_search_sees_guidance_only_through_its_interface(includes):
    seen = {
        header
        for folder, _, header in includes
        if folder in SEARCH - {"guidance"} and folder_of(header) in {"guidance", "watchlists"}
        if folder_of(header) != folder
    }
    assert seen == {"prover/guidance/interface.hpp"}


def test_only_the_bindings_know_python(includes):
    assert {folder for folder, _, header in includes if "nanobind" in header} == {"bindings"}
