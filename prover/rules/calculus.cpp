#include "prover/rules/calculus.hpp"

namespace hammer {

bool Calculus::unify(const Inference& how) {
  Term* atom = how.literal(0, 0).atom();
  switch (how.rule) {
    case Rule::resolution:
      return unifier_.unify(atom, 0, how.literal(1, 1).atom(), 1);
    case Rule::superposition:
      return unifier_.unify(atom->argument(how.side(0)), 0, how.target, 1);
    case Rule::factoring:
      return unifier_.unify(atom, 0, how.literal(0, 1).atom(), 0);
    case Rule::equality_resolution:
      return unifier_.unify(atom->argument(0), 0, atom->argument(1), 0);
    case Rule::equality_factoring:
      return unifier_.unify(atom->argument(how.side(0)), 0,
                            how.literal(0, 1).atom()->argument(how.side(1)), 0);
    default:
      return false;
  }
}

bool Calculus::conclude(const Inference& how, std::vector<Literal>& conclusion) {
  space_.meter.spend(60);
  conclusion.clear();
  unifier_.restart_numbering();
  switch (how.rule) {
    case Rule::resolution:
      return add_others(how, 0, conclusion) && add_others(how, 1, conclusion) && fits(conclusion);
    case Rule::superposition:
      return superpose(how, conclusion) && fits(conclusion);
    case Rule::equality_factoring:
      return factor_equations(how, conclusion) && fits(conclusion);
    default:
      return add_others(how, 0, conclusion) && fits(conclusion);
  }
}

// False if the parent's literal took part as a maximal one, and no longer is.
bool Calculus::add_others(const Inference& how, uint32_t parent, std::vector<Literal>& conclusion) {
  const Clause& clause = *how.parents[parent];
  const auto used = static_cast<uint32_t>(how.detail[parent]);
  Literal pivot;
  for (uint32_t index = 0; index < clause.size; ++index) {
    if (index == used) continue;
    const Literal literal = clause.literals()[index];
    const Literal instance = unifier_.instance(literal, parent);
    conclusion.push_back(instance);
    if (clause.selected || !literal.eligible()) continue;
    if (pivot.atom() == nullptr) pivot = unifier_.instance(clause.literals()[used], parent);
    if (!fits(std::array{pivot, instance})) return false;
    if (space_.ordering.compare(instance, pivot) == Order::greater) return false;
  }
  return true;
}

bool Calculus::superpose(const Inference& how, std::vector<Literal>& conclusion) {
  Ordering& ordering = space_.ordering;
  Bank& bank = space_.bank;
  Term* equation = how.literal(0, 0).atom();
  const Literal into = how.literal(1, 1);
  const Literal instance = unifier_.instance(into, 1);
  const Term* from = unifier_.instance(how.target, 1);
  Term* to = unifier_.instance(equation->argument(1 - how.side(0)), 0);
  if (from == to || !fits(std::array{instance, Literal(to, true)})) return false;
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
  if (!add_others(how, 1, conclusion) || !fits(conclusion)) return false;
  for (Literal& literal : conclusion) literal = bank.replace(literal, from, to);
  return add_others(how, 0, conclusion);
}

// From s = t | s' = t' | C to t != t' | s' = t' | C.
bool Calculus::factor_equations(const Inference& how, std::vector<Literal>& conclusion) {
  const Term* first = how.literal(0, 0).atom();
  const Term* second = how.literal(0, 1).atom();
  const Term* shared = unifier_.instance(first->argument(how.side(0)), 0);
  Term* one = unifier_.instance(first->argument(1 - how.side(0)), 0);
  Term* other = unifier_.instance(second->argument(1 - how.side(1)), 0);
  if (!fits(std::array{Literal(shared, true), Literal(one, true)}) ||
      space_.ordering.greater(one, shared)) {
    return false;
  }
  conclusion.emplace_back(space_.bank.equation(first->head, one, other), false);
  return add_others(how, 0, conclusion);
}

bool Calculus::eliminate(std::vector<Literal>& literals, size_t disequation) {
  const Term* atom = literals[disequation].atom();
  return unifier_.unify(atom->argument(0), 0, atom->argument(1), 0) &&
         instantiate_without(literals, disequation);
}

bool Calculus::resolve_with_unit(std::vector<Literal>& literals, size_t index, const Clause& unit) {
  return unifier_.unify(literals[index].atom(), 0, unit.literals()[0].atom(), 1) &&
         instantiate_without(literals, index);
}

bool Calculus::instantiate_without(std::vector<Literal>& literals, size_t index) {
  literals.erase(literals.begin() + static_cast<ptrdiff_t>(index));
  for (Literal& literal : literals) literal = unifier_.instance(literal, 0);
  return fits(literals);
}

bool Calculus::fits(std::span<const Literal> literals) {
  for (const Literal literal : literals) {
    if (literal.atom()->size >= kHugeSize) [[unlikely]] {
      space_.complete = false;
      return false;
    }
  }
  return true;
}

}  // namespace hammer
