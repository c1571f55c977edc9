// Miniscoping: quantifiers move inwards, so that Skolem functions get fewer arguments.
//
// A Skolem function takes only the variables that are free in its formula. So only an existential
// under a universal has anything to gain, and its moves are kept only if some existential ends with
// fewer free variables. Other formulas stay as written, which keeps proofs short.
#pragma once

#include "prover/clausify/formula.hpp"

namespace hammer::clausify {

struct Miniscoped {
  NodeId root;
  std::vector<std::vector<uint32_t>> moves;  // The paths of docs/reference/proof-format.md.
};

Miniscoped miniscope(Formula& formula);

}  // namespace hammer::clausify
