% Expect: Theorem
% A polymorphic lemma is needed at a function type.
thf(twice_type,type,twice: !> [A: $tType] : ((A > A) > A > A)).
thf(twice_def,axiom,! [A: $tType,F: A > A,X: A] : ((twice @ A @ F @ X) = (F @ (F @ X)))).
thf(goal,conjecture,! [A: $tType,F: A > A,X: A] :
    ((twice @ (A > A) @ (twice @ A) @ F @ X) = (F @ (F @ (F @ (F @ X)))))).
