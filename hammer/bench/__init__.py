"""`hammer bench`: compares configurations and outside provers under one limit."""
