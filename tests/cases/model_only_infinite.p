% Expect: CounterSatisfiable
% The goal holds in every finite model, so failing to find one proves nothing. A saturation decides it.
% Why: on the natural numbers, adding one is injective and misses zero.
fof(injective,axiom,! [X,Y] : (heir(X) = heir(Y) => X = Y)).
fof(goal,conjecture,! [Y] : ? [X] : heir(X) = Y).
