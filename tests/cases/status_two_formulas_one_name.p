% Expect: Theorem|InputError
% A repeated formula name is refused, or both formulas are kept.
fof(fact,axiom,salt).
fof(fact,axiom,pepper).
fof(goal,conjecture,salt & pepper).
