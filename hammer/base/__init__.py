"""What the layers above share: results, request options, settings, threads and the SAT solver."""
