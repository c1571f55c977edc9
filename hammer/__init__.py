"""A proof service for interactive theorem provers."""
