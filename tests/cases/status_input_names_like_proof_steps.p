% Expect: Theorem
% Input names that look like a prover's own step names do not confuse the proof.
fof(c_0_1,axiom,a1). fof(f1,axiom,a2). fof(c1,axiom,a3). fof(s1,axiom,a4). fof(s2,axiom,a5).
fof(s9,axiom,a6). fof(s12,axiom,a7). fof(step1,axiom,a8). fof(1,axiom,a9). fof(12,axiom,a10).
fof(negated_conjecture,conjecture,a1 & a2 & a3 & a4 & a5 & a6 & a7 & a8 & a9 & a10).
