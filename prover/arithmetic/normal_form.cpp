#include "prover/arithmetic/normal_form.hpp"

#include <algorithm>

namespace hammer::arithmetic {
namespace {

using Relation = Constraint::Relation;

// The divisor is not 0.
Rational whole_quotient(Operation operation, Rational dividend, Rational divisor) {
  const Rational exact = dividend / divisor;
  if (operation == Operation::quotient_t || operation == Operation::remainder_t) {
    return exact.truncate();
  }
  const bool euclidean = operation == Operation::quotient_e || operation == Operation::remainder_e;
  return euclidean && divisor < 0 ? exact.ceiling() : exact.floor();
}

// The value of a function that is no ring operation. A division by 0 has none.
std::optional<Rational> value_at(Operation operation, Rational first, Rational second) {
  switch (operation) {
    case Operation::floor:
    case Operation::to_int:
      return first.floor();
    case Operation::ceiling:
      return first.ceiling();
    case Operation::truncate:
      return first.truncate();
    case Operation::round:
      return first.round();
    case Operation::abs:
      return first.abs();
    case Operation::to_rat:
    case Operation::to_real:
      return first;
    default:
      break;
  }
  if (second == 0) return std::nullopt;
  if (operation == Operation::quotient) return first / second;
  const Rational quotient = whole_quotient(operation, first, second);
  return operation >= Operation::remainder_e ? first - (quotient * second) : quotient;
}

bool holds_of(Relation relation, Rational value) {
  if (relation == Relation::zero) return value == 0;
  if (relation == Relation::nonzero) return value != 0;
  return relation == Relation::positive ? value > 0 : value >= 0;
}

// Makes the factors coprime integers or, in a field, the first one 1 or -1.
void reduce_factors(Polynomial& polynomial, bool integer) {
  int64_t divisor = 0;
  for (const Summand& each : polynomial.summands) {
    divisor = std::gcd(divisor, each.factor.numerator());
  }
  polynomial.scale(1 / (integer ? divisor : polynomial.summands[0].factor.abs()));
}

}  // namespace

Term* Normaliser::arguments(Term* atom, std::vector<Rewrite>* log) {
  log_ = log;
  path_.clear();
  return below(atom, false);
}

// A polynomial is rewritten once, at its top, so within it only the unknowns change.
Term* Normaliser::below(Term* term, bool within_polynomial) {
  uint32_t index = 0;
  return bank_.map(term, [&](Term* argument) {
    work_.spend(12);
    path_.push_back(index++);
    const bool continues = within_polynomial && is_ring_operation(signature_.operation(argument));
    Term* result = continues ? below(argument, true) : normal(argument);
    path_.pop_back();
    return result;
  });
}

Term* Normaliser::normal(Term* term) {
  if (term->is_variable()) return term;
  const Operation operation = signature_.operation(term);
  term = below(term, !evaluates_only_ && is_ring_operation(operation));
  if (operation == Operation::none) return term;
  try {
    Term* result = evaluated(term);
    if (result != term && log_ != nullptr) log_->push_back({path_, term, result});
    return result;
  } catch (const TooLarge&) {
    work_.spend(kWorkPerThrow);
    return term;
  }
}

Term* Normaliser::evaluated(Term* term) {
  const Operation operation = signature_.operation(term);
  const uint32_t sort = signature_.sort(term);
  const auto is_numeral = [&](const Term* each) { return signature_.is_numeral(each); };
  const bool of_numerals = std::ranges::all_of(term->arguments(), is_numeral);
  if (evaluates_only_ && !of_numerals) return term;
  if (operation == Operation::numeral || is_ring_operation(operation)) {
    return polynomials_.term(polynomials_.of(term), sort);
  }
  Term* first = term->argument(0);
  const Term* last = term->arguments().back();
  if (of_numerals) {
    const auto value = value_at(operation, signature_.value(first), signature_.value(last));
    return value ? polynomials_.numeral(*value, sort) : term;
  }
  if (signature_.operand_sort(term) != sort) return term;
  if (operation >= Operation::to_int && operation != Operation::to_rat) return first;
  if (operation != Operation::quotient || !is_numeral(last) || signature_.value(last) == 0) {
    return term;
  }
  Polynomial dividend = polynomials_.of(first);
  dividend.scale(1 / signature_.value(last));
  return polynomials_.term(dividend, sort);
}

std::variant<Literal, bool> Normaliser::literal(Literal literal) {
  const Term* atom = literal.atom();
  const Operation operation = signature_.operation(atom);
  if (operation == Operation::none) return literal;
  const bool of_numerals = std::ranges::all_of(
      atom->arguments(), [&](const Term* each) { return signature_.is_numeral(each); });
  if (operation == Operation::is_int || operation == Operation::is_rat) {
    if (!of_numerals) return literal;
    const bool holds =
        operation == Operation::is_rat || signature_.value(atom->argument(0)).is_whole();
    return holds == literal.positive();
  }
  if (evaluates_only_ && !of_numerals) {
    if (operation == Operation::equal) return literal;
    const bool strict = operation == Operation::less || operation == Operation::greater;
    const size_t low = operation == Operation::less || operation == Operation::greatereq ? 0 : 1;
    return Literal(polynomials_.apply(Operation::less, signature_.operand_sort(atom),
                                      atom->argument(low), atom->argument(1 - low)),
                   strict == literal.positive());
  }
  try {
    Constraint constraint = polynomials_.constraint(literal).value();
    Polynomial& polynomial = constraint.polynomial;
    if (polynomial.summands.empty()) return holds_of(constraint.relation, polynomial.constant);
    reduce_factors(polynomial, signature_.is_integer(constraint.sort));
    return constraint.is_bound() ? bound(std::move(constraint)) : equation(std::move(constraint));
  } catch (const TooLarge&) {
    work_.spend(kWorkPerThrow);
    return literal;
  }
}

// The atom is `low < high`, with no negative number on either side.
std::variant<Literal, bool> Normaliser::bound(Constraint constraint) {
  Polynomial& excess = constraint.polynomial;  // The atom says that it is above 0.
  bool positive = constraint.relation == Relation::positive;
  if (!positive) excess.scale(-1);
  if (signature_.is_integer(constraint.sort)) {
    excess.constant = excess.constant.ceiling();
    // Integers have two ways to say it, such as a < b + 1 and ~(b < a). Only one is kept.
    if (excess.constant > 0) {
      excess.scale(-1);
      excess.constant = excess.constant + 1;
      positive = !positive;
    }
  }
  Polynomial low;
  Polynomial high;
  for (const auto& [monomial, factor] : excess.summands) {
    (factor > 0 ? high : low).summands.push_back({monomial, factor.abs()});
  }
  (excess.constant > 0 ? high : low).constant = excess.constant.abs();
  Term* first = polynomials_.term(low, constraint.sort);
  Term* second = polynomials_.term(high, constraint.sort);
  return Literal(polynomials_.apply(Operation::less, constraint.sort, first, second), positive);
}

// One side is a single summand, without a factor if possible, so that it can be rewritten.
std::variant<Literal, bool> Normaliser::equation(Constraint constraint) {
  Polynomial& rest = constraint.polynomial;
  const bool positive = constraint.relation == Relation::zero;
  if (signature_.is_integer(constraint.sort) && !rest.constant.is_whole()) return !positive;
  auto place = std::ranges::find_if(rest.summands,
                                    [](const Summand& each) { return each.factor.abs() == 1; });
  if (place == rest.summands.end()) place = rest.summands.begin();
  const Summand subject = *place;
  rest.summands.erase(place);
  if (subject.factor > 0) rest.scale(-1);
  Term* first = polynomials_.term({{{subject.monomial, subject.factor.abs()}}}, constraint.sort);
  Term* second = polynomials_.term(rest, constraint.sort);
  return Literal(polynomials_.apply(Operation::equal, constraint.sort, first, second), positive);
}

}  // namespace hammer::arithmetic
