// From a refuted search to its derivation.
#pragma once

#include "prover/elaborate/derivation.hpp"
#include "prover/search/saturation.hpp"

namespace hammer {

// The core indexes an unsatisfiable part of the propositional clauses. May throw Interrupted.
Derivation elaborate(Saturation& search, std::span<const size_t> core, const Control& control);

}  // namespace hammer
