% Expect: Theorem
% Printers that bracket every subexpression put brackets round the sides of an equation.
% Why: symmetry.
fof(fact,axiom,(owner(shop)) = (mira)).
fof(goal,conjecture,mira = owner(shop)).
