// Unit-resulting resolution (McCharen, Overbeek and Wos, 1976).
//
// From a nucleus L1 | ... | Ln | L and unit clauses K1, ..., Kn, infer Lσ, where σ is the most
// general substitution that makes each Ki the complement of Li. L may be missing, and the
// conclusion is then the empty clause.
//
// It ignores the ordering and the selection. It applies only if:
//  - the nucleus has from 2 to 10 literals;
//  - at most one of them is left.
// The calculus is complete without it, so it stops after a fixed number of steps per given clause.
#pragma once

#include "prover/rules/rule.hpp"
#include "prover/terms/unifier.hpp"

namespace hammer::rules {

// Resolves the literals of a clause away one at a time, each against a unit clause.
class UnitResolver {
 public:
  UnitResolver(Workspace& space, RuleId rule)
      : space_(space), rule_(rule), unifier_(space.bank, space.work) {}

  void start(ClauseBuilder& clause, Clause& nucleus) const {
    clause.start_copy(nucleus);
    clause.inference.kind = InferenceKind::unit_resulting_resolution;
    clause.inference.rule = rule_;
  }

  bool unifies(Term* atom, Term* unit) { return unifier_.unify(atom, 0, unit, 1); }

  // Returns false if the atoms do not unify, or if what is left is a tautology or too large.
  bool resolve(ClauseBuilder& clause, size_t index, Clause& unit) {
    clause.record({Step::Kind::unit_resolution, rule_, &unit, clause.literals[index].atom()});
    return remove(clause.literals, index, unit) && remove_trivial_literals(clause.literals);
  }

  void replay_steps(std::span<const Step> steps, Replay& replay) {
    for (const Step& step : steps) {
      replay.end_step();
      require_replayed(remove(replay.literals, replay.index_of(step.term), *step.by));
      replay.begin_step("resolution", substitution_of(unifier_, 0));
      replay.resolve(*step.by, step.by->literals()[0], substitution_of(unifier_, 1));
      replay.remove_trivial_literals();
    }
  }

 private:
  bool remove(std::vector<Literal>& literals, size_t index, const Clause& unit) {
    if (!unifies(literals[index].atom(), unit.literals()[0].atom())) return false;
    unifier_.instantiate_without(literals, index);
    return space_.fits(literals);
  }

  Workspace& space_;
  RuleId rule_;
  Unifier unifier_;
};

class UnitResultingResolution final : public GeneratingRule {
 public:
  using GeneratingRule::GeneratingRule;

  void update(bool active, Clause* clause) override {
    if (clause->size != 1) return;
    const Literal literal = clause->literals()[0];
    units_[literal.positive()].update(active, literal.atom(), {clause, 0, 0, 0});
  }

  bool generate_from_clause(Clause& given) override {
    steps_left_ = kStepsPerGivenClause;
    if (given.size == 1) {
      find_nuclei(given);
    } else if (given.size <= kLongestNucleus) {
      resolver_.start(partial_[0], given);
      extend(0, 0);
    }
    return !refuted_;
  }

  void replay_inference(const Inference& how, Replay& replay) override {
    replay.start_from(*how.parents[0]);
  }
  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    resolver_.replay_steps(steps, replay);
  }

 private:
  static constexpr int kStepsPerGivenClause = 3'000;
  static constexpr size_t kLongestNucleus = 10;

  [[nodiscard]] bool goes_on() const { return steps_left_ > 0 && !refuted_; }

  void find_nuclei(Clause& given) {
    const Literal unit = given.literals()[0];
    context_.active_atoms[!unit.positive()].unifiable(
        unit.atom(), [&](Term* atom, Occurrences found) {
          if (!resolver_.unifies(atom, unit.atom())) return true;
          for (const Occurrence& nucleus : found) {
            if (nucleus.clause->size == 1 || nucleus.clause->size > kLongestNucleus) continue;
            resolver_.start(partial_[0], *nucleus.clause);
            resolve(0, nucleus.literal, given, 0);
            if (!goes_on()) break;
          }
          return goes_on();
        });
  }

  void resolve(size_t depth, size_t index, Clause& unit, size_t kept) {
    --steps_left_;
    space_.work.spend(60);
    partial_[depth + 1] = partial_[depth];
    if (resolver_.resolve(partial_[depth + 1], index, unit)) extend(depth + 1, kept);
  }

  // `kept` is 1 if the first literal is to stay as the conclusion, and otherwise 0.
  void extend(size_t depth, size_t kept) {
    ClauseBuilder& clause = partial_[depth];
    if (clause.literals.size() <= 1) {
      refuted_ = !context_.conclude(clause);
      return;
    }
    const Literal literal = clause.literals[kept];
    units_[!literal.positive()].unifiable(literal.atom(), [&](Term* atom, Occurrences found) {
      if (resolver_.unifies(literal.atom(), atom))
        resolve(depth, kept, *found.front().clause, kept);
      return goes_on();
    });
    if (kept == 0 && goes_on()) extend(depth, 1);
  }

  UnitResolver resolver_{space_, id_};
  BySign<indexes::FingerprintIndex> units_{space_, space_.work};
  // What is left of the nucleus, by the number of units used.
  std::array<ClauseBuilder, kLongestNucleus + 1> partial_;
  int steps_left_ = 0;
  bool refuted_ = false;
};

}  // namespace hammer::rules
