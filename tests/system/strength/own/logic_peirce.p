% Peirce's law follows from Lukasiewicz's three axioms.
fof(detachment, axiom, ![X,Y]: ((holds(implies(X,Y)) & holds(X)) => holds(Y))).
fof(syllogism, axiom, ![X,Y,Z]: holds(implies(implies(X,Y),implies(implies(Y,Z),implies(X,Z))))).
fof(clavius, axiom, ![X]: holds(implies(implies(not(X),X),X))).
fof(explosion, axiom, ![X,Y]: holds(implies(X,implies(not(X),Y)))).
fof(goal, conjecture, ![X,Y]: holds(implies(implies(implies(X,Y),X),X))).
