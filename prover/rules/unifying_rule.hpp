// What the rules of the superposition calculus have in common. Each unifies two terms, builds its
// conclusion under the unifier, and requires that the literals it worked on are still eligible.
//
// A literal is eligible if it is selected, or if it is maximal in a clause where none is selected.
// The first premise's variables are on side 0 of the unifier, and the second's on side 1. The
// search and the replay build a conclusion with the same code, so both number its variables alike.
#pragma once

#include "prover/rules/rule.hpp"
#include "prover/terms/unifier.hpp"

namespace hammer::rules {

class UnifyingRule : public GeneratingRule {
 public:
  explicit UnifyingRule(RuleContext& context)
      : GeneratingRule(context), unifier_(space_.bank, space_.work) {}

  void replay_inference(const Inference& how, Replay& replay) final {
    replaying_ = true;
    require_replayed(unify(how) && build_afresh(how, replay.literals));
    explain(how, replay);
    replay.remove_trivial_literals();
  }

 protected:
  virtual bool unify(const Inference& how) = 0;
  // Appends the conclusion under the current unifier. Returns false if a side condition fails.
  virtual bool build(const Inference& how, std::vector<Literal>& conclusion) = 0;
  // Describes the inference that was just built as a proof step.
  virtual void explain(const Inference& how, Replay& replay) = 0;

  // These two return false once the search has a refutation. `infer` uses the current unifier.
  bool unify_and_infer(const Inference& how) { return !unify(how) || infer(how); }
  bool infer(const Inference& how) {
    if (!build_afresh(how, builder_.literals)) return true;
    builder_.start(how);
    builder_.inference.rule = id_;
    return context_.conclude(builder_);
  }

  // Appends the instances of a premise's literals, apart from the one that the inference works on.
  void add_side_literals(const Inference& how, uint32_t premise, std::vector<Literal>& conclusion) {
    for (int32_t index = 0; const Literal literal : how.parents[premise]->literals()) {
      if (index++ != how.detail[premise]) conclusion.push_back(unifier_.instance(literal, premise));
    }
  }

  // Returns false if the premise's literal took part as a maximal one, and a side literal exceeds
  // it under the unifier. The instances of the side literals end the list. Call this after they are
  // built, or it would change the numbers of the variables.
  bool stays_eligible(const Inference& how, uint32_t premise, std::span<const Literal> instances) {
    const Clause& clause = *how.parents[premise];
    if (clause.selected || replaying_ || !how.literal(premise, premise).eligible()) return true;
    const Literal* instance = instances.last(clause.size - 1).data();
    Literal pivot;
    for (int32_t index = 0; const Literal literal : clause.literals()) {
      if (index++ == how.detail[premise]) continue;
      const Literal other = *instance++;
      if (!literal.eligible()) continue;
      if (pivot.atom() == nullptr)
        pivot = unifier_.instance(how.literal(premise, premise), premise);
      if (!space_.fits(std::array{pivot})) return false;
      if (space_.ordering.compare(other, pivot) == Order::greater) return false;
    }
    return true;
  }

  bool add_side_literals_if_eligible(const Inference& how, uint32_t premise,
                                     std::vector<Literal>& conclusion) {
    add_side_literals(how, premise, conclusion);
    return space_.fits(conclusion) && stays_eligible(how, premise, conclusion);
  }

  // Calls `visit` with the index of each other positive literal that has the predicate of the given
  // one, for as long as it returns true.
  template <class Visit>
  bool for_each_factor(const Clause& given, int32_t index, const Visit& visit) {
    space_.work.spend(uint64_t{3} * given.size);
    const int32_t predicate = given.literals()[index].atom()->head;
    for (int32_t second = 0; second < static_cast<int32_t>(given.size); ++second) {
      const Literal other = given.literals()[second];
      if (second == index || !other.positive() || other.atom()->head != predicate) continue;
      if (!visit(second)) return false;
    }
    return true;
  }

  // Adds to `count` the occurrences of the index's terms that unify with the query.
  void count_unifiable(const indexes::FingerprintIndex& index, Term* query, size_t limit,
                       size_t& count) {
    if (count > limit) return;
    index.unifiable(query, [&](Term* term, Occurrences found) {
      if (unifier_.unify(query, 0, term, 1)) count += found.size();
      return count <= limit;
    });
  }

  [[nodiscard]] bool replaying() const { return replaying_; }

  Unifier unifier_;

 private:
  bool build_afresh(const Inference& how, std::vector<Literal>& conclusion) {
    space_.work.spend(60);
    conclusion.clear();
    unifier_.restart_numbering();
    return build(how, conclusion);
  }

  ClauseBuilder builder_;
  // Once the search is over, eligibility is ignored: it may have changed since the inference.
  bool replaying_ = false;
};

}  // namespace hammer::rules
