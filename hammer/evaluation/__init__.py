"""Running many proof attempts: the job pool, benchmarks and the tuner."""
