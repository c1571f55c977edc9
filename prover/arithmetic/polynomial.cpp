#include "prover/arithmetic/polynomial.hpp"

#include <algorithm>

namespace hammer::arithmetic {
namespace {

constexpr size_t kMostProducts = 64;  // Of monomials, when one product is multiplied out.
constexpr size_t kHighestDegree = 32;

void merge_summands(std::vector<Summand>& summands) {
  std::ranges::sort(summands, [](const Summand& one, const Summand& other) {
    return one.monomial != other.monomial && terms::goes_first(one.monomial, other.monomial);
  });
  size_t kept = 0;
  for (const Summand summand : summands) {
    if (kept > 0 && summands[kept - 1].monomial == summand.monomial) {
      summands[kept - 1].factor = summands[kept - 1].factor + summand.factor;
    } else {
      summands[kept++] = summand;
    }
  }
  summands.resize(kept);
  std::erase_if(summands, [](const Summand& summand) { return summand.factor == 0; });
}

}  // namespace

void Polynomial::add(const Polynomial& other, Rational factor) {
  for (const Summand& each : other.summands) {
    summands.push_back({each.monomial, each.factor * factor});
  }
  constant = constant + (other.constant * factor);
  merge_summands(summands);
}

void Polynomial::scale(Rational factor) {
  for (Summand& summand : summands) summand.factor = summand.factor * factor;
  constant = constant * factor;
}

Polynomial Polynomials::of(Term* term) {
  Polynomial total;
  collect(term, 1, total);
  merge_summands(total.summands);
  return total;
}

void Polynomials::collect(Term* term, Rational factor, Polynomial& total) {
  work_.spend(50);
  const Operation operation = signature_.operation(term);
  if (operation == Operation::numeral) {
    total.constant = total.constant + (factor * signature_.value(term));
  } else if (operation == Operation::product) {
    collect_product(term, factor, total);
  } else if (operation == Operation::uminus) {
    collect(term->argument(0), -factor, total);
  } else if (is_ring_operation(operation)) {
    collect(term->argument(0), factor, total);
    collect(term->argument(1), operation == Operation::sum ? factor : -factor, total);
  } else {
    total.summands.push_back({term, factor});
  }
}

void Polynomials::collect_product(Term* term, Rational factor, Polynomial& total) {
  const Polynomial left = of(term->argument(0));
  const Polynomial right = of(term->argument(1));
  if (left.summands.size() * right.summands.size() > kMostProducts) throw TooLarge();
  const auto put = [&](Term* monomial, Rational multiple) {
    work_.spend(30);
    total.summands.push_back({monomial, factor * multiple});
  };
  total.constant = total.constant + (factor * left.constant * right.constant);
  for (const Summand& other : right.summands) put(other.monomial, left.constant * other.factor);
  for (const Summand& one : left.summands) {
    put(one.monomial, one.factor * right.constant);
    for (const Summand& other : right.summands) {
      put(times(one.monomial, other.monomial, signature_.sort(term)), one.factor * other.factor);
    }
  }
}

Term* Polynomials::times(Term* monomial, Term* other, uint32_t sort) {
  std::vector<Term*> unknowns;
  for (Term* rest : {monomial, other}) {
    for (; signature_.operation(rest) == Operation::product; rest = rest->argument(0)) {
      unknowns.push_back(rest->argument(1));
    }
    unknowns.push_back(rest);
  }
  if (unknowns.size() > kHighestDegree) throw TooLarge();
  std::ranges::sort(unknowns, [](const Term* first, const Term* second) {
    return first != second && terms::goes_first(first, second);
  });
  Term* product = unknowns[0];
  for (Term* unknown : std::span(unknowns).subspan(1)) {
    product = apply(Operation::product, sort, product, unknown);
  }
  return product;
}

std::optional<Constraint> Polynomials::constraint(Literal literal) {
  using Relation = Constraint::Relation;
  const Term* atom = literal.atom();
  const Operation operation = signature_.operation(atom);
  if (operation != Operation::equal && !is_comparison(operation)) return std::nullopt;
  const bool less = operation == Operation::less || operation == Operation::lesseq;
  const bool strict = operation == Operation::less || operation == Operation::greater;
  Constraint result{{},
                    strict == literal.positive() ? Relation::positive : Relation::nonnegative,
                    signature_.operand_sort(atom)};
  if (operation == Operation::equal) {
    result.relation = literal.positive() ? Relation::zero : Relation::nonzero;
  }
  const size_t higher = less == literal.positive() ? 1 : 0;
  collect(atom->argument(higher), 1, result.polynomial);
  collect(atom->argument(1 - higher), -1, result.polynomial);
  merge_summands(result.polynomial.summands);
  return result;
}

Term* Polynomials::term(const Polynomial& polynomial, uint32_t sort) {
  Term* total = nullptr;
  const auto append = [&](Term* part) {
    total = total == nullptr ? part : apply(Operation::sum, sort, total, part);
  };
  for (const auto& [monomial, factor] : polynomial.summands) {
    append(factor == 1 ? monomial
                       : apply(Operation::product, sort, numeral(factor, sort), monomial));
  }
  if (total == nullptr || polynomial.constant != 0) append(numeral(polynomial.constant, sort));
  return total;
}

}  // namespace hammer::arithmetic
