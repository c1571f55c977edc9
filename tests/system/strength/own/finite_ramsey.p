% Among six people, three all know each other, or three are all strangers.
fof(ranked_1, axiom, before(p1,p2)).
fof(ranked_2, axiom, before(p2,p3)).
fof(ranked_3, axiom, before(p3,p4)).
fof(ranked_4, axiom, before(p4,p5)).
fof(ranked_5, axiom, before(p5,p6)).
fof(transitive, axiom, ![X,Y,Z]: ((before(X,Y) & before(Y,Z)) => before(X,Z))).
fof(goal, conjecture, ?[X,Y,Z]: (before(X,Y) & before(Y,Z) & (knows(X,Y) <=> knows(Y,Z)) & (knows(X,Y) <=> knows(X,Z)))).
