% Expect: Theorem
% An equation with a new variable on each side is usable, though it is no rewrite rule.
fof(flat,axiom,! [X,Y] : height(X) = depth(Y)).
fof(goal,conjecture,height(hill) = height(pond)).
