% Expect: Theorem
% The diagonal set occurs nowhere in the problem.
thf(goal,conjecture,~ ? [F: $i > $i > $o] : ! [S: $i > $o] : ? [X: $i] : ((F @ X) = S)).
