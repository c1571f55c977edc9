// Gaussian variable elimination (Reger, Schoisswohl and Voronkov, 2021).
//
// Replace L | C by its instance in which X has the value that makes L false. Normalisation then
// removes L. So X + 1 != a | p(X) becomes p(a - 1).
//
// It applies only if:
//  - L compares two polynomials, and X is a summand of their difference and in no other summand;
//  - the factor of X is 1 or -1, if it is an integer;
//  - L is a disequation, or X does not occur in C.
#pragma once

#include "prover/arithmetic/polynomial.hpp"
#include "prover/rules/rule.hpp"

namespace hammer::rules {

class GaussianElimination final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    for (size_t index = 0; index < clause.literals.size();) {
      const std::optional<Binding> binding = solve(clause.literals, index++);
      if (!binding) continue;
      clause.record({Step::Kind::other, id_, nullptr, clause.literals[index - 1].atom()});
      substitute(clause.literals, *binding);
      if (!space_.fits(clause.literals) || !remove_trivial_literals(clause.literals)) return false;
      index = 0;
    }
    return true;
  }

  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    for (const Step& step : steps) {
      replay.end_step();
      const Binding binding = solve(replay.literals, replay.index_of(step.term)).value();
      replay.begin_step("gaussian_elimination", [&](Term* variable) {
        return variable == binding.variable ? binding.value : variable;
      });
      substitute(replay.literals, binding);
      replay.remove_trivial_literals();
    }
  }

 private:
  using Relation = arithmetic::Constraint::Relation;

  struct Binding {
    Term* variable;
    Term* value;
  };

  std::optional<Binding> solve(std::span<const Literal> literals, size_t index) {
    if (literals[index].atom()->is_ground()) return std::nullopt;
    try {
      const auto constraint = polynomials_.constraint(literals[index]);
      if (!constraint) return std::nullopt;
      for (const arithmetic::Summand& summand : constraint->polynomial.summands) {
        if (!is_isolated(*constraint, summand)) continue;
        const auto holders = std::ranges::count_if(literals, [&](Literal literal) {
          return space_.bank.contains(literal.atom(), summand.monomial);
        });
        if (holders > 1 && constraint->relation != Relation::nonzero) continue;
        return Binding{summand.monomial, falsifying_value(*constraint, summand)};
      }
    } catch (const arithmetic::TooLarge&) {
      space_.work.spend(arithmetic::kWorkPerThrow);
    }
    return std::nullopt;
  }

  bool is_isolated(const arithmetic::Constraint& constraint, const arithmetic::Summand& summand) {
    if (!summand.monomial->is_variable()) return false;
    if (space_.numbers.is_integer(constraint.sort) && summand.factor.abs() != 1) return false;
    return std::ranges::none_of(constraint.polynomial.summands, [&](const auto& other) {
      space_.work.spend(4);
      return &other != &summand && space_.bank.contains(other.monomial, summand.monomial);
    });
  }

  Term* falsifying_value(const arithmetic::Constraint& constraint,
                         const arithmetic::Summand& summand) {
    const bool true_at_zero =
        constraint.relation == Relation::zero || constraint.relation == Relation::nonnegative;
    // With this value the polynomial is -1, or else 0.
    arithmetic::Polynomial value{{summand}, true_at_zero ? -1 : 0};
    value.add(constraint.polynomial, -1);
    value.scale(1 / summand.factor);
    return polynomials_.term(value, constraint.sort);
  }

  void substitute(std::vector<Literal>& literals, Binding binding) {
    for (Literal& literal : literals) {
      literal = space_.bank.replace(literal, binding.variable, binding.value);
    }
  }

  arithmetic::Polynomials polynomials_{space_.numbers, space_.bank, space_.work};
};

}  // namespace hammer::rules
