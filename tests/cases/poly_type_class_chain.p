% Expect: Theorem
% A type argument counts though no term has that type, and class facts are chained.
tff(list_type,type,list: $tType > $tType).
tff(word_type,type,word: $tType).
tff(ordered_type,type,ordered: !> [A: $tType] : $o).
tff(words,axiom,ordered(word)).
tff(lists,axiom,! [A: $tType] : (ordered(A) => ordered(list(A)))).
tff(goal,conjecture,ordered(list(list(list(list(list(word))))))).
