% Expect: CounterSatisfiable
% On the right side, the name that is being defined is the outer one.
tff(fact,axiom,$let(day: $i,day := after(day),sunny(day))).
tff(goal,conjecture,sunny(day)).
