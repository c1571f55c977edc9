% Expect: Theorem
% A variable listed twice by one quantifier is one variable in the body.
fof(known,axiom,! [X,X] : likes(X,X)).
fof(goal,conjecture,? [Y,Y] : likes(Y,Y)).
