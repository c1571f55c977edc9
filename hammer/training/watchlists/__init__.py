"""Keeping proofs as watchlists."""
