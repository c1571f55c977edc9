% Expect: InputError
% A TFF variable without a sort is an individual, and is not given the sort that its use suggests.
tff(cup_type,type,cup: $tType).
tff(full_type,type,full: cup > $o).
tff(goal,conjecture,! [X] : (full(X) | ~ full(X))).
