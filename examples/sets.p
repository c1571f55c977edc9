% Half of the law that intersection distributes over union, from the definitions alone.
fof(union, definition, ![X, A, B]: (in(X, union(A, B)) <=> (in(X, A) | in(X, B)))).
fof(meet, definition, ![X, A, B]: (in(X, meet(A, B)) <=> (in(X, A) & in(X, B)))).
fof(subset, definition, ![A, B]: (subset(A, B) <=> ![X]: (in(X, A) => in(X, B)))).

fof(distributes, conjecture,
    ![A, B, C]: subset(meet(A, union(B, C)), union(meet(A, B), meet(A, C)))).
