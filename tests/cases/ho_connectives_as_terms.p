% Expect: Theorem
% A connective in brackets, and the signs !! and ??, are functions.
thf(symmetric_type,type,symmetric: ($o > $o > $o) > $o).
thf(meaning,definition,symmetric = (^ [R: $o > $o > $o] : ! [A: $o,B: $o] : ((R @ A @ B) = (R @ B @ A)))).
thf(goal,conjecture,((symmetric @ (&)) & ~ (symmetric @ (=>)) & (?? @ (~)) & ~ (!! @ (~)))).
