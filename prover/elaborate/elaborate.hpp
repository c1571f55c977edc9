// From a refuted search to its derivation.
#pragma once

#include "prover/elaborate/derivation.hpp"
#include "prover/saturation/saturation.hpp"

namespace hammer::elaborate {

using namespace terms;

// The core indexes an unsatisfiable part of the propositional clauses. May throw Interrupted.
Derivation elaborate(saturation::Saturation& search, std::span<const size_t> core,
                     const Control& control);

}  // namespace hammer::elaborate
