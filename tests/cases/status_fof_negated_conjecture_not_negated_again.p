% Expect: Satisfiable
% A negated_conjecture is taken as it stands.
fof(known,axiom,ripe(plum)).
fof(goal,negated_conjecture,ripe(plum)).
