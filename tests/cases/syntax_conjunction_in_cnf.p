% Expect: SyntaxError
% A clause holds only disjunctions.
cnf(both,axiom,p & ~ p).
