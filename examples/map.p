% Mapping the identity over a list changes nothing. The premises hold for lists of any type.
thf(list_type, type, list: $tType > $tType).
thf(nil_type, type, nil: !>[A: $tType]: (list @ A)).
thf(cons_type, type, cons: !>[A: $tType]: (A > (list @ A) > (list @ A))).
thf(map_type, type, map: !>[A: $tType, B: $tType]: ((A > B) > (list @ A) > (list @ B))).

thf(map_nil, axiom,
    ![A: $tType, B: $tType, F: A > B]: ((map @ A @ B @ F @ (nil @ A)) = (nil @ B))).
thf(map_cons, axiom,
    ![A: $tType, B: $tType, F: A > B, X: A, Xs: list @ A]:
      ((map @ A @ B @ F @ (cons @ A @ X @ Xs))
        = (cons @ B @ (F @ X) @ (map @ A @ B @ F @ Xs)))).
thf(list_induction, axiom,
    ![A: $tType, P: (list @ A) > $o]:
      (((P @ (nil @ A)) & (![X: A, Xs: list @ A]: ((P @ Xs) => (P @ (cons @ A @ X @ Xs)))))
        => (![Xs: list @ A]: (P @ Xs)))).

thf(map_identity, conjecture,
    ![A: $tType, Xs: list @ A]: ((map @ A @ A @ (^[X: A]: X) @ Xs) = Xs)).
