"""What clients and the daemon agree on: addresses, and results as messages."""
