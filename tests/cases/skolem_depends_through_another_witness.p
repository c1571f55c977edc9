% Expect: CounterSatisfiable
% A witness depends on a universal variable that it sees only through another witness.
fof(known,axiom,! [X] : ? [Y] : (parent(X,Y) & ? [Z] : home(Y,Z))).
fof(goal,conjecture,? [Z] : ! [X] : ? [Y] : (parent(X,Y) & home(Y,Z))).
