// Undoes the encoding of Horn clauses as unit equations (Claessen and Smallbone, "Efficient
// encodings of first-order Horn formulas in equational logic", 2018).
//
// Given an input clause f(X, X, Y, Z) = Y, replace f(a, b, c, d) = d | C by a != b | c = d | C.
// Literal selection and subsumption can then work on the condition.
//
// It applies only if:
//  - X, Y and Z are different variables, and the input clause rests on no AVATAR assertion;
//  - the problem has equations in the sort of a.
// The result says nothing of the case that a and b differ, so it makes the search incomplete.
#pragma once

#include "prover/rules/rule.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

class HornDecoding final : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  void note_input(Clause* clause) override {
    if (!clause->is_unit_equation() || clause->assertion_count != 0) return;
    const Term* atom = clause->literals()[0].atom();
    const Term* left = atom->argument(0);
    if (left->arity != 4 || left->occurrences != 4 || left->size != 5) return;
    if (left->argument(0) != left->argument(1) || left->argument(2) != atom->argument(1)) return;
    if (std::popcount(left->variable_mask) != 3) return;
    const auto& symbols = space_.input.symbols;
    const auto equality = std::ranges::find_if(symbols, [&](const cnf::ClauseSymbol& symbol) {
      return symbol.kind == cnf::ClauseSymbolKind::equality &&
             symbol.argument_sorts[0] == symbols[left->head].argument_sorts[0];
    });
    if (equality == symbols.end()) return;
    clause->pinned = true;
    laws_.push_back({left->head, static_cast<int32_t>(equality - symbols.begin()), clause});
  }

  bool simplify(ClauseBuilder& clause, Stage /*stage*/) override {
    for (size_t index = 0; !laws_.empty() && index < clause.literals.size();) {
      const Literal literal = clause.literals[index++];
      const Law* law = law_for(literal);
      if (law == nullptr) continue;
      space_.complete = false;
      clause.record({Step::Kind::other, id_, law->clause, literal.atom()});
      decode(clause.literals, index - 1, *law);
      if (!remove_trivial_literals(clause.literals)) return false;
      index = 0;
    }
    return true;
  }

  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    for (const Step& step : steps) {
      replay.end_step();
      replay.begin_step("horn_decoding", identity);
      const size_t index = replay.index_of(step.term);
      const size_t place = replay.place_of(replay.literals[index]);
      const uint32_t side = replay.stated()[place].atom() == step.term ? 0 : 1;
      const Term* encoded = step.term->argument(0);
      const uint32_t sort = space_.input.symbols[encoded->head].argument_sorts[0];
      replay.rewrite_assuming(encoded->argument(0), sort, place, {side, 1});
      const Literal equation = step.by->literals()[0];
      matcher_.clear();
      for (const uint32_t argument : {0, 2, 3}) {
        const Term* variable = equation.atom()->argument(0)->argument(argument);
        require_replayed(matcher_.extend(variable, encoded->argument(argument)));
      }
      replay.rewrite(*step.by, equation, 0, substitution_of(matcher_), place, {side});
      decode(replay.literals, index, *std::ranges::find(laws_, step.by, &Law::clause));
      replay.remove_trivial_literals();
    }
  }

 private:
  struct Law {
    int32_t symbol;
    int32_t equality;  // Of the conditions.
    Clause* clause;
  };

  // The side that holds the other is the larger, and so comes first.
  const Law* law_for(Literal literal) {
    if (!literal.positive() || !literal.is_equation()) return nullptr;
    const Term* left = literal.atom()->argument(0);
    if (left->arity != 4 || left->argument(3) != literal.atom()->argument(1)) return nullptr;
    space_.work.spend(2 * laws_.size());
    const auto law = std::ranges::find(laws_, left->head, &Law::symbol);
    return law == laws_.end() ? nullptr : &*law;
  }

  void decode(std::vector<Literal>& literals, size_t index, const Law& law) {
    const Term* atom = literals[index].atom();
    const auto parts = atom->argument(0)->arguments();
    literals[index] = {space_.bank.equation(atom->head, parts[2], parts[3]), true};
    literals.emplace_back(space_.bank.equation(law.equality, parts[0], parts[1]), false);
  }

  Matcher matcher_{space_.bank, space_.work};
  std::vector<Law> laws_;
};

}  // namespace hammer::rules
