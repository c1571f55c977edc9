% Expect: CounterSatisfiable
% The names of subformulas and split components avoid the input's own predicates.
fof(known,axiom,(p1 & p2 & p3 & p4) | (q1 & q2 & q3 & q4) | (r1 & r2 & r3 & r4) | (s1 & s2 & s3 & s4)).
fof(goal,conjecture,
    ( def | def0 | def1 | def2 | def_0 | def_1 | def_2 | sP0 | sP1 | epred1_0 | epred2_0
    | spl0 | spl1 | spl_1 | spl_2 | split0 | split1 | split2 | split_1 | split_2 | split_3 )).
