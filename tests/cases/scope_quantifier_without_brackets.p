% Expect: CounterSatisfiable
% A quantifier covers only the next unit formula, so the second X is free; the user should be told, as a refusal or a warning.
% Why: the axiom means (all are bees) => (all buzz), which holds when one thing is no bee and nothing buzzes.
fof(rule,axiom,! [X] : bee(X) => buzzes(X)).
fof(fact,axiom,bee(maya)).
fof(goal,conjecture,buzzes(maya)).
