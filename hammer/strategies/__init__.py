"""Strategies and schedules: their types, their TOML files, and finding them by name."""
