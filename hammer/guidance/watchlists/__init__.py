"""Watchlists: old proofs as hints for a new search (ProofWatch and ENIGMAWatch)."""
