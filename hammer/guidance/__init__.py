"""Using what was learned: bundles, premise ranking and watchlists. It imports no numpy."""
