% Expect: Satisfiable
% Literals linked by a chain of shared variables are one component.
cnf(linked,axiom,left(X) | joins(X,Y) | right(Y)).
cnf(a,axiom,~ left(a)).
cnf(b,axiom,~ right(b)).
cnf(c,axiom,~ joins(c,c)).
