"""From a refuted search to a checked, printed proof, and from printed text back to steps."""
