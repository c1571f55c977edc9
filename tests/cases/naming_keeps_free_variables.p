% Expect: CounterSatisfiable
% The name of a subformula takes its free variables as arguments.
fof(known,axiom,! [X] :
    ( (a1(X) & a2(X) & a3(X) & a4(X)) | (b1(X) & b2(X) & b3(X) & b4(X))
    | (c1(X) & c2(X) & c3(X) & c4(X)) | (d1(X) & d2(X) & d3(X) & d4(X)) )).
fof(goal,conjecture,! [X] : a1(X) | ! [X] : b1(X) | ! [X] : c1(X) | ! [X] : d1(X)).
