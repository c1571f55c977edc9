% The power set of an intersection is the intersection of the power sets.
fof(extensionality, axiom, ![A,B]: (![X]: (in(X,A) <=> in(X,B)) => A = B)).
fof(union, axiom, ![X,A,B]: (in(X,union(A,B)) <=> (in(X,A) | in(X,B)))).
fof(intersection, axiom, ![X,A,B]: (in(X,intersection(A,B)) <=> (in(X,A) & in(X,B)))).
fof(difference, axiom, ![X,A,B]: (in(X,difference(A,B)) <=> (in(X,A) & ~in(X,B)))).
fof(subset, axiom, ![A,B]: (subset(A,B) <=> ![X]: (in(X,A) => in(X,B)))).
fof(power, axiom, ![X,A]: (in(X,power(A)) <=> subset(X,A))).
fof(goal, conjecture, ![A,B]: power(intersection(A,B)) = intersection(power(A),power(B))).
