% Kuratowski's ordered pair determines both its parts.
fof(extensionality, axiom, ![A,B]: (![X]: (in(X,A) <=> in(X,B)) => A = B)).
fof(unordered, axiom, ![X,A,B]: (in(X,both(A,B)) <=> (X = A | X = B))).
fof(ordered, axiom, ![A,B]: pair(A,B) = both(both(A,A),both(A,B))).
fof(goal, conjecture, ![A,B,C,D]: (pair(A,B) = pair(C,D) => (A = C & B = D))).
