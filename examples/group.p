% Pure equations, as clauses: a group in which every element is its own inverse is commutative.
cnf(associative, axiom, times(times(X, Y), Z) = times(X, times(Y, Z))).
cnf(left_unit, axiom, times(unit, X) = X).
cnf(own_inverse, hypothesis, times(X, X) = unit).

cnf(not_commutative, negated_conjecture, times(a, b) != times(b, a)).
