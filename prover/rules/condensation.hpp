// Condensation (Joyner, 1976).
//
// Replace L | C by C if some σ maps each literal of L | C to a literal of C. The two clauses then
// subsume each other.
//
// It applies only to the given clause, and the effort per literal is bounded.
#pragma once

#include "prover/indexes/subsumption_matcher.hpp"
#include "prover/rules/rule.hpp"

namespace hammer::rules {

class Condensation final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  bool simplify(ClauseBuilder& clause, Stage stage) override {
    if (stage != Stage::given) return true;
    for (size_t index = clause.literals.size(); index-- > 0;) {
      const Literal literal = clause.literals[index];
      const auto is_similar = [&](Literal other) {
        return other.atom()->head == literal.atom()->head && other.positive() == literal.positive();
      };
      space_.work.spend(4 * clause.literals.size());
      if (literal.atom()->is_ground() || std::ranges::count_if(clause.literals, is_similar) < 2) {
        continue;
      }
      scratch_ = clause.literals;
      if (!condense(scratch_, index, kStepsPerLiteral)) continue;
      clause.record({Step::Kind::other, id_, nullptr, literal.atom()});
      clause.literals = scratch_;
    }
    return true;
  }

  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    for (const Step& step : steps) {
      replay.end_step();
      require_replayed(condense(replay.literals, replay.index_of(step.term), INT64_MAX));
      replay.begin_step("condensation", substitution_of(matcher_.target().terms()));
      replay.remove_trivial_literals();
    }
  }

 private:
  static constexpr int64_t kStepsPerLiteral = 200;

  // Drops the literal, and tells whether the whole clause maps into what is left.
  bool condense(std::vector<Literal>& literals, size_t index, int64_t steps) {
    matcher_.set_pattern(literals);
    literals.erase(literals.begin() + static_cast<ptrdiff_t>(index));
    return matcher_.matches({literals, steps}, {.allow_merging = true});
  }

  indexes::ClauseMatcher matcher_{space_.bank, space_.work};
  std::vector<Literal> scratch_;
};

}  // namespace hammer::rules
