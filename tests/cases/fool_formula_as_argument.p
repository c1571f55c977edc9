% Expect: Theorem
% Equivalent formulas are equal as arguments.
tff(noted_type,type,noted: $o > $o).
tff(fact,axiom,noted(rain & wind)).
tff(goal,conjecture,noted(~ (~ wind | ~ rain))).
