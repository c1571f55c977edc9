% All men are mortal, and Socrates is a man. That he is Greek does not matter.
fof(all_mortal, axiom, ![X]: (man(X) => mortal(X))).
fof(is_man, axiom, man(socrates)).
fof(is_greek, axiom, greek(socrates)).
fof(goal, conjecture, mortal(socrates)).
