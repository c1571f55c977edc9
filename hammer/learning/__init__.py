"""Learning from proofs: examples, models, bundles, and the prove-and-learn loop."""
