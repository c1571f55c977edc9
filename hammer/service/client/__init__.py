"""Clients of `hammer serve`. Of the service they import only the contract."""
