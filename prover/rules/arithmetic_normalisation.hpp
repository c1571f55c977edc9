// Evaluation and normal forms (Reger, Schoisswohl and Voronkov, "Making theory reasoning simpler",
// 2021).
//
// An operation on numerals is replaced by its value, and each comparison is written with $less. A
// literal that is false is removed, and a clause with a true one is deleted. Under `normal_forms`,
// polynomials are also multiplied out and sorted, and what both sides of a literal have is
// cancelled.
//
// It applies only if:
//  - the operation is no division by 0;
//  - each numerator and denominator fits in 64 bits, and the search has a constant left for it;
//  - a product has at most 64 monomials, of degree at most 32.
#pragma once

#include "prover/arithmetic/normal_form.hpp"
#include "prover/rules/lemma.hpp"

namespace hammer::rules {

class ArithmeticNormalisation final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    for (size_t index = 0; index < clause.literals.size();) {
      const Literal literal = clause.literals[index];
      const auto result = normaliser_.literal(with_normal_arguments(literal, nullptr));
      if (result == Result(true)) return false;
      if (result == Result(literal)) {
        ++index;
        continue;
      }
      clause.record({Step::Kind::other, id_, nullptr, literal.atom()});
      put(clause.literals, index, result);
      const size_t before = clause.literals.size();
      if (!space_.fits(clause.literals) || !remove_trivial_literals(clause.literals)) return false;
      if (result != Result(false) && clause.literals.size() == before) ++index;
    }
    return true;
  }

  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    for (const Step& step : steps) {
      replay.end_step();
      replay.begin_step("arithmetic_normalisation", identity);
      const size_t index = replay.index_of(step.term);
      const Literal middle = rewrite_arguments(replay.place_of(replay.literals[index]), replay);
      const Result result = normaliser_.literal(middle);
      if (result != Result(middle) && !is_reflexive(middle.atom())) {
        std::vector<Literal> lemma{middle.negated()};
        if (const auto* literal = std::get_if<Literal>(&result)) lemma.push_back(*literal);
        replay.resolve(state_lemma(context_.store, lemma), lemma[0], identity);
      }
      replay.drop_reflexive();
      put(replay.literals, index, result);
      replay.remove_trivial_literals();
    }
  }

 private:
  using Result = std::variant<Literal, bool>;
  using Log = std::vector<arithmetic::Normaliser::Rewrite>;

  Literal with_normal_arguments(Literal literal, Log* log) {
    return {space_.bank.canonical(normaliser_.arguments(literal.atom(), log)), literal.positive()};
  }

  Literal rewrite_arguments(size_t place, Replay& replay) {
    Log log;
    const Literal result = with_normal_arguments(replay.stated()[place], &log);
    for (auto& [path, from, to] : log) {
      const int32_t equality =
          space_.numbers.symbol(arithmetic::Operation::equal, space_.numbers.sort(from));
      const Literal equation(space_.bank.equation(equality, from, to), true);
      replay.rewrite(state_lemma(context_.store, {equation}), equation,
                     equation.atom()->argument(0) == from ? 0 : 1, identity, place,
                     std::move(path));
    }
    return result;
  }

  static void put(std::vector<Literal>& literals, size_t index, const Result& result) {
    if (const auto* literal = std::get_if<Literal>(&result)) {
      literals[index] = *literal;
    } else {
      literals.erase(literals.begin() + static_cast<ptrdiff_t>(index));
    }
  }

  arithmetic::Normaliser normaliser_{space_.numbers, space_.bank, space_.work,
                                     space_.options.arithmetic == Arithmetic::evaluation};
};

}  // namespace hammer::rules
