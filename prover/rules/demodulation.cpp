#include "prover/rules/demodulation.hpp"

#include <utility>

namespace hammer::rules {
namespace {

// Normal forms can be exponentially far away, and each step is recorded.
constexpr int kStepsPerClause = 5'000;
constexpr uint32_t kLargestResult = kHugeSize / 64;

}  // namespace

bool Demodulation::is_rule(Term* equation, uint32_t side) {
  const Term* left = equation->argument(side);
  const Term* right = equation->argument(1 - side);
  if (left->is_variable() || !space_.ordering.may_be_greater(equation, side)) return false;
  bool bound = true;
  for_each_variable(right, [&](uint32_t variable) {
    bound = bound && space_.bank.contains(left, space_.bank.variable(variable));
  });
  return bound;
}

void Demodulation::update(bool present, Clause* equation) {
  Term* atom = equation->literals()[0].atom();
  const bool oriented = space_.ordering.orientation(atom) != Order::incomparable;
  for (uint32_t side = 0; side < 2; ++side) {
    if (!is_rule(atom, side)) continue;
    if (present) ++date_;
    if (present && oriented) oriented_date_ = date_;
    (oriented ? oriented_ : unoriented_)
        .update(present, atom->argument(side), equation, side, date_);
  }
}

Term* Demodulation::apply(Term* equation, uint32_t side, Term* term) {
  if (!matcher_.match(equation->argument(side), term)) return nullptr;
  Term* result = matcher_.instance(equation->argument(1 - side));
  if (result->size > term->size && result->size > kLargestResult) return nullptr;
  const bool oriented = equation->orientation != Order::incomparable;
  return oriented || space_.ordering.greater(term, result) ? result : nullptr;
}

bool Demodulation::normalize(ClauseBuilder& builder, bool fully) {
  if (date_ == 0) return false;
  builder_ = &builder;
  fully_ = fully;
  steps_left_ = kStepsPerClause;
  const size_t steps = builder.steps.size();
  for (Literal& literal : builder.literals) {
    literal = normalize(literal, builder.literals.size() == 1);
  }
  return builder.steps.size() != steps;
}

Literal Demodulation::normalize(Literal literal, bool alone) {
  Term* atom = focus_ = literal.atom();
  if (!atom->is_equation) return {normal_form(atom), literal.positive()};
  if (!alone || !literal.positive()) {
    return space_.bank.map(literal, [&](Term* side) { return normal_form(side); });
  }
  Term* left = reduce(atom->argument(0), atom->argument(1));
  Term* right = reduce(atom->argument(1), left);
  return {focus_ != nullptr ? atom : space_.bank.equation(atom->head, left, right), true};
}

Term* Demodulation::reduce(Term* term, const Term* other_side) {
  while (!term->is_variable() && steps_left_ > 0) {
    if ((fully_ ? term->full_date : term->normal_date) >= (fully_ ? date_ : oriented_date_)) break;
    space_.work.spend(15);
    term = space_.bank.map(term, [&](Term* argument) { return normal_form(argument); });
    if (steps_left_ <= 0) break;
    bool held_back = false;
    Term* result = reduce_root(term, other_side, held_back);
    if (result == nullptr) {
      if (held_back) break;
      term->normal_date = date_;
      if (fully_) term->full_date = date_;
      break;
    }
    term = result;
  }
  return term;
}

// A unit equation's side is rewritten at its root only by a smaller or more general equation.
// Without this, completeness would be lost.
Term* Demodulation::reduce_root(Term* term, const Term* other_side, bool& held_back) {
  Term* result = nullptr;
  const auto accept = [&](Clause* rule, uint32_t side) {
    Term* equation = rule->literals()[0].atom();
    Term* candidate = apply(equation, side, term);
    if (candidate == nullptr) return false;
    if (other_side != nullptr && equation->argument(side)->size == term->size &&
        candidate != other_side && !space_.ordering.greater(other_side, candidate)) {
      held_back = true;
      return false;
    }
    if (focus_ != nullptr)
      builder_->record(Step::Kind::focus, nullptr, std::exchange(focus_, nullptr));
    builder_->record(side == 0 ? Step::Kind::rewrite : Step::Kind::rewrite_reversed, rule, term);
    --steps_left_;
    result = candidate;
    return true;
  };
  if (!oriented_.find(term, term->normal_date, accept) && fully_) {
    unoriented_.find(term, term->full_date, accept);
  }
  return result;
}

}  // namespace hammer::rules
