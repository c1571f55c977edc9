% Expect: CounterSatisfiable
% A universal quantifier does not distribute over a disjunction.
fof(known,axiom,! [X] : (odd(X) | even(X))).
fof(goal,conjecture,! [X] : odd(X) | ! [X] : even(X)).
