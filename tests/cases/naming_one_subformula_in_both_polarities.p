% Expect: Theorem
% A subformula named where it is positive needs the other direction where it is negative.
fof(here,axiom,(p1 & p2 & p3 & p4) | (q1 & q2 & q3 & q4) | (r1 & r2 & r3 & r4)).
fof(there,axiom,((p1 & p2 & p3 & p4) | (q1 & q2 & q3 & q4) | (r1 & r2 & r3 & r4)) => (s1 & s2 & s3)).
fof(goal,conjecture,s3).
