% Expect: Theorem
% A quoted lower-case word is the same symbol as the word itself.
fof(known,axiom,'hot'(tea,'milk')).
fof(goal,conjecture,hot('tea',milk)).
