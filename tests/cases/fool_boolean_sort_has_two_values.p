% Expect: Theorem
% The sort $o has exactly two values.
tff(goal,conjecture,! [A: $o,B: $o,C: $o] : ((A = B) | (B = C) | (A = C))).
