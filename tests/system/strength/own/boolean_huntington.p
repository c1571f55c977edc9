% Huntington's three axioms for Boolean algebra make the join idempotent.
fof(join_commutative, axiom, ![X,Y]: join(X,Y) = join(Y,X)).
fof(join_associative, axiom, ![X,Y,Z]: join(join(X,Y),Z) = join(X,join(Y,Z))).
fof(huntington, axiom, ![X,Y]: join(not(join(not(X),Y)),not(join(not(X),not(Y)))) = X).
fof(goal, conjecture, ![X]: join(X,X) = X).
