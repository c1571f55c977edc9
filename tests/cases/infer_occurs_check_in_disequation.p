% Expect: Satisfiable
% A variable that occurs on both sides of a disequation cannot be eliminated.
cnf(no_fixed_point,axiom,X != next(X)).
