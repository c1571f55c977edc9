"""Learning clause guidance: examples, data sets, boosted trees and linear models."""
