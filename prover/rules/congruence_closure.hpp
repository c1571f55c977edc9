// Congruence closure in splitting, as in AVATAR modulo equality (Reger, Bjørner, Suda and Voronkov,
// 2016).
//
// Replace a ground unit clause by the empty clause, if it contradicts the earlier ones by the laws
// of equality. A component is tested as soon as it is asserted, so the SAT solver learns that a
// case is impossible before any clause of it has been given.
//
// It applies only if:
//  - each unit is a component, an input clause or a given clause, and its assertions hold;
//  - each has at most 100 symbols;
//  - the rule has had less than a quarter of the search's work. The calculus is complete without
//  it.
#pragma once

#include <unordered_set>

#include "prover/rules/congruence.hpp"
#include "prover/rules/rule.hpp"

namespace hammer::rules {

class CongruenceClosure final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    Clause* unit = stored_ground_unit(clause);
    const uint64_t before = space_.work.spent();
    if (unit == nullptr || spent_ > kHeadStart + (before / 4) || known_.contains(unit)) return true;
    if (const auto conflict = add(unit)) {
      const auto record = [&](Step::Kind kind, Clause* by, Term* atom) {
        clause.record({kind, id_, by, atom});
      };
      record(Step::Kind::focus, conflict->denial, conflict->denial->literals()[0].atom());
      for (const auto [equation, atom] : conflict->rewrites) {
        record(Step::Kind::rewrite, equation, atom);
      }
      if (Clause* fact = conflict->fact) {
        record(Step::Kind::subsumption_resolution, fact, fact->literals()[0].atom());
      }
      clause.literals.clear();
    }
    spent_ += space_.work.spent() - before;
    return true;
  }

  [[nodiscard]] size_t bytes() const override { return closure_.bytes(); }

  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    replay.begin_step("congruence", *steps.front().by, identity);
    const Term* atom = steps.front().term;
    const bool mirrored = replay.stated()[0].atom() != atom;
    for (const Step& step : steps.subspan(1)) {
      const Literal unit = step.by->literals()[0];
      if (step.kind == Step::Kind::subsumption_resolution) {
        replay.resolve(*step.by, unit, identity);
        continue;
      }
      Replay::Path path;
      const uint32_t side = find_rewrite(atom, step.term, unit.atom(), path);
      if (mirrored) path[0] = 1 - path[0];
      replay.rewrite(*step.by, unit, side, identity, 0, std::move(path));
      atom = step.term;
    }
    if (atom->is_equation) replay.drop_reflexive();
    replay.literals.clear();
  }

 private:
  static constexpr uint32_t kLargestUnit = 100;
  static constexpr uint64_t kHeadStart = 1'000'000;

  // The stored clause of which this is an unchanged copy, if it is one for the closure.
  Clause* stored_ground_unit(const ClauseBuilder& clause) const {
    if (clause.literals.size() != 1 || clause.inference.kind != InferenceKind::simplification) {
      return nullptr;
    }
    Clause* stored = clause.inference.parents[0];
    const Term* atom = clause.literals[0].atom();
    const bool suits = atom->is_ground() && atom->size <= kLargestUnit;
    return suits && !clause.differs_from(*stored) && context_.holds(*stored) ? stored : nullptr;
  }

  // Units whose assertions were retracted stay in the closure until they spoil a conflict.
  std::optional<Congruence::Conflict> add(Clause* unit) {
    const bool rebuilt = broken_;
    if (rebuilt) rebuild();
    unit->pinned = true;
    broken_ = !closure_.add(unit);
    if (!broken_) {
      units_.push_back(unit);
      known_.insert(unit);
      return std::nullopt;
    }
    auto conflict = closure_.explain();
    if (conflict && holds(*conflict)) return conflict;
    return rebuilt ? std::nullopt : add(unit);
  }

  // The units were consistent, and so are those that are left.
  void rebuild() {
    closure_.clear();
    std::erase_if(units_, [&](Clause* unit) {
      space_.work.spend(20);
      if (context_.holds(*unit) && closure_.add(unit)) return false;
      known_.erase(unit);
      return true;
    });
  }

  [[nodiscard]] bool holds(const Congruence::Conflict& conflict) const {
    return context_.holds(*conflict.denial) &&
           (conflict.fact == nullptr || context_.holds(*conflict.fact)) &&
           std::ranges::all_of(conflict.rewrites, [&](const Congruence::Rewrite& rewrite) {
             return context_.holds(*rewrite.equation);
           });
  }

  // Finds where the equation turned one atom into the other, and returns the side that was there.
  static uint32_t find_rewrite(const Term* before, const Term* after, const Term* equation,
                               Replay::Path& path) {
    while (true) {
      for (uint32_t side = 0; side < 2; ++side) {
        if (before == equation->argument(side) && after == equation->argument(1 - side))
          return side;
      }
      require_replayed(before != after && before->head == after->head);
      uint32_t index = 0;
      while (before->argument(index) == after->argument(index)) ++index;
      path.push_back(index);
      before = before->argument(index);
      after = after->argument(index);
    }
  }

  Congruence closure_{space_};
  std::vector<Clause*> units_;  // Those in the closure, oldest first.
  std::unordered_set<const Clause*> known_;
  bool broken_ = false;  // Whether the closure ended in a conflict.
  uint64_t spent_ = 0;
};

}  // namespace hammer::rules
