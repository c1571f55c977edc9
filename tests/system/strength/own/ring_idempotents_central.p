% In a ring with no nilpotent element, every idempotent is central.
fof(plus_associative, axiom, ![X,Y,Z]: plus(plus(X,Y),Z) = plus(X,plus(Y,Z))).
fof(plus_commutative, axiom, ![X,Y]: plus(X,Y) = plus(Y,X)).
fof(zero, axiom, ![X]: plus(zero,X) = X).
fof(minus, axiom, ![X]: plus(minus(X),X) = zero).
fof(times_associative, axiom, ![X,Y,Z]: times(times(X,Y),Z) = times(X,times(Y,Z))).
fof(left_distributive, axiom, ![X,Y,Z]: times(X,plus(Y,Z)) = plus(times(X,Y),times(X,Z))).
fof(right_distributive, axiom, ![X,Y,Z]: times(plus(X,Y),Z) = plus(times(X,Z),times(Y,Z))).
fof(reduced, axiom, ![X]: (times(X,X) = zero => X = zero)).
fof(goal, conjecture, ![E,X]: (times(E,E) = E => times(E,X) = times(X,E))).
