// Evaluates terms and literals, and puts them in normal form. What is too large stays as it is.
#pragma once

#include <variant>

#include "prover/arithmetic/polynomial.hpp"

namespace hammer::arithmetic {

class Normaliser {
 public:
  struct Rewrite {
    std::vector<uint32_t> path;  // From the atom down.
    Term* from;
    Term* to;
  };

  // With `evaluates_only`, it computes only where all operands are numerals.
  Normaliser(Signature& signature, terms::Bank& bank, WorkCounter& work, bool evaluates_only)
      : signature_(signature),
        polynomials_(signature, bank, work),
        bank_(bank),
        work_(work),
        evaluates_only_(evaluates_only) {}

  // Normalises the arguments, and keeps their order. The log gets each change, innermost first.
  Term* arguments(Term* atom, std::vector<Rewrite>* log = nullptr);
  // An equivalent literal or a truth value, for a literal whose arguments are normal.
  std::variant<Literal, bool> literal(Literal literal);

 private:
  Term* below(Term* term, bool within_polynomial);
  Term* normal(Term* term);
  Term* evaluated(Term* term);
  std::variant<Literal, bool> bound(Constraint constraint);
  std::variant<Literal, bool> equation(Constraint constraint);

  Signature& signature_;
  Polynomials polynomials_;
  terms::Bank& bank_;
  WorkCounter& work_;
  bool evaluates_only_;
  std::vector<uint32_t> path_;
  std::vector<Rewrite>* log_ = nullptr;
};

}  // namespace hammer::arithmetic
