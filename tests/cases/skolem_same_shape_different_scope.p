% Expect: CounterSatisfiable
% Subformulas that differ only in the order of their free variables do not share a witness.
fof(known,axiom,! [X,Y] : (? [Z] : between(X,Y,Z) & ? [Z] : between(Y,X,Z))).
fof(goal,conjecture,? [Z] : (between(a,b,Z) & between(b,a,Z))).
