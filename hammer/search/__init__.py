"""The one `prove` that every caller uses: its plan, portfolio and limits."""
