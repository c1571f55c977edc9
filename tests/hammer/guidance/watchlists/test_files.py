"""Hint files as people write them, and the bytes that bundles keep."""

import contextlib
import math

import pytest

from hammer import _prover
from hammer.errors import InputError
from hammer.guidance.watchlists.files import read_hints


@pytest.fixture
def read(tmp_path):
    def from_content(content):
        path = tmp_path / "hints.p"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_hints([path], _prover.Control(math.inf))

    return from_content


def test_clauses_may_be_written_in_any_language(read):
    hints = read(
        """
        cnf(a, axiom, ~p(X) | X = a).
        fof(same, axiom, ![X]: (p(X) => a = X)).
        fof(rule, lemma, ![X]: ((p(X) & q) => r(X))).
        tff(s, type, s: $tType). tff(t, type, t: s > $o).
        tff(typed, axiom, ![Y: s]: t(Y)).
        """
    )
    assert (hints.names(), hints.sizes()) == (["hints"], [3])


def test_the_role_and_the_comments_of_e_are_read(read):
    hints = read("# Watchlist\ncnf(i_0_1, watchlist, p(a, watchlist, b)).\n")
    assert hints.to_bytes() == read("cnf(h, axiom, p(a, watchlist, b)).").to_bytes()


def test_the_way_that_a_file_was_saved_makes_no_difference(read):
    saved = "\ufeff% Jakubův\r\ncnf(a, axiom, p).\r\ncnf(b, axiom, q).".encode()
    assert read(saved).to_bytes() == read("cnf(a, axiom, p).\ncnf(b, axiom, q).\n").to_bytes()


def test_a_proof_gives_its_clauses_without_their_split_assertions(read):
    hints = read(
        """
        fof(input, axiom, p <=> q).
        cnf(a, plain, p | ~split1, inference(clausify, [status(thm)], [input])).
        cnf(b, plain, p | ~split2).
        cnf(c, plain, split1 | split2).
        cnf(d, plain, $false).
        """
    )
    assert hints.sizes() == [1]


@pytest.mark.parametrize(
    "second", ["cnf(b, axiom, p(X).", "fof(b, axiom, p(a) & q).", "cnf(b, hunch, q)."]
)
def test_a_bad_hint_is_an_input_error_with_its_line(read, second):
    with pytest.raises(InputError, match=r"hints\.p:2:"):
        read(f"cnf(a, axiom, p(a)).\n{second}\n")


def test_no_hints_at_all_is_an_input_error(read, tmp_path):
    control = _prover.Control(math.inf)
    with pytest.raises(InputError, match="no hint files"):
        read_hints([tmp_path], control)
    with pytest.raises(InputError, match="cannot read"):
        read_hints([tmp_path / "absent"], control)
    with pytest.raises(InputError, match="no clauses"):
        read("% SZS status Timeout for a\n")


def test_a_folder_gives_a_list_for_each_file(tmp_path):
    for name in ("b.p", "a.proof", ".hidden"):
        (tmp_path / name).write_text("cnf(a, axiom, p).")
    assert read_hints([tmp_path], _prover.Control(math.inf)).names() == ["a", "b"]


def test_a_very_deep_hint_is_read_and_indexed(read):
    hints = read(f"cnf(a, axiom, p({'f(' * 50_000}a{')' * 50_000})).")
    _prover.Watchlists(_prover.Hints(hints.to_bytes()), [0], _prover.Control(math.inf))
    assert hints.sizes() == [1]


def test_indexing_stops_when_the_time_is_up(hints):
    with pytest.raises(_prover.Interrupted):
        _prover.Watchlists(hints(["p"]), [0], _prover.Control(0))


def test_bytes_give_the_same_hints_back(hints):
    stored = hints(["p(X) | f(X) != a", "q"], ["q"])
    again = _prover.Hints(stored.to_bytes())
    assert (again.names(), again.sizes()) == (["list0", "list1"], [2, 1])
    assert again.to_bytes() == stored.to_bytes()


def test_the_first_format_is_still_read(watched_search):
    stored = bytes.fromhex(
        "68616d6d65722068696e74730a0102000200d5decaf0daccb9"
        "821501000201000001000101010101016101000000"
    )
    search = watched_search(["p(X)"], _prover.Hints(stored))
    assert search.watch_progress() == [(1, 1)]


def test_damaged_bytes_are_refused_or_harmless(hints, watched_search):
    data = hints(["p(X) | f(X) != a", "q"], ["q"]).to_bytes()
    for size in range(len(data)):
        with pytest.raises(ValueError, match="the hints"):
            _prover.Hints(data[:size])
    for place in range(len(data)):
        for byte in (0, 1, 3, 0xFF):
            with contextlib.suppress(ValueError):
                damaged = _prover.Hints(data[:place] + bytes([byte]) + data[place + 1 :])
                watched_search(["p(X) | f(X) != a", "q"], damaged)
