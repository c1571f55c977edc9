#include "prover/splitting/assignment.hpp"

#include <climits>
#include <stdexcept>

namespace hammer::splitting {
namespace {

constexpr int kFlipsPerRepair = 30;

}  // namespace

int32_t Assignment::add_proposition() {
  literals_.resize(literals_.size() + 2);
  return static_cast<int32_t>(literals_.size() / 2) - 1;
}

void Assignment::add_clause(PropositionalClause clause) {
  work_.spend(150 + (50 * clause.size()));
  Support support;
  for (const int32_t literal : clause) {
    state(literal).clauses.push_back(clauses_.size());
    if (!holds(literal)) continue;
    ++support.count;
    support.slots ^= slot_of(literal);
  }
  if (support.count == 0) broken_.push_back(clauses_.size());
  if (support.count == 1) ++literals_[support.slots].sole_support;
  supports_.push_back(support);
  clauses_.push_back(std::move(clause));
}

void Assignment::set(int32_t literal, bool holds) {
  LiteralState& changed = state(literal);
  work_.spend(20 + (6 * changed.clauses.size()));
  changed.holds = holds;
  for (const uint32_t clause : changed.clauses) {
    Support& support = supports_[clause];
    if (support.count == 1) --literals_[support.slots].sole_support;
    support.count = holds ? support.count + 1 : support.count - 1;
    support.slots ^= slot_of(literal);
    if (support.count == 1) ++literals_[support.slots].sole_support;
    if (support.count == 0) broken_.push_back(clause);
  }
}

void Assignment::make_true(int32_t literal) {
  set(literal, true);
  if (holds(-literal)) set(-literal, false);
  state(literal).round = round_;
  changes_.push_back(std::abs(literal));
}

// Satisfies each broken clause by the allowed literal that breaks the fewest others.
template <class Allowed>
bool Assignment::mend(int flips, const Allowed& allowed) {
  while (!broken_.empty()) {
    const uint32_t clause = broken_.back();
    if (supports_[clause].count > 0) {
      broken_.pop_back();
      continue;
    }
    int32_t best = 0;
    uint32_t least = UINT32_MAX;
    for (const int32_t literal : clauses_[clause]) {
      const uint32_t cost = holds(-literal) ? 1 + state(-literal).sole_support : 0;
      if (cost >= least || !allowed(literal)) continue;
      best = literal;
      least = cost;
    }
    if (best == 0 || (least > 0 && --flips < 0)) return false;
    make_true(best);
  }
  return true;
}

bool Assignment::repair() {
  ++round_;
  const size_t earlier = changes_.size();
  if (mend(kFlipsPerRepair, [&](int32_t literal) { return state(-literal).round != round_; })) {
    return true;
  }
  ++solver_calls_;
  work_.spend(30'000 + (40 * literals_.size()) + (1'500 * (clauses_.size() - sent_)));
  const auto model =
      solver_.solve(std::span(clauses_).subspan(std::exchange(sent_, clauses_.size())));
  if (!model) return false;
  std::vector<bool> in_model(literals_.size());
  for (const int32_t literal : *model) in_model.at(slot_of(literal)) = true;
  // The failed flips are taken back where the model disagrees with them.
  for (size_t index = changes_.size(); index-- > earlier;) {
    const int32_t flipped = holds(changes_[index]) ? changes_[index] : -changes_[index];
    if (in_model[slot_of(-flipped)]) make_true(-flipped);
  }
  if (!mend(INT_MAX, [&](int32_t literal) { return in_model[slot_of(literal)]; })) {
    throw std::logic_error("the SAT solver's model leaves a clause false");
  }
  return true;
}

}  // namespace hammer::splitting
