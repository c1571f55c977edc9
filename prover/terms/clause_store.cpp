#include "prover/terms/clause_store.hpp"

#include <memory>
#include <new>

#include "prover/base/hash.hpp"
#include "prover/base/large_table.hpp"

namespace hammer::terms {
namespace {

constexpr size_t kMostSlots = size_t{1} << 20U;
constexpr size_t kClausesAhead = 16;  // A collection fetches clauses this many places early.

size_t bytes_of(size_t literals, size_t steps, size_t assertions) {
  return sizeof(Clause) + (literals * sizeof(Literal)) + (steps * sizeof(Step)) +
         (assertions * sizeof(int32_t));
}

uint16_t capped(uint32_t count) { return std::min<uint32_t>(count, UINT16_MAX); }

void take_ancestry(Lineage& lineage, const Lineage& source) {
  lineage.formulas |= source.formulas;
  lineage.sine_level = std::min(lineage.sine_level, source.sine_level);
  lineage.far_level = std::max(lineage.far_level, source.far_level);
  lineage.goal |= source.goal;
  lineage.support |= source.support;
}

void take_parent(Lineage& lineage, const Lineage& parent) {
  take_ancestry(lineage, parent);
  lineage.depth = std::max(lineage.depth, parent.depth);
  lineage.steps = capped(lineage.steps + parent.steps);
  lineage.leaves = capped(lineage.leaves + parent.leaves);
  lineage.goal_leaves = capped(lineage.goal_leaves + parent.goal_leaves);
  lineage.theory_leaves = std::min(lineage.theory_leaves + parent.theory_leaves, UINT8_MAX);
}

void inherit(Lineage& lineage, const ClauseBuilder& builder) {
  const auto& [first, second] = builder.inference.parents;
  if (first == nullptr) return;
  lineage = first->lineage;
  if (second != nullptr) take_parent(lineage, second->lineage);
  for (const Step& step : builder.steps) {
    if (step.by == nullptr) continue;
    (step.kind == Step::Kind::unit_resolution ? take_parent : take_ancestry)(lineage,
                                                                             step.by->lineage);
  }
  if (is_generating(builder.inference.kind)) {
    lineage.depth = capped(lineage.depth + 1);
    lineage.steps = capped(lineage.steps + 1);
  }
  if (builder.inference.kind != InferenceKind::simplification) {
    lineage.was_processed = lineage.matches_hint = false;
    lineage.relevance = lineage.margin = 0;
  }
}

uint64_t hash_of(const ClauseBuilder& builder) {
  uint64_t hash = 0;
  for (const Literal literal : builder.literals) {
    hash += hash_combine(literal.atom()->hash, literal.positive() ? 1ULL << 32U : 0);
  }
  for (const int32_t assertion : builder.assertions) hash = hash_combine(hash, assertion);
  return hash;
}

}  // namespace

Clause* ClauseStore::store(const ClauseBuilder& builder) {
  work_.spend(150);
  const Inference& how = builder.inference;
  auto* clause = new (arena_.allocate(
      bytes_of(builder.literals.size(), builder.steps.size(), builder.assertions.size()))) Clause;
  clause->id = next_id_++;
  clause->size = builder.literals.size();
  clause->assertion_count = builder.assertions.size();
  clause->step_count = builder.steps.size();
  clause->detail = how.detail;
  clause->rule = how.rule;
  clause->kind = how.kind;
  clause->origin = how.kind == InferenceKind::simplification ? how.parents[0]->origin : how.kind;
  clause->state = ClauseState::retired;
  clause->sides = how.sides;
  clause->selected = clause->pinned = clause->adopted = false;
  clause->parents = how.parents;
  clause->target = how.target;
  inherit(clause->lineage, builder);
  Literal* literal = clause->literals().data();
  for (const Literal source : builder.literals) *literal++ = {source.atom(), source.positive()};
  Step* after_steps = std::uninitialized_copy(builder.steps.begin(), builder.steps.end(),
                                              reinterpret_cast<Step*>(literal));
  std::ranges::copy(builder.assertions, reinterpret_cast<int32_t*>(after_steps));
  // Parents of a generating inference were pinned when they became active.
  if (!is_generating(how.kind) && how.parents[0] != nullptr) how.parents[0]->pinned = true;
  clauses_.push_back(clause);
  return clause;
}

void ClauseStore::expect(const ClauseBuilder& builder) const {
  __builtin_prefetch(&slots_[hash_of(builder) & (slots_.size() - 1)]);
}

bool ClauseStore::has_duplicate(const ClauseBuilder& builder) {
  work_.spend(80);
  last_hash_ = hash_of(builder);
  const Slot& slot = slots_[last_hash_ & (slots_.size() - 1)];
  Clause* duplicate = slot.clause;
  if (duplicate == nullptr || slot.hash != last_hash_ ||
      duplicate->size != builder.literals.size() ||
      !std::ranges::equal(duplicate->assertions(), builder.assertions) ||
      !std::ranges::is_permutation(duplicate->literals(), builder.literals)) {
    return false;
  }
  duplicate->adopted = true;
  // What made a clause with assertions redundant may have been retracted since.
  return duplicate->state == ClauseState::passive || duplicate->state == ClauseState::active ||
         (duplicate->state == ClauseState::redundant && duplicate->assertion_count == 0 &&
          duplicate != builder.inference.parents[0]);
}

void ClauseStore::remember(Clause* clause) {
  if (++remembered_ * 2 > slots_.size() && slots_.size() < kMostSlots) {
    std::vector<Slot> larger = large_table<Slot>(slots_.size() * 4);
    for (const Slot& duplicate : slots_) {
      if (duplicate.clause != nullptr) larger[duplicate.hash & (larger.size() - 1)] = duplicate;
    }
    slots_ = std::move(larger);
  }
  slots_[last_hash_ & (slots_.size() - 1)] = {last_hash_, clause};
}

void ClauseStore::collect() {
  const auto is_garbage = [&](const Clause* clause) {
    work_.spend(30);
    return !clause->pinned && clause->state != ClauseState::passive &&
           clause->state != ClauseState::locked;
  };
  for (size_t index = 0; index < slots_.size(); ++index) {
    __builtin_prefetch(slots_[(index + kClausesAhead) & (slots_.size() - 1)].clause);
    if (slots_[index].clause != nullptr && is_garbage(slots_[index].clause)) slots_[index] = {};
  }
  size_t kept = 0;
  for (size_t index = 0; index < clauses_.size(); ++index) {
    Clause* later = clauses_[std::min(index + kClausesAhead, clauses_.size() - 1)];
    __builtin_prefetch(later);
    __builtin_prefetch(later + 1);  // Its literals.
    Clause* clause = clauses_[index];
    if (is_garbage(clause)) {
      arena_.release(clause, bytes_of(clause->size, clause->step_count, clause->assertion_count));
      continue;
    }
    clauses_[kept++] = clause;
    for (const Literal literal : clause->literals()) bank_.mark(literal.atom());
    for (const Step& step : clause->steps()) bank_.mark(step.term);
  }
  clauses_.resize(kept);
  bank_.sweep();
}

}  // namespace hammer::terms
