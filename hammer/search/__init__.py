"""Strategies, schedules and the one `prove` that every caller uses."""
