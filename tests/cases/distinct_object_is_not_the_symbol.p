% Expect: CounterSatisfiable
% A distinct object is neither the constant of the same spelling nor known to differ from it.
fof(known,axiom,fresh("fish")).
fof(goal,conjecture,fresh(fish) | "chips" != chips).
