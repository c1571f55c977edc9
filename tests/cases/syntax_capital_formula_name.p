% Expect: SyntaxError
% People name formulas A1 and A2; a refusal should say that a name starts in lower case or is quoted.
% Why: modus ponens.
fof(A1,axiom,(frost => ice)).
fof(A2,axiom,frost).
fof(Goal,conjecture,ice).
