"""The SQLite file in which a daemon keeps its proofs."""
