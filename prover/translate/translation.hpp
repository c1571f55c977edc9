// From selected formulas of a typed problem to a many-sorted first-order problem.
//
// The steps are: negate the conjecture, unfold definitions, monomorphise, split and Skolemise the
// outermost formulas, instantiate function variables, lift lambdas, and encode. None is trusted.
// For a proof, the translation gives the typed steps that lead to the first-order formulas that it
// uses, and the dictionary by which the checker reads those back.
#pragma once

#include <mutex>

#include "prover/translate/first_order.hpp"
#include "prover/translate/lifting.hpp"
#include "prover/translate/monomorphisation.hpp"

namespace hammer::translate {

// A fact, with its terms and types in THF. Its parents are earlier steps, by their positions.
struct PrintedStep {
  FactRule rule;
  std::string formula;  // Empty for an input or an axiom.
  std::vector<uint32_t> parents;
  std::vector<std::string> types;
  std::vector<std::string> terms;
  uint32_t variables;
  uint32_t input;
  std::string axiom;
};

struct Justification {
  std::vector<std::string> declarations;
  std::vector<PrintedStep> steps;
  std::vector<uint32_t> restated;  // By first-order formula: its step, or kNone.
  std::vector<std::pair<std::string, std::string>> sorts;    // Each name, with its type.
  std::vector<std::pair<std::string, std::string>> symbols;  // Each name, with its term.
};

class Translation {
 public:
  // Throws Interrupted, and std::bad_alloc if it would need more than about `memory` bytes.
  Translation(const formulas::Problem& problem, std::span<const uint32_t> selected,
              const Options& options, size_t memory, const Control& control);

  [[nodiscard]] std::shared_ptr<const formulas::Problem> first_order() const {
    return output_.problem;
  }
  // Whether a model of the first-order problem shows that the typed one has one.
  [[nodiscard]] bool complete() const { return complete_; }

  // For these first-order formulas. Any thread may call it. It may throw TextTooLarge.
  Justification justify(std::span<const uint32_t> formulas, const Control& control);

 private:
  FactId input(const formulas::Problem& problem, uint32_t index);
  FactId negated_conjecture(const formulas::Problem& problem);
  std::vector<FactId> monomorphic_facts(const formulas::Problem& problem,
                                        std::span<const uint32_t> selected);
  std::vector<FactId> decomposed(std::span<const FactId> facts);
  void add_builtin_axioms(std::vector<FactId>& all);
  void add_distinctness(std::span<const TermId> objects, std::vector<FactId>& all);

  Options options_;
  Calculus calculus_;
  Facts facts_{calculus_};
  FirstOrder output_{calculus_};
  std::optional<Lifting> lifting_;
  bool complete_ = true;
  std::mutex mutex_;  // Justifying makes terms.
};

}  // namespace hammer::translate
