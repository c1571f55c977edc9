% In a group where every cube is the unit, each element commutes with its commutators.
fof(associative, axiom, ![X,Y,Z]: times(times(X,Y),Z) = times(X,times(Y,Z))).
fof(left_unit, axiom, ![X]: times(unit,X) = X).
fof(left_inverse, axiom, ![X]: times(inverse(X),X) = unit).
fof(commutator, axiom, ![X,Y]: commutator(X,Y) = times(X,times(Y,times(inverse(X),inverse(Y))))).
fof(cube, axiom, ![X]: times(X,times(X,X)) = unit).
fof(goal, conjecture, ![X,Y]: commutator(commutator(X,Y),Y) = unit).
