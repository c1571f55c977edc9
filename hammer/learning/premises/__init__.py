"""Learned premise selection. Importing this package imports no training library."""

from hammer.learning.premises.selector import Selector, has_selector, selector_for

__all__ = ["Selector", "has_selector", "selector_for"]
