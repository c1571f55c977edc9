#include "prover/terms/clause_store.hpp"

#include <memory>
#include <new>

#include "prover/base/scramble.hpp"

namespace hammer {
namespace {

constexpr size_t kMostTwins = size_t{1} << 20U;

size_t bytes_of(size_t literals, size_t steps, size_t assertions) {
  return sizeof(Clause) + (literals * sizeof(Literal)) + (steps * sizeof(Step)) +
         (assertions * sizeof(int32_t));
}

uint16_t capped(uint32_t count) { return std::min<uint32_t>(count, UINT16_MAX); }

void take_descent(Lineage& lineage, const Lineage& source) {
  lineage.formulas |= source.formulas;
  lineage.sine_level = std::min(lineage.sine_level, source.sine_level);
  lineage.far_level = std::max(lineage.far_level, source.far_level);
  lineage.goal |= source.goal;
  lineage.support |= source.support;
}

void take_parent(Lineage& lineage, const Lineage& parent) {
  take_descent(lineage, parent);
  lineage.depth = std::max(lineage.depth, parent.depth);
  lineage.steps = capped(lineage.steps + parent.steps);
  lineage.leaves = capped(lineage.leaves + parent.leaves);
  lineage.goal_leaves = capped(lineage.goal_leaves + parent.goal_leaves);
}

Lineage inherit(const Draft& draft) {
  const auto& [first, second] = draft.inference.parents;
  if (first == nullptr) return {};
  Lineage lineage = first->lineage;
  if (second != nullptr) take_parent(lineage, second->lineage);
  for (const Step& step : draft.steps) {
    if (step.by == nullptr) continue;
    (step.kind == Step::Kind::resolve ? take_parent : take_descent)(lineage, step.by->lineage);
  }
  if (is_generating(draft.inference.rule)) {
    lineage.depth = capped(lineage.depth + 1);
    lineage.steps = capped(lineage.steps + 1);
  }
  if (draft.inference.rule != Rule::simplification) {
    lineage.was_processed = lineage.matches_hint = false;
    lineage.relevance = lineage.margin = 0;
  }
  return lineage;
}

}  // namespace

Clause* ClauseStore::store(const Draft& draft) {
  meter_.spend(150);
  const Inference& how = draft.inference;
  auto* clause = new (pool_.allocate(
      bytes_of(draft.literals.size(), draft.steps.size(), draft.assertions.size()))) Clause{};
  clause->id = next_id_++;
  clause->size = draft.literals.size();
  clause->assertion_count = draft.assertions.size();
  clause->step_count = draft.steps.size();
  clause->detail = how.detail;
  clause->rule = how.rule;
  clause->origin = how.rule == Rule::simplification ? how.parents[0]->origin : how.rule;
  clause->state = ClauseState::retired;
  clause->sides = how.sides;
  clause->parents = how.parents;
  clause->target = how.target;
  clause->lineage = inherit(draft);
  Literal* literal = clause->literals().data();
  for (const Literal source : draft.literals) *literal++ = {source.atom(), source.positive()};
  Step* after_steps = std::uninitialized_copy(draft.steps.begin(), draft.steps.end(),
                                              reinterpret_cast<Step*>(literal));
  std::ranges::copy(draft.assertions, reinterpret_cast<int32_t*>(after_steps));
  // Parents of a generating inference were pinned when they became active.
  if (!is_generating(how.rule) && how.parents[0] != nullptr) how.parents[0]->pinned = true;
  clauses_.push_back(clause);
  return clause;
}

bool ClauseStore::has_twin(const Draft& draft) {
  meter_.spend(80);
  last_hash_ = 0;
  for (const Literal literal : draft.literals) {
    last_hash_ += scramble(literal.atom()->hash, literal.positive() ? 1ULL << 32U : 0);
  }
  for (const int32_t assertion : draft.assertions) last_hash_ = scramble(last_hash_, assertion);
  const Twin& slot = twins_[last_hash_ & (twins_.size() - 1)];
  Clause* twin = slot.clause;
  if (twin == nullptr || slot.hash != last_hash_ || twin->size != draft.literals.size() ||
      !std::ranges::equal(twin->assertions(), draft.assertions) ||
      !std::ranges::is_permutation(twin->literals(), draft.literals)) {
    return false;
  }
  twin->adopted = true;
  // What made a clause with assertions redundant may have been retracted since.
  return twin->state == ClauseState::waiting || twin->state == ClauseState::active ||
         (twin->state == ClauseState::redundant && twin->assertion_count == 0 &&
          twin != draft.inference.parents[0]);
}

void ClauseStore::remember(Clause* clause) {
  if (++remembered_ * 2 > twins_.size() && twins_.size() < kMostTwins) {
    std::vector<Twin> larger(twins_.size() * 4);
    for (const Twin& twin : twins_) {
      if (twin.clause != nullptr) larger[twin.hash & (larger.size() - 1)] = twin;
    }
    twins_ = std::move(larger);
  }
  twins_[last_hash_ & (twins_.size() - 1)] = {last_hash_, clause};
}

void ClauseStore::collect() {
  const auto is_garbage = [&](const Clause* clause) {
    meter_.spend(30);
    return !clause->pinned && clause->state != ClauseState::waiting &&
           clause->state != ClauseState::dormant;
  };
  for (Twin& twin : twins_) {
    if (twin.clause != nullptr && is_garbage(twin.clause)) twin = {};
  }
  std::erase_if(clauses_, [&](Clause* clause) {
    if (is_garbage(clause)) {
      pool_.release(clause, bytes_of(clause->size, clause->step_count, clause->assertion_count));
      return true;
    }
    for (const Literal literal : clause->literals()) bank_.mark(literal.atom());
    for (const Step& step : clause->steps()) bank_.mark(step.term);
    return false;
  });
  bank_.sweep();
}

}  // namespace hammer
