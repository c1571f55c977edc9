% Expect: Theorem
% Connectives that share characters are told apart without spaces.
fof(goal,conjecture,((p<=~q)<=>(q|p))&((p|~q)<~>(~p&q))&((p~|~q)=>q)&![X]:?[Y]:~X!=Y).
