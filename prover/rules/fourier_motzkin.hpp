// Fourier-Motzkin elimination between clauses (Korovin and others, "ALASCA", 2023).
//
// From j·s + p > 0 | C and -k·t + q > 0 | D, infer (k·p + j·q > 0 | C | D)σ, where σ is the most
// general unifier of s and t. Either bound may be weak, and the conclusion is weak if both are. A
// strict bound on integers is first made weak, by taking 1 away.
//
// It applies only if:
//  - j and k are positive;
//  - s and t are not variables, and no other summand of their literals is greater;
//  - both literals are eligible.
#pragma once

#include "prover/arithmetic/polynomial.hpp"
#include "prover/rules/lemma.hpp"
#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

// An inference has s by its place in `sides`, and t as its target.
class FourierMotzkin final : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

  void update(bool active, Clause* clause) override {
    for (uint32_t index = 0; index < clause->size; ++index) {
      if (!clause->literals()[index].eligible()) continue;
      for (const Pivot& pivot : pivots_of(clause->literals()[index])) {
        summands_[pivot.positive].update(active, pivot.monomial, {clause, index, 0, 0});
      }
    }
  }

  bool generate_from_literal(Clause& given, int32_t index) override {
    return std::ranges::all_of(pivots_of(given.literals()[index]), [&](const Pivot& pivot) {
      return summands_[!pivot.positive].unifiable(pivot.monomial, [&](Term* t, Occurrences found) {
        if (!unifier_.unify(pivot.monomial, 0, t, 1)) return true;
        return std::ranges::all_of(found, [&](const Occurrence& other) {
          return infer({InferenceKind::resolution,
                        {&given, other.clause},
                        {index, static_cast<int32_t>(other.literal)},
                        pivot.place,
                        t});
        });
      });
    });
  }

  [[nodiscard]] size_t bytes() const override { return summands_.bytes(); }

 private:
  using Constraint = arithmetic::Constraint;
  using Summand = arithmetic::Summand;

  static constexpr size_t kMostSummands = 32;

  struct Pivot {
    Term* monomial;
    uint8_t place;
    bool positive;
  };

  std::vector<Pivot> pivots_of(Literal literal) {
    std::vector<Pivot> pivots;
    std::vector<Summand> summands;
    try {
      const auto bound = polynomials_.constraint(literal);
      if (bound && bound->is_bound()) summands = bound->polynomial.summands;
    } catch (const arithmetic::TooLarge&) {
      space_.work.spend(arithmetic::kWorkPerThrow);
    }
    for (size_t place = 0; place < summands.size() && summands.size() <= kMostSummands; ++place) {
      Term* monomial = summands[place].monomial;
      const auto exceeds = [&](const Summand& other) {
        return other.monomial != monomial && space_.ordering.greater(other.monomial, monomial);
      };
      // Only a term of the clause is safe from garbage collection.
      if (monomial->is_variable() || std::ranges::any_of(summands, exceeds) ||
          !space_.bank.contains(literal.atom(), monomial)) {
        continue;
      }
      const bool positive = summands[place].factor.numerator() > 0;
      pivots.push_back({monomial, static_cast<uint8_t>(place), positive});
    }
    return pivots;
  }

  std::vector<Summand> summands_of(const Inference& how, uint32_t premise) {
    return polynomials_.constraint(how.literal(premise, premise)).value().polynomial.summands;
  }

  bool unify(const Inference& how) override {
    return unifier_.unify(summands_of(how, 0)[how.sides].monomial, 0, how.target, 1);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    for (uint32_t premise = 0; premise < 2; ++premise) {
      lemma_[premise] = unifier_.instance(how.literal(premise, premise), premise).negated();
    }
    if (!space_.fits(std::span(lemma_).first(2))) return false;
    try {
      lemma_[2] = combination(how);
    } catch (const arithmetic::TooLarge&) {
      space_.work.spend(arithmetic::kWorkPerThrow);
      return false;
    }
    conclusion.push_back(lemma_[2]);
    add_side_literals(how, 0, conclusion);
    add_side_literals(how, 1, conclusion);
    return space_.fits(conclusion);
  }

  Literal combination(const Inference& how) {
    const std::vector<Summand> others = summands_of(how, 1);
    const std::array factors{std::ranges::find(others, how.target, &Summand::monomial)->factor,
                             summands_of(how, 0)[how.sides].factor};
    const uint32_t sort = space_.numbers.sort(how.target);
    arithmetic::Polynomial total;
    bool strict = false;
    for (uint32_t premise = 0; premise < 2; ++premise) {
      Constraint bound = polynomials_.constraint(lemma_[premise].negated()).value();
      if (bound.relation == Constraint::Relation::positive) {
        const bool integer = space_.numbers.is_integer(sort);
        if (integer) bound.polynomial.constant = bound.polynomial.constant - 1;
        strict = strict || !integer;
      }
      total.add(bound.polynomial, factors[premise].abs());
    }
    Term* sum = polynomials_.term(total, sort);
    Term* zero = polynomials_.numeral(0, sort);
    return {polynomials_.apply(arithmetic::Operation::less, sort, strict ? zero : sum,
                               strict ? sum : zero),
            strict};
  }

  void explain(const Inference& how, Replay& replay) override {
    const Clause& lemma = state_lemma(context_.store, {lemma_.begin(), lemma_.end()});
    replay.begin_step("fourier_motzkin", *how.parents[0], substitution_of(unifier_, 0));
    replay.resolve(lemma, lemma_[0], identity);
    replay.resolve(*how.parents[1], how.literal(1, 1), substitution_of(unifier_, 1));
  }

  arithmetic::Polynomials polynomials_{space_.numbers, space_.bank, space_.work};
  BySign<indexes::FingerprintIndex> summands_{space_, space_.work};
  std::array<Literal, 3> lemma_;  // Of the latest inference: the negated bounds, and their sum.
};

}  // namespace hammer::rules
