% Expect: Inappropriate
% A defined word that we lack is never read as an ordinary symbol.
tff(goal,conjecture,$ite($true,a,b) = a).
