"""The SQLite files in which a daemon keeps its proofs, or its whole state."""
