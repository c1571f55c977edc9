// A clause while it is being built and simplified. Most clauses die young, so builders reuse one
// set of buffers, and only survivors are stored.
#pragma once

#include <algorithm>
#include <vector>

#include "prover/terms/clause.hpp"

namespace hammer::terms {

// The fields of a Clause that say how it was inferred.
struct Inference {
  InferenceKind kind = InferenceKind::input;
  std::array<Clause*, 2> parents{};
  std::array<int32_t, 2> detail{};
  uint8_t sides = 0;
  Term* target = nullptr;
  RuleId rule{};

  static Inference input(int32_t index) {
    return {.kind = InferenceKind::input, .detail = {index}};
  }
  static Inference pair_like(int32_t sample) {
    return {.kind = InferenceKind::input, .detail = {sample, 1}};
  }
  static Inference lemma() { return {.kind = InferenceKind::input, .detail = {0, 2}}; }
  static Inference component(Clause* split, int32_t proposition) {
    return {.kind = InferenceKind::component, .parents = {split}, .detail = {proposition}};
  }
  static Inference refreshed(Clause* waiting) {
    return {.kind = InferenceKind::simplification, .parents = {waiting}, .detail = {1}};
  }
  static Inference of(const Clause& clause) {
    return {clause.kind,  clause.parents, clause.premise_literals(),
            clause.sides, clause.target,  clause.rule};
  }
  [[nodiscard]] Literal literal(size_t parent, size_t which) const {
    return parents[parent]->literals()[detail[which]];
  }
  [[nodiscard]] uint32_t side(size_t which) const { return (sides >> which) & 1U; }
};

struct ClauseBuilder {
  Inference inference;
  std::vector<Literal> literals;
  std::vector<Step> steps;
  std::vector<int32_t> assertions;  // In order.

  // The caller fills in the literals.
  void start(const Inference& how) {
    inference = how;
    steps.clear();
    assertions.clear();
    for (const Clause* parent : how.parents) {
      if (parent != nullptr) rest_on(*parent);
    }
  }

  void start_copy(Clause& clause) {
    start({.kind = InferenceKind::simplification, .parents = {&clause, nullptr}});
    literals.assign(clause.literals().begin(), clause.literals().end());
  }

  [[nodiscard]] bool differs_from(const Clause& clause) const {
    return !steps.empty() || literals.size() != clause.size;
  }

  // Adds the clause's AVATAR assertions to this one's.
  void rest_on(const Clause& clause) {
    for (const int32_t assertion : clause.assertions()) {
      const auto place = std::ranges::lower_bound(assertions, assertion);
      if (place == assertions.end() || *place != assertion) assertions.insert(place, assertion);
    }
  }

  // Inlined, the step is written once, in its place.
  [[gnu::always_inline]] void record(const Step& step) {
    steps.emplace_back() = step;
    if (step.by != nullptr && step.by->assertion_count != 0) rest_on(*step.by);
  }

  void remove(size_t index) { literals.erase(literals.begin() + static_cast<ptrdiff_t>(index)); }
};

inline bool is_reflexive(const Term* atom) {
  return atom->is_equation && atom->argument(0) == atom->argument(1);
}

// Whether no atom is reflexive or repeated. It takes linear time.
inline bool has_no_trivial_literal(std::span<const Literal> literals) {
  bool none = true;
  for (const Literal literal : literals) {
    none = none && !literal.atom()->marked && !is_reflexive(literal.atom());
    literal.atom()->marked = 1;
  }
  for (const Literal literal : literals) literal.atom()->marked = 0;
  return none;
}

// Drops repeated literals and t != t, and keeps the order. Returns false if the clause is a
// tautology.
inline bool remove_trivial_literals(std::vector<Literal>& literals) {
  constexpr size_t kLong = 64;
  if (literals.size() > kLong && has_no_trivial_literal(literals)) return true;
  size_t kept = 0;
  for (const Literal literal : literals) {
    if (is_reflexive(literal.atom())) {
      if (literal.positive()) return false;
      continue;
    }
    size_t duplicate = 0;
    while (duplicate < kept && literals[duplicate].atom() != literal.atom()) ++duplicate;
    if (duplicate == kept) {
      literals[kept++] = literal;
    } else if (literals[duplicate].positive() != literal.positive()) {
      return false;
    }
  }
  literals.resize(kept);
  return true;
}

}  // namespace hammer::terms
