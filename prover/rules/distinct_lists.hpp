// Long lists of constants that differ from each other. Each disequation a != b of a list is an
// input clause, but it is made only when a rule needs it: see distinct_cutting.hpp and
// distinct_release.hpp.
#pragma once

#include <unordered_map>

#include "prover/base/ids.hpp"
#include "prover/rules/rule.hpp"

namespace hammer::rules {

class DistinctLists {
 public:
  explicit DistinctLists(RuleContext& context)
      : context_(context), lists_(context.space.input.distinct_lists) {
    for (uint32_t list = 0; list < lists_.size(); ++list) {
      for (const uint32_t constant : lists_[list].constants) holders_[constant].push_back(list);
    }
  }

  [[nodiscard]] bool empty() const { return lists_.empty(); }

  [[nodiscard]] std::span<const uint32_t> holding(const Term* term) const {
    const auto found = holders_.find(static_cast<uint32_t>(term->head));
    return found == holders_.end() ? std::span<const uint32_t>() : found->second;
  }

  // A list that tells the two sides of the atom apart, or kNone.
  [[nodiscard]] uint32_t separating(const Term* atom) const {
    if (!atom->is_equation || is_reflexive(atom)) return kNone;
    const auto others = holding(atom->argument(1));
    for (const uint32_t list : holding(atom->argument(0))) {
      if (std::ranges::binary_search(others, list)) return list;
    }
    return kNone;
  }

  [[nodiscard]] bool is_made(const Term* equation) const { return made_.contains(equation); }

  Clause* disequation(Term* equation, uint32_t list) {
    Clause*& clause = made_[equation];
    if (clause != nullptr) return clause;
    const uint32_t sample = lists_[list].sample;
    builder_.start(Inference::pair_like(static_cast<int32_t>(sample)));
    builder_.literals.assign(1, {equation, false});
    clause = context_.store.store(builder_);
    clause->pinned = clause->lineage.support = true;
    const cnf::InputClause& source = context_.space.input.clauses[sample];
    clause->lineage.formulas = uint64_t{1} << (source.formula % 64);
    clause->lineage.sine_level = clause->lineage.far_level = source.sine_level;
    return clause;
  }

 private:
  RuleContext& context_;
  std::span<const cnf::DistinctList> lists_;
  std::unordered_map<uint32_t, std::vector<uint32_t>> holders_;  // By constant, in order.
  std::unordered_map<const Term*, Clause*> made_;
  ClauseBuilder builder_;
};

}  // namespace hammer::rules
