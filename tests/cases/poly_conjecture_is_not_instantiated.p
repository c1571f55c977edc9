% Expect: CounterSatisfiable
% A conjecture about all types does not follow from one instance.
tff(unit_type,type,unit: $tType).
tff(one,axiom,! [X: unit,Y: unit] : X = Y).
tff(goal,conjecture,! [A: $tType,X: A,Y: A] : X = Y).
