% Expect: CounterSatisfiable
% A conjecture whose negation gives no clause is still a conjecture.
fof(known,axiom,lit(lamp)).
fof(goal,conjecture,$false).
