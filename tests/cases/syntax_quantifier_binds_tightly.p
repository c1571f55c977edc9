% Expect: CounterSatisfiable
% A quantifier covers only the next unit formula, so here it is inside the premise.
fof(known,axiom,! [X] : paid(X) => open).
fof(one,axiom,paid(ann)).
fof(goal,conjecture,open).
