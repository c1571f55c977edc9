% Expect: SyntaxError
% Stray text at the end is refused, even though what comes before it is a theorem.
fof(goal,conjecture,p | ~ p).
)
