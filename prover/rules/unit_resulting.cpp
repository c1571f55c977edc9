#include "prover/rules/unit_resulting.hpp"

namespace hammer {
namespace {

constexpr int kStepsPerGiven = 3'000;

}  // namespace

void UnitResulting::update(bool present, Clause* clause) {
  if (clause->size != 1) return;
  const Literal literal = clause->literals()[0];
  units_[literal.positive() ? 1 : 0].update(present, literal.atom(), {clause, 0, 0, 0});
}

void UnitResulting::generate(Clause& given) {
  steps_left_ = kStepsPerGiven;
  if (given.size > kLongestNucleus) return;
  if (given.size > 1) {
    start(given);
    extend(0, 0);
    return;
  }
  const Literal unit = given.literals()[0];
  all_clauses_.atoms(!unit.positive()).unifiable(unit.atom(), [&](Term* atom, Occurrences found) {
    if (!calculus_.unifier().unify(atom, 0, unit.atom(), 1)) return true;
    for (const Occurrence& nucleus : found) {
      if (nucleus.clause->size == 1 || nucleus.clause->size > kLongestNucleus) continue;
      start(*nucleus.clause);
      resolve(0, nucleus.literal, given, 0);
      if (steps_left_ <= 0) break;
    }
    return steps_left_ > 0;
  });
}

void UnitResulting::start(Clause& nucleus) {
  drafts_[0].start_copy(nucleus);
  drafts_[0].inference.rule = Rule::unit_resulting_resolution;
}

void UnitResulting::resolve(size_t depth, size_t index, Clause& unit, size_t kept) {
  --steps_left_;
  space_.meter.spend(60);
  Draft& next = drafts_[depth + 1];
  next = drafts_[depth];
  next.record(Step::Kind::resolve, &unit, next.literals[index].atom());
  if (calculus_.resolve_with_unit(next.literals, index, unit) && tidy(next.literals)) {
    extend(depth + 1, kept);
  }
}

// The first `kept` literals, one at most, are to stay.
void UnitResulting::extend(size_t depth, size_t kept) {
  Draft& draft = drafts_[depth];
  if (draft.literals.size() <= 1) {
    sink_(draft);
    return;
  }
  const Literal literal = draft.literals[kept];
  units_[literal.positive() ? 0 : 1].unifiable(literal.atom(), [&](Term* atom, Occurrences found) {
    if (calculus_.unifier().unify(literal.atom(), 0, atom, 1)) {
      resolve(depth, kept, *found.front().clause, kept);
    }
    return steps_left_ > 0;
  });
  if (kept == 0 && steps_left_ > 0) extend(depth, 1);
}

}  // namespace hammer
