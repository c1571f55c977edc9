% Expect: Theorem
% Typed distinct objects, back-quoted words, and the long names of $i and $o are read.
tff(colour_type,type,colour: $tType).
tff(red_type,type,"red": colour).
tff(blue_type,type,"blue": colour).
tff(paint_type,type,`Paint: $iType > colour).
tff(dry_type,type,dry: $oType).
tff(fact,axiom,(dry & `Paint(door) = "red")).
tff(goal,conjecture,`Paint(door) != "blue").
