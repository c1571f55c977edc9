"""The checker's own reader of TPTP, so that a verdict does not rest on how the engine reads.

`tokens`, `statements` and `problem` know no particular language: they split texts into statements,
and apply includes and selections. `syntax` and `first_order` parse the few statements that a proof
cites. The grammar in `parsers/` is the definition, and tests hold this reader to it.
"""
