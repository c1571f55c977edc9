% Expect: Theorem
% A quantifier that moves into a premise changes its kind.
fof(goal,conjecture,? [X] : (drinks(X) => ! [Y] : drinks(Y))).
