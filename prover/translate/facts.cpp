#include "prover/translate/facts.hpp"

#include <algorithm>
#include <array>

namespace hammer::translate {

FactId Facts::add(Fact fact) {
  calculus_.step(8);
  facts_.push_back(std::move(fact));
  return static_cast<FactId>(facts_.size() - 1);
}

OpenFormula Facts::open(TermId formula) {
  std::vector<TermId> variables;
  for (TermId rest = formula;; rest = calculus_.child(rest, calculus_[rest].arity - 1)) {
    const Term term = calculus_[rest];
    if (term.kind == TermKind::forall) {
      variables.push_back(calculus_.fresh_variable(term.detail));
    } else if (term.kind != TermKind::implication) {
      break;
    }
  }
  const TermId matrix = put(formula, variables);
  return {std::move(variables), matrix};
}

// All values go in at once: one alone might fold away the quantifier of the next.
TermId Facts::put(TermId formula, std::span<const TermId> values) {
  std::vector<TermId> guards;
  size_t used = 0;
  for (; used < values.size(); formula = calculus_.children(formula).back()) {
    if (calculus_.kind_of(formula) == TermKind::forall) {
      ++used;
    } else if (calculus_.kind_of(formula) == TermKind::implication) {
      guards.push_back(calculus_.substitute(calculus_.child(formula), values.first(used)));
    } else {
      break;
    }
  }
  formula = calculus_.substitute(formula, values.first(used));
  for (; !guards.empty(); guards.pop_back())
    formula = calculus_.implication(guards.back(), formula);
  return formula;
}

void Facts::put_terms(Fact& instance, std::span<const TermId> values,
                      std::span<const TermId> variables) {
  for (const TermId value : values) {
    instance.terms.push_back(calculus_.abstract(TermKind::lambda, variables, value));
  }
  instance.variables = static_cast<uint32_t>(variables.size());
  instance.formula = calculus_.abstract(TermKind::forall, variables, put(instance.formula, values));
}

FactId Facts::instantiate(FactId parent, std::span<const TypeId> types,
                          std::span<const TermId> values, std::span<const TermId> variables) {
  Fact instance{FactRule::instance,
                facts_[parent].standing,
                calculus_.instantiate_types(formula(parent), types),
                {parent}};
  instance.types.assign(types.begin(), types.end());
  put_terms(instance, values, variables);
  return add(std::move(instance));
}

FactId Facts::instantiate(FactId parent, const OpenFormula& opened, const TermMap& values) {
  std::vector<TermId> list = opened.variables;
  while (!list.empty() && !values.contains(list.back())) list.pop_back();
  for (TermId& variable : list) {
    if (const auto found = values.find(variable); found != values.end()) variable = found->second;
  }
  return instantiate(parent, {}, list, calculus_.free_variables(list));
}

// An equivalent formula that shows what a negation says: a conjunction, or another quantifier.
TermId Facts::negation_inwards(TermId formula, bool pointwise) {
  if (calculus_.kind_of(formula) != TermKind::negation) return formula;
  const TermId inside = calculus_.child(formula);
  const Term term = calculus_[inside];
  std::vector<TermId> parts = calculus_.children(inside);
  switch (term.kind) {
    case TermKind::disjunction:
      for (TermId& part : parts) part = calculus_.negation(part);
      return calculus_.join(TermKind::conjunction, parts);
    case TermKind::implication:
      return calculus_.join(TermKind::conjunction, {parts[0], calculus_.negation(parts[1])});
    case TermKind::forall:
    case TermKind::exists: {
      const TermKind dual = term.kind == TermKind::forall ? TermKind::exists : TermKind::forall;
      TermId body = calculus_.negation(parts[0]);
      if (calculus_.kind_of(parts[0]) == term.kind) body = negation_inwards(body, false);
      return calculus_.binder(dual, term.detail, body);
    }
    case TermKind::equality:
      if (!pointwise || !calculus_.is_function(parts[0])) return formula;
      return negation_inwards(calculus_.negation(calculus_.pointwise_equality(parts[0], parts[1])),
                              false);
    default:
      return formula;
  }
}

void Facts::conjuncts(TermId formula, bool pointwise, std::unordered_set<TermId>& seen,
                      std::vector<TermId>& found) {
  calculus_.step();
  formula = negation_inwards(formula, pointwise);
  if (!seen.insert(formula).second || calculus_.kind_of(formula) == TermKind::truth) return;
  if (calculus_.kind_of(formula) != TermKind::conjunction) return found.push_back(formula);
  for (const TermId part : calculus_.children(formula)) conjuncts(part, pointwise, seen, found);
}

void Facts::decompose(FactId id, bool pointwise, std::vector<FactId>& parts) {
  std::unordered_set<TermId> seen;
  std::vector<TermId> found;
  conjuncts(formula(id), pointwise, seen, found);
  for (const TermId conjunct : found) {
    const FactId part =
        conjunct == formula(id) ? id : add({FactRule::split, facts_[id].standing, conjunct, {id}});
    if (calculus_.kind_of(conjunct) == TermKind::exists) {
      decompose(skolemize(part), pointwise, parts);
    } else {
      parts.push_back(part);
    }
  }
}

FactId Facts::skolemize(FactId id) {
  Fact result{FactRule::skolemization, facts_[id].standing, formula(id), {id}};
  for (; calculus_.kind_of(result.formula) == TermKind::exists;
       result.formula = calculus_.child(result.formula)) {
    const std::string name = calculus_.fresh_name("witness" + std::to_string(++skolem_count_));
    const TypeId type = calculus_[result.formula].detail;
    result.terms.push_back(calculus_.constant(calculus_.signature().add(name, {type, 0})));
  }
  result.formula = calculus_.substitute(result.formula, result.terms);
  return add(std::move(result));
}

FactId Facts::axiom(const char* name, const std::function<TermId()>& make) {
  if (!axioms_.contains(name)) {
    Fact fact{FactRule::axiom, Standing::premise, make()};
    fact.axiom = name;
    axioms_[name] = add(std::move(fact));
  }
  return axioms_[name];
}

FactId Facts::conditional_axiom(bool first_branch) {
  return axiom(first_branch ? "if_true" : "if_false", [&] {
    const TypeId type = calculus_.types().variable(0);
    const auto all = calculus_.fresh_variables(std::array{kBooleanType, type, type});
    const TermId value = calculus_.conditional(all[0], all[1], all[2]);
    const TermId body = calculus_.implication(first_branch ? all[0] : calculus_.negation(all[0]),
                                              calculus_.equality(value, all[first_branch ? 1 : 2]));
    return calculus_.abstract(TermKind::forall, all, body);
  });
}

FactId Facts::congruence_axiom() {
  return axiom("congruence", [&] {
    typed::Types& types = calculus_.types();
    const TypeId type = types.variable(0);
    const TypeId context = types.function(type, types.variable(1));
    const auto all = calculus_.fresh_variables(std::array{context, type, type});
    const TermId first = calculus_.apply(all[0], all[1]);
    const TermId conclusion = calculus_.equality(first, calculus_.apply(all[0], all[2]));
    const TermId body = calculus_.implication(calculus_.equality(all[1], all[2]), conclusion);
    return calculus_.abstract(TermKind::forall, all, body);
  });
}

FactId Facts::selection_axiom(uint32_t selector) {
  return axiom(selector == typed::kChoice ? "choice" : "description", [&] {
    const TypeId type = calculus_.types().variable(0);
    const TypeId predicate = calculus_.types().function(type, kBooleanType);
    const auto all = calculus_.fresh_variables(std::array{predicate, type});
    const TermId selected = calculus_.apply(calculus_.constant(selector, std::array{type}), all[0]);
    TermId condition = calculus_.apply(all[0], all[1]);
    TermId conclusion = calculus_.apply(all[0], selected);
    if (selector == typed::kDescription) {
      const TermId other = calculus_.bound(0, type);
      const TermId holds = calculus_.apply(all[0], other);
      condition = calculus_.binder(TermKind::forall, type,
                                   calculus_.equality(holds, calculus_.equality(other, all[1])));
      conclusion = calculus_.equality(selected, all[1]);
    }
    return calculus_.abstract(TermKind::forall, all, calculus_.implication(condition, conclusion));
  });
}

}  // namespace hammer::translate
