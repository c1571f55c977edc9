% Expect: SyntaxError
% A sorted variable inside fof is a common slip; a refusal should say to write tff.
% Why: an instance of the axiom.
fof(all,axiom,! [X: $i] : counted(X)).
fof(goal,conjecture,counted(sheep)).
