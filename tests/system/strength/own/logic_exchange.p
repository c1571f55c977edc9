% The two axioms of minimal logic let assumptions change places.
fof(detachment, axiom, ![X,Y]: ((holds(implies(X,Y)) & holds(X)) => holds(Y))).
fof(weakening, axiom, ![X,Y]: holds(implies(X,implies(Y,X)))).
fof(distribution, axiom, ![X,Y,Z]: holds(implies(implies(X,implies(Y,Z)),implies(implies(X,Y),implies(X,Z))))).
fof(goal, conjecture, ![X,Y,Z]: holds(implies(implies(X,implies(Y,Z)),implies(Y,implies(X,Z))))).
