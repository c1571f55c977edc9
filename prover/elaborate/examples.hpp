// Sorts the clauses of a refuted search into those that its proof needed and the rest.
#pragma once

#include "prover/saturation/saturation.hpp"

namespace hammer::elaborate {

using namespace terms;

// Returns the given clauses, then up to `passive` clauses of the passive set, evenly spread by age.
guidance::TrainingExamples training_examples(const saturation::Saturation& search,
                                             std::span<const size_t> core, size_t passive);

}  // namespace hammer::elaborate
