// Background axioms say what one symbol is: its type, its class or its definition. A front-end adds
// them to the facts that it chose, wherever it likes, so their place says nothing of their worth.
// They are known by their shape, and one is needed if the formulas that are kept have its symbols.
#pragma once

#include "prover/premises/skeleton.hpp"

namespace hammer::premises {

class Background {
 public:
  Background(const Skeleton& skeleton, CancellationPoll& poll);

  [[nodiscard]] bool has(uint32_t formula) const { return !subjects_[formula].empty(); }
  // The symbols that must all be in use for a background axiom to be needed. Each is listed once.
  [[nodiscard]] std::span<const uint32_t> subjects(uint32_t formula) const {
    return subjects_[formula];
  }

  // Takes the allowed axioms that the taken formulas need, and those that these need in turn.
  void complete(std::vector<bool>& taken, const std::vector<bool>& allowed,
                CancellationPoll& poll) const;

 private:
  std::vector<std::vector<uint32_t>> symbols_;   // By formula.
  std::vector<std::vector<uint32_t>> subjects_;  // By formula. Empty for the other formulas.
  std::vector<std::vector<uint32_t>> axioms_;    // By symbol: those that have it as a subject.
};

}  // namespace hammer::premises
