// A quick estimate of a model's score, from what a clause stores and from its parents' scores.
//
// It walks no term. A few shallow trees, fitted to the full model's scores, read the clause's
// *outline* (Goertzel et al., Fast and Slow Enigmas and Parental Guidance, 2021).
#pragma once

#include <array>
#include <string_view>

#include "prover/guidance/interface.hpp"

namespace hammer::guidance {

// Bundles and shards hold these by their places, so the list must never change.
inline constexpr size_t kOutlineSize = 24;
using Outline = std::array<uint32_t, kOutlineSize>;

// Both are only for a clause that `has_outline`.
Outline outline_of(const Clause& clause);
// The deeper one comes first. An inference with one premise has it twice.
std::array<const Clause*, 2> ordered_parents(const Clause& clause);

// The trees' columns are the outline, and then the margins of the ordered parents, as
// hammer/training/clauses/first_phase.py gives them. Throws std::invalid_argument for a bad file.
std::shared_ptr<Model> with_first_phase(std::shared_ptr<const Model> model, std::string_view trees);

}  // namespace hammer::guidance
