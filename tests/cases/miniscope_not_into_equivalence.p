% Expect: CounterSatisfiable
% A quantifier cannot move into one side of an equivalence, even if the other lacks its variable.
fof(known,axiom,quiet <=> ! [X] : asleep(X)).
fof(goal,conjecture,! [X] : (quiet <=> asleep(X))).
