"""`hammer train`: the prove-and-learn loop, and the models that it fits."""
