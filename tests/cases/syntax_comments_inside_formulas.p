% Expect: Theorem
% Comments may stand between any two tokens, do not nest, and hide quotes and each other's marks.
fof(known,axiom,/* it's /* not nested **/ wet( % a line comment's /* opens nothing
    grass) /***/ & /*/ still a comment */ cold). /* 100% over */ fof(goal,conjecture,
    cold & wet(grass)).
