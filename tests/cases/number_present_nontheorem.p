% Expect: CounterSatisfiable
% One numeral, with no arithmetic and no equation, must not turn a plain non-theorem into GaveUp.
% Why: let only Ines live on floor 4.
fof(fact,axiom,lives_on(ines,4)).
fof(goal,conjecture,lives_on(omar,4)).
