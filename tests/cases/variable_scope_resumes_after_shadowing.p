% Expect: Theorem
% After an inner quantifier of the same name ends, the name means the outer variable again.
fof(known,axiom,! [X] : (? [X] : bell(X) & rings(X))).
fof(goal,conjecture,rings(phone)).
