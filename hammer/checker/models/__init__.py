"""Checks a finite interpretation, by evaluating every formula of the problem in it.

`problem` reads the formulas, `interpretation` the printed domains and tables, `evaluation` gives a
term its value in them, and `verdict` puts the three together.
"""
