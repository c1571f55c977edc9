% One step of an induction, as a proof assistant would send it: if reversing a list twice gives
% it back, the same holds with one more element in front. Some of the premises are not needed.
fof(append_nil, axiom, ![L]: append(nil, L) = L).
fof(append_cons, axiom, ![X, K, L]: append(cons(X, K), L) = cons(X, append(K, L))).
fof(reverse_nil, axiom, reverse(nil) = nil).
fof(reverse_cons, axiom, ![X, L]: reverse(cons(X, L)) = append(reverse(L), cons(X, nil))).
fof(reverse_append, lemma, ![K, L]: reverse(append(K, L)) = append(reverse(L), reverse(K))).
fof(length_nil, axiom, length(nil) = zero).
fof(length_cons, axiom, ![X, L]: length(cons(X, L)) = successor(length(L))).
fof(cons_not_nil, axiom, ![X, L]: cons(X, L) != nil).

fof(reverse_twice_step, conjecture,
    ![X, L]: (reverse(reverse(L)) = L => reverse(reverse(cons(X, L))) = cons(X, L))).
