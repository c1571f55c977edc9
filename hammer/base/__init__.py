"""What every layer above the checker shares: results, settings, threads and the SAT solver."""
