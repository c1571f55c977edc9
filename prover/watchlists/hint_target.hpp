// A hint as the target of indexes::SubsumptionMatcher, which describes these methods.
//
// Equal terms of hints have equal numbers, so a variable is bound to a number.
#pragma once

#include <algorithm>

#include "prover/indexes/subsumption_matcher.hpp"
#include "prover/watchlists/hints.hpp"

namespace hammer::watchlists {

using namespace terms;

class HintTarget {
 public:
  using Query = std::span<const HintLiteral>;

  // `heads` has the hints' number for each symbol of the search.
  HintTarget(const Hints& hints, std::span<const int32_t> heads) : hints_(hints), heads_(heads) {}

  // The largest literals come first, since those fail soonest and bind most.
  static void order(std::span<const Literal> literals, std::vector<Literal>& pattern) {
    pattern.assign(literals.begin(), literals.end());
    std::ranges::sort(pattern, std::greater{}, [](Literal each) { return each.atom()->size; });
  }
  void reset(Query literals) {
    literals_ = literals;
    steps_ = 0;
    undo(0);
  }
  [[nodiscard]] size_t size() const { return literals_.size(); }
  [[nodiscard]] bool positive(size_t index) const { return literals_[index].positive != 0; }
  [[nodiscard]] bool has_predicate(size_t index, const Term* atom) const {
    return hints_.head(literals_[index].atom) == heads_[atom->head];
  }
  bool match(const Term* atom, size_t index, bool mirrored) {
    if (!mirrored) return extend(atom, literals_[index].atom);
    const auto sides = hints_.arguments(literals_[index].atom);
    return extend(atom->argument(0), sides[1]) && extend(atom->argument(1), sides[0]);
  }
  [[nodiscard]] size_t checkpoint() const { return trail_.size(); }
  void undo(size_t checkpoint) {
    for (; trail_.size() > checkpoint; trail_.pop_back()) bindings_[trail_.back()] = kNone;
  }
  static bool may_descend() { return true; }
  bool may_try() { return ++steps_ < kStepLimit; }

  // How many pairs of literals and of terms the last test compared.
  [[nodiscard]] uint32_t steps() const { return steps_; }

 private:
  static constexpr uint32_t kStepLimit = 20000;

  bool extend(const Term* term, uint32_t target) {
    if (!may_try()) return false;
    if (term->is_variable()) {
      const uint32_t variable = term->variable();
      if (variable >= bindings_.size()) bindings_.resize(variable + 1, kNone);
      if (bindings_[variable] != kNone) return bindings_[variable] == target;
      bindings_[variable] = target;
      trail_.push_back(variable);
      return true;
    }
    if (heads_[term->head] != hints_.head(target)) return false;
    const auto arguments = hints_.arguments(target);
    for (size_t index = 0; index < arguments.size(); ++index) {
      if (!extend(term->argument(index), arguments[index])) return false;
    }
    return true;
  }

  const Hints& hints_;
  std::span<const int32_t> heads_;
  std::span<const HintLiteral> literals_;
  std::vector<uint32_t> bindings_;  // By variable.
  std::vector<uint32_t> trail_;
  uint32_t steps_ = 0;
};

}  // namespace hammer::watchlists
