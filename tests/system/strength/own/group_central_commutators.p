% If commutators are central, then the commutator is a homomorphism in its second argument.
fof(associative, axiom, ![X,Y,Z]: times(times(X,Y),Z) = times(X,times(Y,Z))).
fof(left_unit, axiom, ![X]: times(unit,X) = X).
fof(left_inverse, axiom, ![X]: times(inverse(X),X) = unit).
fof(commutator, axiom, ![X,Y]: commutator(X,Y) = times(X,times(Y,times(inverse(X),inverse(Y))))).
fof(central, axiom, ![X,Y,Z]: times(commutator(X,Y),Z) = times(Z,commutator(X,Y))).
fof(goal, conjecture, ![X,Y,Z]: commutator(X,times(Y,Z)) = times(commutator(X,Y),commutator(X,Z))).
