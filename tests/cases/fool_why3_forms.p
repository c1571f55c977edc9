% Expect: Theorem
% Why3's older conditionals and local definitions are read, and a local name hides a declared one.
tff(lamp_type,type,lamp: $tType).
tff(left_type,type,left: lamp).
tff(right_type,type,right: lamp).
tff(lit_type,type,lit: lamp > $o).
tff(fact,axiom,$ite_f(dusk,lit(left),lit(right))).
tff(goal,conjecture,$let_tf(left = $ite_t(dusk,left,right),lit(left))).
