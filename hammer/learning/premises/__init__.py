"""Learned premise selection. Importing this package imports no training library."""

from hammer.learning.premises.selector import Selector, has_selector, load_selector

__all__ = ["Selector", "has_selector", "load_selector"]
