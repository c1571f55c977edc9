% Expect: Theorem
% Quantifiers under nested equivalences take both polarities at every level.
fof(goal,conjecture,
    ( (? [X] : p(X) <=> (! [X] : q(X) <=> ? [X] : r(X)))
  <=> ((? [Y] : r(Y) <=> ? [Y] : p(Y)) <=> ! [Y] : q(Y)) )).
