% Expect: Theorem
% Two quantifiers of one name in a disjunction must not be merged into one clause variable.
fof(known,axiom,! [X] : odd(X) | ! [X] : even(X)).
fof(goal,conjecture,odd(one) | even(two)).
