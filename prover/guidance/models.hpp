// The two kinds of clause model: boosted trees, and logistic regression.
//
// Both start a search by working in all that does not change during it, the conjecture's features
// and the problem's, so a clause costs only its own features.
#pragma once

#include "prover/guidance/columns.hpp"
#include "prover/guidance/features.hpp"

namespace hammer::guidance {

// Both throw std::invalid_argument for a bad file. A model must outlive its scorers.
std::shared_ptr<Model> make_tree_model(const FeatureSet& features, Columns columns,
                                       std::string_view trees);
// The file holds 32-bit floats: the intercept, then a weight per column.
std::shared_ptr<Model> make_linear_model(const FeatureSet& features, Columns columns,
                                         std::string_view weights);

}  // namespace hammer::guidance
