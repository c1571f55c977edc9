// Reads numeric terms as polynomials, and writes these back as terms. Anything here may throw
// TooLarge.
#pragma once

#include "prover/arithmetic/signature.hpp"
#include "prover/terms/bank.hpp"

namespace hammer::arithmetic {

using terms::Literal;

// A monomial is an unknown, or a product of unknowns in a fixed order. An unknown is any term but a
// numeral, a sum, a difference, a negation and a product.
struct Summand {
  Term* monomial;
  Rational factor;
};

struct Polynomial {
  std::vector<Summand> summands;  // The largest monomial first, each once, and no factor is 0.
  Rational constant = 0;

  void add(const Polynomial& other, Rational factor);
  void scale(Rational factor);
};

// What a literal says of a polynomial.
struct Constraint {
  enum class Relation : uint8_t { zero, nonzero, positive, nonnegative };

  Polynomial polynomial;
  Relation relation;
  uint32_t sort;

  [[nodiscard]] bool is_bound() const { return relation >= Relation::positive; }
};

inline bool is_ring_operation(Operation operation) { return operation <= Operation::product; }

inline bool is_comparison(Operation operation) {
  return operation >= Operation::less && operation <= Operation::greatereq;
}

class Polynomials {
 public:
  Polynomials(Signature& signature, terms::Bank& bank, WorkCounter& work)
      : signature_(signature), bank_(bank), work_(work) {}

  Polynomial of(Term* term);
  // Nothing unless the literal is a comparison or an equation of numbers.
  std::optional<Constraint> constraint(Literal literal);

  Term* term(const Polynomial& polynomial, uint32_t sort);
  Term* numeral(Rational value, uint32_t sort) {
    return bank_.make(signature_.numeral(value, sort), {});
  }
  Term* apply(Operation operation, uint32_t sort, Term* one, Term* other) {
    return bank_.canonical(bank_.make(signature_.symbol(operation, sort), std::array{one, other}));
  }

 private:
  void collect(Term* term, Rational factor, Polynomial& total);
  void collect_product(Term* term, Rational factor, Polynomial& total);
  Term* times(Term* monomial, Term* other, uint32_t sort);

  Signature& signature_;
  terms::Bank& bank_;
  WorkCounter& work_;
};

}  // namespace hammer::arithmetic
