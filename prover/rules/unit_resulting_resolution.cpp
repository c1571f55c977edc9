#include "prover/rules/unit_resulting_resolution.hpp"

namespace hammer::rules {
namespace {

constexpr int kStepsPerGiven = 3'000;

}  // namespace

void UnitResultingResolution::update(bool present, Clause* clause) {
  if (clause->size != 1) return;
  const Literal literal = clause->literals()[0];
  units_[literal.positive() ? 1 : 0].update(present, literal.atom(), {clause, 0, 0, 0});
}

void UnitResultingResolution::generate(Clause& given) {
  steps_left_ = kStepsPerGiven;
  if (given.size > kLongestNucleus) return;
  if (given.size > 1) {
    start(given);
    extend(0, 0);
    return;
  }
  const Literal unit = given.literals()[0];
  all_clauses_.atoms(!unit.positive())
      .unifiable(unit.atom(), [&](Term* atom, indexes::Occurrences found) {
        if (!calculus_.unifier().unify(atom, 0, unit.atom(), 1)) return true;
        for (const indexes::Occurrence& nucleus : found) {
          if (nucleus.clause->size == 1 || nucleus.clause->size > kLongestNucleus) continue;
          start(*nucleus.clause);
          resolve(0, nucleus.literal, given, 0);
          if (steps_left_ <= 0) break;
        }
        return steps_left_ > 0;
      });
}

void UnitResultingResolution::start(Clause& nucleus) {
  builders_[0].start_copy(nucleus);
  builders_[0].inference.rule = Rule::unit_resulting_resolution;
}

void UnitResultingResolution::resolve(size_t depth, size_t index, Clause& unit, size_t kept) {
  --steps_left_;
  space_.work.spend(60);
  ClauseBuilder& next = builders_[depth + 1];
  next = builders_[depth];
  next.record(Step::Kind::resolve, &unit, next.literals[index].atom());
  if (calculus_.resolve_with_unit(next.literals, index, unit) && tidy(next.literals)) {
    extend(depth + 1, kept);
  }
}

// The first `kept` literals, one at most, are to stay.
void UnitResultingResolution::extend(size_t depth, size_t kept) {
  ClauseBuilder& builder = builders_[depth];
  if (builder.literals.size() <= 1) {
    sink_(builder);
    return;
  }
  const Literal literal = builder.literals[kept];
  units_[literal.positive() ? 0 : 1].unifiable(
      literal.atom(), [&](Term* atom, indexes::Occurrences found) {
        if (calculus_.unifier().unify(literal.atom(), 0, atom, 1)) {
          resolve(depth, kept, *found.front().clause, kept);
        }
        return steps_left_ > 0;
      });
  if (kept == 0 && steps_left_ > 0) extend(depth, 1);
}

}  // namespace hammer::rules
