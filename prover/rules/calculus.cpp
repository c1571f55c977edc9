#include "prover/rules/calculus.hpp"

namespace hammer::rules {

bool Calculus::unify(const Inference& how) {
  Term* atom = how.literal(0, 0).atom();
  switch (how.rule) {
    case Rule::resolution: {
      Term* partner = how.literal(1, 1).atom();
      return unifier_.unify(atom, 0, how.side(1) == 0 ? partner : space_.bank.mirrored(partner), 1);
    }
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
  space_.work.spend(60);
  conclusion.clear();
  unifier_.restart_numbering();
  switch (how.rule) {
    case Rule::resolution: {
      add_others(how, 0, conclusion);
      add_others(how, 1, conclusion);
      const auto of_first = std::span(conclusion).first(how.parents[0]->size - 1);
      return fits(conclusion) && stays_maximal(how, 0, of_first) &&
             stays_maximal(how, 1, conclusion);
    }
    case Rule::superposition:
      if (!superpose(how, conclusion)) return false;
      break;
    case Rule::equality_factoring:
      if (!factor_equations(how, conclusion)) return false;
      break;
    default:
      break;
  }
  add_others(how, 0, conclusion);
  return fits(conclusion) && stays_maximal(how, 0, conclusion);
}

void Calculus::add_others(const Inference& how, uint32_t parent, std::vector<Literal>& conclusion) {
  for (int32_t index = 0; const Literal literal : how.parents[parent]->literals()) {
    if (index++ != how.detail[parent]) conclusion.push_back(unifier_.instance(literal, parent));
  }
}

// False if the parent's literal took part as a maximal one, and no longer is. The instances of
// its other literals end the list. This comes last, or it would change the variables' numbers.
bool Calculus::stays_maximal(const Inference& how, uint32_t parent,
                             std::span<const Literal> instances) {
  const Clause& clause = *how.parents[parent];
  if (clause.selected || replaying_ || !how.literal(parent, parent).eligible()) return true;
  const Literal* instance = instances.last(clause.size - 1).data();
  Literal pivot;
  for (int32_t index = 0; const Literal literal : clause.literals()) {
    if (index++ == how.detail[parent]) continue;
    const Literal other = *instance++;
    if (!literal.eligible()) continue;
    if (pivot.atom() == nullptr) pivot = unifier_.instance(how.literal(parent, parent), parent);
    if (!fits(std::array{pivot})) return false;
    if (space_.ordering.compare(other, pivot) == Order::greater) return false;
  }
  return true;
}

bool Calculus::superpose(const Inference& how, std::vector<Literal>& conclusion) {
  ordering::Ordering& ordering = space_.ordering;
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
  add_others(how, 1, conclusion);
  if (!fits(conclusion) || !stays_maximal(how, 1, conclusion)) return false;
  for (Literal& literal : conclusion) literal = bank.replace(literal, from, to);
  return true;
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
  return true;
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

}  // namespace hammer::rules
