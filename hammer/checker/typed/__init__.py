"""Checks the translation of a polymorphic or higher-order problem to first-order logic.

`syntax`, `signature` and `elaboration` read formulas as the terms of `terms`. `derivation` checks
the typed steps that lead from the problem to monomorphic formulas, and `dictionary` that each
first-order formula, with its symbols read as the terms that they stand for, is one of those.
"""
