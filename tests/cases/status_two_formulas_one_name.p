% Expect: Theorem
% Formulas may share a name, and both are kept.
fof(fact,axiom,salt).
fof(fact,axiom,pepper).
fof(goal,conjecture,salt & pepper).
