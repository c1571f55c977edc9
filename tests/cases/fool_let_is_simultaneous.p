% Expect: Theorem
% The values of one $let are read in the outer scope, so this one swaps two constants.
tff(fact,axiom,above(sky,sea)).
tff(goal,conjecture,$let([sky: $i,sea: $i],[sky := sea,sea := sky],above(sea,sky))).
