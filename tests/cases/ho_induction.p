% Expect: Theorem
% The induction predicate is an abstraction of the goal.
thf(nat_type,type,nat: $tType).
thf(zero_type,type,zero: nat).
thf(next_type,type,next: nat > nat).
thf(add_type,type,add: nat > nat > nat).
thf(add_zero,axiom,! [N: nat] : ((add @ zero @ N) = N)).
thf(add_next,axiom,! [M: nat,N: nat] : ((add @ (next @ M) @ N) = (next @ (add @ M @ N)))).
thf(induction,axiom,! [P: nat > $o] : (((P @ zero) & ! [N: nat] : ((P @ N) => (P @ (next @ N)))) => ! [N: nat] : (P @ N))).
thf(goal,conjecture,! [N: nat] : ((add @ N @ zero) = N)).
