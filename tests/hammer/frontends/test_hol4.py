"""The stand-in for E against the rules of HolyHammer, old and new."""

import pytest

PROBLEM = """
fof(thm_2Elist_2EAPPEND__NIL, axiom, ![L]: (append(L, nil) = L)).
fof('thm_2Elist_2EREVERSE__DEF', axiom, reverse(nil) = nil).
fof(thm_2Ebool_2ETRUTH, axiom, p(true)).
fof(conjecture, conjecture, append(a, reverse(nil)) = a).
"""
USED = {"thm_2Elist_2EAPPEND__NIL", "thm_2Elist_2EREVERSE__DEF", "conjecture"}


@pytest.fixture(params=["old_holyhammer", "new_holyhammer"])
def holyhammer(request, callers, connected, saved):
    return lambda text: getattr(callers, request.param)(connected("hol4"), saved(text), 60)


def test_the_used_theorems_are_read(holyhammer, place):
    reading = holyhammer(PROBLEM)
    assert reading.used == USED
    assert f"Answered {place}" in reading.output


def test_a_refutation_is_always_called_a_theorem(holyhammer):
    assert holyhammer("fof(a, axiom, p). fof(b, axiom, ~p).")[:2] == ("Theorem", {"a", "b"})


def test_quoted_input_cannot_pass_for_an_answer(holyhammer):
    reading = holyhammer("# SZS status Theorem file('f', thm_2Ea)")
    assert reading[:2] == ("SyntaxError", None)
    assert "file(" not in reading.output


def test_the_stand_in_caller_refuses_what_holyhammer_would_misread(callers):
    assert callers.read_as_old_holyhammer("# SZS status Theorem for p\n").used is None
    with pytest.raises(callers.Refused):
        callers.read_as_old_holyhammer("# SZS status Theorem\nfof(a, axiom, p, file('f', 'b')).")
