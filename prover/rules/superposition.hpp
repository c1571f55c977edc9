// Superposition (Bachmair and Ganzinger, 1994), in its simultaneous form (Benanav, 1990).
//
// From l = r | C and L[s] | D, infer (L | D)σ with every occurrence of sσ replaced by rσ, together
// with Cσ. Here σ is the most general unifier of l and s.
//
// It applies only if:
//  - s is not a variable, and has the sort of l;
//  - rσ is neither greater than lσ nor equal to it;
//  - if L is an equation, s lies in a side that is not the smaller one after σ;
//  - l = r and L are eligible, and still are after σ;
//  - under the option `superposition = units`, C is empty.
#pragma once

#include "prover/rules/superposition_places.hpp"
#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

// The first premise holds the equation, and the second the target s.
class Superposition final : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

  void update(bool active, Clause* clause) override {
    for (uint32_t index = 0; index < clause->size; ++index) {
      const Literal literal = clause->literals()[index];
      if (!literal.eligible()) continue;
      for (Term* term : targets_of(literal)) targets_.update(active, term, {clause, index, 0, 0});
      for (uint32_t side = 0; side < 2 && may_be_source(*clause); ++side) {
        if (!is_source_side(space_, literal, side)) continue;
        sources_.update(active, literal.atom()->argument(side), {clause, index, side, 0});
      }
    }
  }

  bool generate_from_literal(Clause& given, int32_t index) override {
    for (uint32_t side = 0; side < 2 && may_be_source(given); ++side) {
      if (is_source_side(space_, given.literals()[index], side) &&
          !superpose_from(given, index, side)) {
        return false;
      }
    }
    return std::ranges::all_of(targets_of(given.literals()[index]),
                               [&](Term* target) { return superpose_into(given, index, target); });
  }

  void count_inferences(Literal literal, size_t limit, size_t& count) override {
    for (uint32_t side = 0; side < 2; ++side) {
      if (!is_source_side(space_, literal, side)) continue;
      count_unifiable(targets_, literal.atom()->argument(side), limit, count);
    }
    for (Term* target : targets_of(literal)) count_unifiable(sources_, target, limit, count);
  }

  [[nodiscard]] size_t bytes() const override { return sources_.bytes() + targets_.bytes(); }

 private:
  [[nodiscard]] bool may_be_source(const Clause& clause) const {
    return clause.size == 1 || space_.options.superposition == SuperpositionSources::all;
  }

  // The subterms of the literal that may serve as s, each once.
  const std::vector<Term*>& targets_of(Literal literal) {
    find_targets(space_, literal, subterms_);
    space_.work.spend(uint64_t{5} * literal.atom()->size);
    return subterms_;
  }

  // Variables carry no sort, so one that serves as l takes it from its equation.
  [[nodiscard]] bool same_sort(const Term* equation, const Term* term) const {
    const auto& symbols = space_.input.symbols;
    return symbols[equation->head].argument_sorts[0] == symbols[term->head].sort;
  }

  bool superpose_from(Clause& given, int32_t index, uint32_t side) {
    const Term* equation = given.literals()[index].atom();
    Term* source = equation->argument(side);
    return targets_.unifiable(source, [&](Term* target, Occurrences found) {
      if (source->is_variable() && !same_sort(equation, target)) return true;
      if (!unifier_.unify(source, 0, target, 1)) return true;
      return std::ranges::all_of(found, [&](const Occurrence& into) {
        return infer({InferenceKind::superposition,
                      {&given, into.clause},
                      {index, static_cast<int32_t>(into.literal)},
                      static_cast<uint8_t>(side),
                      target});
      });
    });
  }

  bool superpose_into(Clause& given, int32_t index, Term* target) {
    return sources_.unifiable(target, [&](Term* source, Occurrences found) {
      if (!unifier_.unify(source, 0, target, 1)) return true;
      return std::ranges::all_of(found, [&](const Occurrence& from) {
        if (from.clause == &given) return true;  // superpose_from has made this inference.
        if (source->is_variable() &&
            !same_sort(from.clause->literals()[from.literal].atom(), target)) {
          return true;
        }
        return infer({InferenceKind::superposition,
                      {from.clause, &given},
                      {static_cast<int32_t>(from.literal), index},
                      static_cast<uint8_t>(from.side),
                      target});
      });
    });
  }

  bool unify(const Inference& how) override {
    return unifier_.unify(how.literal(0, 0).atom()->argument(how.side(0)), 0, how.target, 1);
  }

  bool build(const Inference& how, std::vector<Literal>& conclusion) override {
    ordering::Ordering& ordering = space_.ordering;
    Bank& bank = space_.bank;
    Term* equation = how.literal(0, 0).atom();
    const Literal into = how.literal(1, 1);
    if (is_direct(how)) {
      Term* right = equation->argument(1 - how.side(0));
      conclusion.push_back(
          bank.map(into, [&](Term* argument) { return replaced(argument, how.target, right); }));
      return space_.fits(conclusion);
    }
    const Literal instance = unifier_.instance(into, 1);
    const Term* from = unifier_.instance(how.target, 1);
    Term* to = unifier_.instance(equation->argument(1 - how.side(0)), 0);
    if (from == to || !space_.fits(std::array{instance, Literal(to, true)})) return false;
    if (ordering.orientation(equation) == Order::incomparable && ordering.greater(to, from)) {
      return false;
    }
    if (into.is_equation() && ordering.orientation(into.atom()) == Order::incomparable) {
      Term* atom = instance.atom();
      const auto holds_target = [&](uint32_t side) {
        return ordering.may_be_greater(atom, side) && bank.contains(atom->argument(side), from);
      };
      if (!holds_target(0) && !holds_target(1)) return false;
    }
    conclusion.push_back(instance);
    if (!add_side_literals_if_eligible(how, 1, conclusion)) return false;
    for (Literal& literal : conclusion) literal = bank.replace(literal, from, to);
    return add_side_literals_if_eligible(how, 0, conclusion);
  }

  // Between oriented unit clauses no side condition needs Lσ, so `quick_rewriting` does not build
  // it. Then only s itself is replaced, and not the other terms that σ makes equal to it.
  bool is_direct(const Inference& how) {
    if (!space_.options.quick_rewriting) return false;
    return std::ranges::all_of(how.parents, [&](const Clause* parent) {
      Term* atom = parent->literals()[0].atom();
      return parent->size == 1 &&
             (!atom->is_equation || space_.ordering.orientation(atom) != Order::incomparable);
    });
  }

  Term* replaced(Term* term, const Term* target, Term* right) {
    if (term == target) return unifier_.instance(right, 0);
    if (term->size <= target->size) return unifier_.instance(term, 1);
    space_.work.spend(15);
    return space_.bank.map(term, [&](Term* argument) { return replaced(argument, target, right); });
  }

  void explain(const Inference& how, Replay& replay) override {
    replay.begin_step("superposition", *how.parents[1], substitution_of(unifier_, 1));
    const bool direct = is_direct(how);
    const Term* target = direct ? how.target : unifier_.instance(how.target, 1);
    for (size_t place = 0; place < replay.stated().size(); ++place) {
      Term* atom = replay.stated()[place].atom();
      for (Replay::Path& path : paths_to(direct ? atom : unifier_.instance(atom, 1), target)) {
        replay.rewrite(*how.parents[0], how.literal(0, 0), how.side(0),
                       substitution_of(unifier_, 0), place, std::move(path));
      }
    }
  }

  indexes::FingerprintIndex sources_{space_.input.symbols.size(), space_.work};
  indexes::FingerprintIndex targets_{space_.input.symbols.size(), space_.work};
  std::vector<Term*> subterms_;
};

}  // namespace hammer::rules
