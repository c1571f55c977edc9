"""Connectors: programs that speak a proof assistant's dialect, and the files that register them.

Each front-end is one module with a `FRONT_END`, and a row in registry.py. Every call of a connector
is a new process that imports them all, so they import at the top only what is quick to load.
"""
