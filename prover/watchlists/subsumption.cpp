// Backtracks over the hint's literals. Equal hint terms have equal numbers, which bindings hold.
#include "prover/watchlists/subsumption.hpp"

#include <algorithm>

namespace hammer::watchlists {

void Subsumption::set_clause(const Clause& clause) {
  literals_.assign(clause.literals().begin(), clause.literals().end());
  std::ranges::sort(literals_, std::greater{}, [](Literal each) { return each.atom()->size; });
  images_.resize(literals_.size());
}

bool Subsumption::subsumes(uint32_t hint) {
  targets_ = hints_.literals(hint);
  steps_ = 0;
  if (targets_.size() < literals_.size()) return false;
  if (taken_.size() < targets_.size()) taken_.resize(targets_.size());
  return match_from(0);
}

std::optional<Literal> Subsumption::preimage(uint32_t atom) const {
  const auto image = std::ranges::find(images_, atom);
  if (image == images_.end()) return std::nullopt;
  return literals_[image - images_.begin()];
}

bool Subsumption::match_from(size_t index) {
  if (index == literals_.size()) return true;
  const Literal literal = literals_[index];
  const int32_t head = heads_[literal.atom()->head];
  const int ways = head == Hints::kEqualityHead ? 2 : 1;
  const size_t trail_size = trail_.size();
  for (size_t target = 0; target < targets_.size() && ++steps_ < kStepLimit; ++target) {
    const auto [atom, positive] = targets_[target];
    if ((positive != 0) != literal.positive() || taken_[target] != 0 || hints_.head(atom) != head) {
      continue;
    }
    for (int way = 0; way < ways; ++way) {
      taken_[target] = 1;
      const bool found = match_atom(literal.atom(), atom, way == 1) && match_from(index + 1);
      taken_[target] = 0;
      undo(trail_size);
      if (!found) continue;
      images_[index] = atom;
      return true;
    }
  }
  return false;
}

bool Subsumption::match_atom(const Term* atom, uint32_t target, bool swapped) {
  if (!swapped) return match(atom, target);
  const auto sides = hints_.arguments(target);
  return match(atom->argument(0), sides[1]) && match(atom->argument(1), sides[0]);
}

bool Subsumption::match(const Term* term, uint32_t target) {
  if (++steps_ >= kStepLimit) return false;
  if (term->is_variable()) {
    const uint32_t variable = term->variable();
    if (variable >= bindings_.size()) bindings_.resize(variable + 1, kUnbound);
    if (bindings_[variable] != kUnbound) return bindings_[variable] == target;
    bindings_[variable] = target;
    trail_.push_back(variable);
    return true;
  }
  if (heads_[term->head] != hints_.head(target)) return false;
  const auto arguments = hints_.arguments(target);
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (!match(term->argument(index), arguments[index])) return false;
  }
  return true;
}

void Subsumption::undo(size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) bindings_[trail_.back()] = kUnbound;
}

}  // namespace hammer::watchlists
