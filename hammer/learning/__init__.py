"""The process behind `hammer serve --learn`, which retries, trains and tunes in idle time."""
