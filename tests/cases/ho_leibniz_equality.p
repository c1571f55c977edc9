% Expect: Theorem
% A predicate variable must be tried at an equation.
thf(goal,conjecture,! [X: $i,Y: $i] : ((! [P: $i > $o] : ((P @ X) => (P @ Y))) => (X = Y))).
