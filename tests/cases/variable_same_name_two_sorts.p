% Expect: CounterSatisfiable
% One variable name at two sorts in one formula gives two variables.
tff(key_type,type,key: $tType).
tff(door_type,type,door: $tType).
tff(front_type,type,front: door).
tff(back_type,type,back: door).
tff(one,axiom,! [X: key,Y: key] : (X = Y & ? [X: door] : X = front)).
tff(goal,conjecture,front = back).
