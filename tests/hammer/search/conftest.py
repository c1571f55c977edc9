import pytest

from hammer.reading import read_text

# Łukasiewicz's axioms for implication, short of Peirce's law, and with no finite model.
ENDLESS = """
fof(detach, axiom, ![X,Y]: ((t(i(X,Y)) & t(X)) => t(Y))).
fof(weaken, axiom, ![X,Y]: t(i(X,i(Y,X))) & ![X,Y,Z,W]: (i(X,Y) = i(Z,W) => (X = Z & Y = W))).
fof(share, axiom, ![X,Y,Z]: t(i(i(X,i(Y,Z)),i(i(X,Y),i(X,Z))))).
fof(goal, conjecture, t(i(i(i(a,b),a),a))).
"""
GROUP = """
fof(unit, axiom, ![X]: m(e,X) = X).
fof(associative, axiom, ![X,Y,Z]: m(m(X,Y),Z) = m(X,m(Y,Z))).
fof(square, axiom, ![X]: m(X,X) = e).
fof(goal, conjecture, m(a,b) = m(b,a)).
"""


@pytest.fixture
def endless():
    return read_text(ENDLESS)


@pytest.fixture
def group():
    return read_text(GROUP)
