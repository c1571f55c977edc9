% A function that climbs by at least one at each step has climbed by two after two steps.
tff(height_type, type, height: $int > $int).
tff(climbs, axiom, ![N: $int]: $less(height(N), height($sum(N, 1)))).
tff(two_steps, conjecture, ![N: $int]: $lesseq($sum(height(N), 2), height($sum(N, 2)))).
