// The signs under which a subformula occurs, and how each connective passes them on.
#pragma once

#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// A set of signs.
using Polarity = uint8_t;
inline constexpr Polarity kNegative = 1;
inline constexpr Polarity kPositive = 2;
inline constexpr Polarity kBoth = 3;

inline Polarity polarity_of(bool positive) { return positive ? kPositive : kNegative; }
inline bool is_quantifier(Kind kind) { return kind == Kind::forall || kind == Kind::exists; }
inline bool is_junction(Kind kind) {
  return kind == Kind::conjunction || kind == Kind::disjunction || kind == Kind::implication;
}
inline bool flips_sign(Kind kind, size_t position) {
  return position == 0 && (kind == Kind::negation || kind == Kind::implication);
}
inline Polarity child_polarity(Kind kind, size_t position, Polarity polarity) {
  if (kind == Kind::equivalence) return kBoth;
  return flips_sign(kind, position) && polarity != kBoth ? kBoth ^ polarity : polarity;
}

}  // namespace hammer::formulas
