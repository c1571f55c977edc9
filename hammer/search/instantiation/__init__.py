"""The parts of the instantiation engine, whose loop is in `engines/instantiation.py`.

`ground_set` holds the ground clauses, which `solver` decides. `model` is the part of their model
that matters. `quantified` prepares the other clauses, with `triggers` and `bounds`. `matching` and
`instances` choose their instances, and `products` the lemmas of non-linear arithmetic.
"""
