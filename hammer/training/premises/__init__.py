"""Learning to rank premises from the proofs that used them."""
