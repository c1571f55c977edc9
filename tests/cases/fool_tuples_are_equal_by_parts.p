% Expect: Theorem
% A tuple is taken apart by $let, and equals the tuple of its parts.
tff(place_type,type,place: $i > [$i,$o]).
tff(fact,axiom,place(key) = [drawer,$true]).
tff(goal,conjecture,$let([where: $i,safe: $o],[where,safe] := place(key),(safe & where = drawer))).
