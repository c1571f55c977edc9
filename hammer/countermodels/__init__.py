"""Finds finite models, prints them, and has the checker confirm them. None of it is trusted.

`first_order` searches with the native grounding of clauses, and `typed` with the `expansion` of
formulas beyond first-order logic. Both give a `Structure`, which `printing` writes in TPTP and
`certify` hands to the checker. `listing` shows a checked model to people.
"""
