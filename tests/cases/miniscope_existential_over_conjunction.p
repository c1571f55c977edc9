% Expect: CounterSatisfiable
% Two existential facts need not share a witness.
fof(known,axiom,? [X] : cheap(X) & ? [X] : good(X)).
fof(goal,conjecture,? [X] : (cheap(X) & good(X))).
