% Expect: Theorem
% Choice gives some witness, and description the only one.
thf(ripe_type,type,ripe: $i > $o).
thf(plum_type,type,plum: $i).
thf(fact,axiom,ripe @ plum).
thf(goal,conjecture,((ripe @ (@+ [X: $i] : (ripe @ X))) & ((@- [X: $i] : (X = plum)) = plum))).
