% Expect: Unsatisfiable
% A clause must not subsume its own factor.
cnf(some,axiom,tall(X) | tall(Y)).
cnf(none,axiom,~ tall(X) | ~ tall(Y)).
