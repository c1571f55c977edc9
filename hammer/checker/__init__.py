"""The trusted proof checker, with its own reader. It imports only the standard library."""
