% Expect: CounterSatisfiable
% The constant functions differ. Only a model shows it, as a saturated translation with a function type shows nothing.
thf(flat_type,type,flat: ($i > $i) > $o).
thf(low_type,type,low: $i).
thf(fact,axiom,flat @ (^ [X: $i] : low)).
thf(goal,conjecture,! [Y: $i] : (flat @ (^ [X: $i] : Y))).
