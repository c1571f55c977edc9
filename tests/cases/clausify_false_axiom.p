% Expect: Unsatisfiable
% An axiom that is the empty clause is a whole refutation.
fof(nothing,axiom,? [X] : ! [Y] : $false).
