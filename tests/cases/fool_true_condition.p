% Expect: Theorem
% A conditional term with a true condition is its first branch.
tff(goal,conjecture,$ite($true,a,b) = a).
