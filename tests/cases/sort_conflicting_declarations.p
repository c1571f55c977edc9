% Expect: InputError
% A symbol declared at two different types is refused.
tff(cup_type,type,cup: $tType).
tff(first,type,it: cup).
tff(second,type,it: $i).
tff(goal,conjecture,it = it).
