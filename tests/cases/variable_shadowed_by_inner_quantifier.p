% Expect: CounterSatisfiable
% An inner quantifier that reuses a name binds a new variable, which the outer one does not reach.
fof(known,axiom,! [X] : (cat(X) => ? [X] : purrs(X))).
fof(tom,axiom,cat(tom)).
fof(goal,conjecture,purrs(tom)).
