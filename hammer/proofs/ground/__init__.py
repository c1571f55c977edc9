"""Refutes a few ground clauses again, in steps that the checker knows.

The library that first refuted them gives only the clauses that it needed. `refutation` lets a SAT
solver choose literals, and `congruence`, `simplex` and `branching` refute each choice by a lemma.
"""
