% The combinators B and W give every function a fixed point.
fof(b, axiom, ![X,Y,Z]: apply(apply(apply(b,X),Y),Z) = apply(X,apply(Y,Z))).
fof(w, axiom, ![X,Y]: apply(apply(w,X),Y) = apply(apply(X,Y),Y)).
fof(goal, conjecture, ![F]: ?[X]: X = apply(F,X)).
