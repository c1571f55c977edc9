% Expect: Unsatisfiable
% Equations between variables act within their own sort.
tff(bit_type,type,bit: $tType).
tff(of_type,type,of: $i > bit).
tff(two,axiom,! [A: bit,B: bit,C: bit] : (A = B | B = C | A = C)).
tff(three,axiom,of(a) != of(b) & of(b) != of(c) & of(a) != of(c)).
