% The symmetric difference of sets is associative.
fof(extensionality, axiom, ![A,B]: (![X]: (in(X,A) <=> in(X,B)) => A = B)).
fof(union, axiom, ![X,A,B]: (in(X,union(A,B)) <=> (in(X,A) | in(X,B)))).
fof(intersection, axiom, ![X,A,B]: (in(X,intersection(A,B)) <=> (in(X,A) & in(X,B)))).
fof(difference, axiom, ![X,A,B]: (in(X,difference(A,B)) <=> (in(X,A) & ~in(X,B)))).
fof(symmetric, axiom, ![A,B]: symmetric(A,B) = union(difference(A,B),difference(B,A))).
fof(goal, conjecture, ![A,B,C]: symmetric(symmetric(A,B),C) = symmetric(A,symmetric(B,C))).
