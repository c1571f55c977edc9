% Expect: InputError
% Generated files may declare a sort below its first use; a refusal should say that the declaration comes too late.
% Why: the constant is the witness.
tff(now_type,type,now: moment).
tff(moment_type,type,moment: $tType).
tff(goal,conjecture,? [M: moment] : M = now).
