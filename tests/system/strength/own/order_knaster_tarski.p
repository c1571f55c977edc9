% A monotone map has a fixed point if the points that it lowers have a greatest lower bound.
fof(transitive, axiom, ![X,Y,Z]: ((below(X,Y) & below(Y,Z)) => below(X,Z))).
fof(antisymmetric, axiom, ![X,Y]: ((below(X,Y) & below(Y,X)) => X = Y)).
fof(monotone, axiom, ![X,Y]: (below(X,Y) => below(f(X),f(Y)))).
fof(lower_bound, axiom, ![B]: (bound(B) <=> ![X]: (below(f(X),X) => below(B,X)))).
fof(infimum, axiom, ?[M]: (bound(M) & ![B]: (bound(B) => below(B,M)))).
fof(goal, conjecture, ?[X]: f(X) = X).
