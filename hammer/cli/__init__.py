"""The `hammer` command: one module per subcommand."""
