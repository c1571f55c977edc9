% Higman and Neumann's one axiom for division makes the product associative.
fof(single, axiom, ![X,Y,Z]: over(X,over(over(over(over(X,X),Y),Z),over(over(over(X,X),X),Z))) = Y).
fof(product, axiom, ![X,Y]: times(X,Y) = over(X,over(over(Y,Y),Y))).
fof(goal, conjecture, ![X,Y,Z]: times(times(X,Y),Z) = times(X,times(Y,Z))).
