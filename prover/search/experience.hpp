// Sorts the clauses of a refuted search into those that its proof needed and the rest.
#pragma once

#include "prover/search/saturation.hpp"

namespace hammer {

// The picked clauses, then up to `unpicked` of those still waiting, evenly spread by age.
Experience experience_of(const Saturation& search, std::span<const size_t> core, size_t unpicked);

}  // namespace hammer
