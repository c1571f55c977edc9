% A group is not the union of two proper subgroups.
fof(associative, axiom, ![X,Y,Z]: times(times(X,Y),Z) = times(X,times(Y,Z))).
fof(left_unit, axiom, ![X]: times(unit,X) = X).
fof(left_inverse, axiom, ![X]: times(inverse(X),X) = unit).
fof(subgroup, axiom, ![H]: (subgroup(H) <=> (in(unit,H) & ![X,Y]: ((in(X,H) & in(Y,H)) => in(times(X,inverse(Y)),H))))).
fof(goal, conjecture, ![H,K]: ((subgroup(H) & subgroup(K) & ![X]: (in(X,H) | in(X,K))) => (![X]: in(X,H) | ![X]: in(X,K)))).
