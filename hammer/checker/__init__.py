"""The trusted proof checker. It imports nothing else of this package."""
