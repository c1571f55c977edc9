"""Connectors: programs that speak a proof assistant's dialect, and the files that register them.

Each front-end has a module with `connect(folder)`, which sets it up, and its `Dialect`s.
A row in registry.py makes them known.
"""
