% The inductive step in the proof that the first n odd numbers add up to n squared.
tff(nat_type, type, nat: $tType).
tff(zero_type, type, zero: nat).
tff(next_type, type, next: nat > nat).
tff(odds_type, type, odds: nat > nat).
tff(plus_type, type, plus: (nat * nat) > nat).
tff(times_type, type, times: (nat * nat) > nat).
tff(plus_next, axiom, ![X: nat,Y: nat]: plus(next(X),Y) = next(plus(X,Y))).
tff(plus_commutative, axiom, ![X: nat,Y: nat]: plus(X,Y) = plus(Y,X)).
tff(plus_associative, axiom, ![X: nat,Y: nat,Z: nat]: plus(plus(X,Y),Z) = plus(X,plus(Y,Z))).
tff(times_next, axiom, ![X: nat,Y: nat]: times(next(X),Y) = plus(Y,times(X,Y))).
tff(times_commutative, axiom, ![X: nat,Y: nat]: times(X,Y) = times(Y,X)).
tff(odds_next, axiom, ![N: nat]: odds(next(N)) = plus(odds(N),next(plus(N,N)))).
tff(goal, conjecture, ![N: nat]: (odds(N) = times(N,N) => odds(next(N)) = times(next(N),next(N)))).
