// Replaces what first-order logic cannot say by new constants, and defines those: lambdas,
// conditional terms, formulas in arguments, and large shared subterms.
//
// Each new constant has a meaning, which is a closed term over the problem's constants. With every
// constant read as its meaning, a lifted formula has the normal form of the original.
#pragma once

#include "prover/base/options.hpp"
#include "prover/translate/facts.hpp"

namespace hammer::translate {

// A formula without lambdas, and the fact that it restates. One without a fact holds by the
// meanings of its constants.
struct LiftedFormula {
  TermId formula;
  FactId fact = kNone;
};

struct ArgumentCounts {
  uint32_t least, most;
};

// By constant: with how many arguments it occurs. The sides of equations between functions count
// only if `sides` is set.
std::unordered_map<TermId, ArgumentCounts> argument_counts(Calculus& calculus,
                                                           std::span<const TermId> roots,
                                                           bool sides);

class Lifting {
 public:
  Lifting(Calculus& calculus, Facts& facts, std::span<const FactId> all, const Options& options);

  void add(FactId fact);
  // Defines a constant for the lambda, whose free variables become its parameters.
  void define(TermId lambda) { term(lambda); }

  [[nodiscard]] const std::vector<LiftedFormula>& formulas() const { return formulas_; }
  // The term with the new constants replaced by their meanings.
  TermId meaning(TermId term) { return calculus_.replace(term, meanings_); }
  // Whether the constant stands for a formula in an argument, and so is no predicate.
  [[nodiscard]] bool is_truth_valued(TermId constant) const { return valued_.contains(constant); }

 private:
  enum class Polarity : uint8_t { positive, negative, both };
  // A term with free variables for its parameters, and the terms that they stand for.
  struct Abstraction {
    TermId body = kNoTerm;
    std::vector<TermId> parameters{};
    std::vector<TermId> arguments{};
  };

  TermId formula(TermId id, Polarity polarity);
  TermId connective(TermId id, Polarity polarity);
  TermId function_equation(TermId id, Polarity polarity);
  bool is_passed(TermId side);
  TermId term(TermId id);
  TermId convert(TermId id);
  TermId lambda(TermId id);
  TermId conditional(TermId id);
  TermId combinators(TermId id);
  TermId proxy(TermId id);

  Abstraction parametrise(TermId root, Lambdas how);
  TermId extract(TermId id, uint32_t depth, bool as_term, Lambdas how, Abstraction& abstraction);
  std::pair<TermId, bool> constant_for(const Abstraction& abstraction, const char* name,
                                       bool valued);
  TermId named(const Abstraction& abstraction, const char* name, bool valued = false);

  Calculus& calculus_;
  Facts& facts_;
  const Options& options_;
  std::unordered_map<TermId, ArgumentCounts> counts_;
  std::vector<LiftedFormula> formulas_;
  std::unordered_set<TermId> shared_;
  std::unordered_map<uint64_t, TermId> lifted_formulas_;  // By term and polarity.
  TermMap lifted_terms_;
  std::unordered_map<uint64_t, TermId> constants_;  // By what they abbreviate.
  TermMap meanings_;
  std::unordered_set<TermId> valued_;
};

}  // namespace hammer::translate
