% Expect: Theorem
% Reflexive equations and disequations vanish correctly under each polarity.
cnf(known,axiom,f(X) != f(X) | shines(X) | shines(X)).
fof(goal,conjecture,(a = a <=> shines(sun)) & (a != a <~> shines(moon))).
