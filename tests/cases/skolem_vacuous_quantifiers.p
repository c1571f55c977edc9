% Expect: Theorem
% Quantifiers whose variables never occur change nothing, under any polarity.
fof(known,axiom,! [X] : ? [Y] : (sunny <=> ? [Z] : ! [W] : dry)).
fof(goal,conjecture,? [X] : (! [Y] : dry => ! [Z] : sunny)).
