% Expect: Theorem
% One problem may mix higher-order and first-order formulas.
thf(glows_type,type,glows: $i > $o).
thf(all_glow,axiom,! [X: $i] : (glows @ X)).
fof(goal,conjecture,glows(ember)).
