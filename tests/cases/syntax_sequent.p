% Expect: Theorem
% A sequent says that all of its left side implies some of its right side.
fof(rule,axiom,[cold,wet] --> [snow,sleet]).
fof(mild,axiom,[snow] --> []).
fof(goal,conjecture,[wet,cold] --> [sleet]).
