"""`hammer tune`: searches the space of strategies, and covers a set of problems with slices."""
