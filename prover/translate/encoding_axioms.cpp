// The axioms of an encoding's symbols. All but congruence hold by the dictionary alone.
#include <algorithm>
#include <array>

#include "prover/translate/encoding.hpp"

namespace hammer::translate {

using formulas::Kind;

namespace {

constexpr size_t kMostPairs = 100;

}  // namespace

void Encoding::add_axiom(Nodes variables, NodeId body, FactId fact) {
  output_.add(output_.quantify(Kind::forall, std::move(variables), body), Standing::premise, fact);
}

NodeId Encoding::same(NodeId left, NodeId right, bool are_formulas) {
  return output_.make(are_formulas ? Kind::equivalence : Kind::equality, {left, right});
}

std::vector<TypeId> Encoding::argument_types(SymbolId symbol) {
  std::vector<TypeId> domains = types_.domains(calculus_.type_of(output_.entries[symbol].term));
  domains.resize(output_.entries[symbol].arity);
  return domains;
}

TypeId Encoding::result_type(SymbolId symbol) const {
  const FirstOrder::Entry& entry = output_.entries[symbol];
  return types_.result(calculus_.type_of(entry.term), entry.arity);
}

void Encoding::link_arities() {
  for (auto [head, arities] : std::map(arities_)) {
    if (options_.arities == Arities::all_linked) {
      TypeId type = calculus_.type_of(head);
      for (uint32_t count = 0; count < *arities.rbegin(); ++count, type = types_.range(type)) {
        if (quantified_types_.contains(type)) arities.insert(count);
      }
    }
    for (auto more = std::next(arities.begin()); more != arities.end(); ++more) {
      link(head, *std::prev(more), *more);
    }
  }
}

// `apply(f(X), Y) = f(X, Y)`.
void Encoding::link(TermId head, uint32_t fewer, uint32_t more) {
  std::vector<TypeId> domains = types_.domains(calculus_.type_of(head));
  domains.resize(more);
  const bool are_formulas = types_.result(calculus_.type_of(head), more) == kBooleanType;
  const Nodes variables = output_.variables(domains);
  const NodeId partial = constant(head, variables, fewer, are_formulas);
  add_axiom(variables, same(partial, constant(head, variables, more, are_formulas), are_formulas));
}

NodeId Encoding::pointwise(NodeId left, NodeId right, TypeId type, uint32_t level) {
  const Nodes variables = output_.variables(types_.domains(type), level);
  const bool are_formulas = types_.result(type, variables.size()) == kBooleanType;
  left = apply(left, type, variables, are_formulas);
  right = apply(right, type, variables, are_formulas);
  return output_.quantify(Kind::forall, variables, same(left, right, are_formulas));
}

void Encoding::add_extensionality() {
  const FunctionExtensionality how = options_.function_extensionality;
  const size_t symbol_count = output_.entries.size();
  std::set<TypeId> passed;
  for (SymbolId symbol{0}; symbol < symbol_count; ++symbol) {
    const FirstOrder::Entry entry = output_.entries[symbol];
    const bool is_own = calculus_.kind_of(entry.term) == TermKind::constant;
    // The function that an apply symbol applies, or a lambda's parameter, is only ever applied.
    if (is_own && lifting_.meaning(entry.term) != entry.term) continue;
    const std::vector<TypeId> domains = argument_types(symbol);
    for (uint32_t position = is_own ? 0 : 1; position < domains.size(); ++position) {
      if (!types_.is_function(domains[position])) continue;
      passed.insert(domains[position]);
      if (how == FunctionExtensionality::congruence) add_congruence(symbol, position);
    }
  }
  if (how == FunctionExtensionality::types) {
    for (const TypeId type : std::vector(output_.sort_types)) {
      if (!types_.is_function(type) ||
          !(passed.contains(type) || quantified_types_.contains(type))) {
        continue;
      }
      const Nodes sides = output_.variables(std::array{type, type});
      add_axiom(sides, output_.make(Kind::implication, {pointwise(sides[0], sides[1], type, 2),
                                                        same(sides[0], sides[1], false)}));
    }
  }
  if (how != FunctionExtensionality::pairs) return;
  size_t pairs = 0;
  for (SymbolId second{0}; second < symbol_count; ++second) {
    if (!passed.contains(result_type(second))) continue;
    for (SymbolId first{0}; first <= second && first < goal_symbols_; ++first) {
      calculus_.step();
      if (result_type(first) != result_type(second)) continue;
      if (first == second && output_.entries[first].arity == 0) continue;
      if (++pairs > kMostPairs) return;
      add_pair(first, second);
    }
  }
}

// `(![X]: F(X) = G(X)) => h(F) = h(G)`. Unlike `F = G`, its conclusion meets only terms of h.
void Encoding::add_congruence(SymbolId symbol, uint32_t position) {
  std::vector<TypeId> domains = argument_types(symbol);
  const TypeId type = domains[position];
  const FirstOrder::Entry entry = output_.entries[symbol];
  domains.push_back(type);

  const std::vector<TermId> all = calculus_.fresh_variables(domains);
  const TermId applied = calculus_.apply(entry.term, std::span(all).first(entry.arity));
  const TermId context =
      calculus_.abstract(TermKind::lambda, std::span(&all[position], 1), applied);
  const FactId fact =
      facts_.instantiate(facts_.congruence_axiom(), std::array{type, result_type(symbol)},
                         std::array{context, all[position], all.back()}, all);

  const Nodes variables = output_.variables(domains);
  Nodes arguments(variables.begin(), variables.end() - 1);
  const NodeId before = output_.apply(symbol, arguments);
  arguments[position] = variables.back();
  const NodeId conclusion = same(before, output_.apply(symbol, arguments), entry.is_predicate);
  const NodeId premise = pointwise(variables[position], variables.back(), type, entry.arity + 1);
  add_axiom(variables, output_.make(Kind::implication, {premise, conclusion}), fact);
}

// `(![Z]: f(Xs)(Z) = g(Ys)(Z)) => f(Xs) = g(Ys)`.
void Encoding::add_pair(SymbolId first, SymbolId second) {
  Nodes variables = output_.variables(argument_types(first));
  const NodeId left = output_.apply(first, variables);
  const Nodes others = output_.variables(argument_types(second), variables.size());
  const NodeId right = output_.apply(second, others);
  variables.insert(variables.end(), others.begin(), others.end());
  const NodeId premise = pointwise(left, right, result_type(first), variables.size());
  add_axiom(variables, output_.make(Kind::implication, {premise, same(left, right, false)}));
}

void Encoding::add_tuple_axioms() {
  for (const TypeId type : std::set(tuple_types_)) {
    const Nodes parts = output_.variables(types_.children(type));
    const NodeId whole = output_.variable(0, type);
    Nodes projections;
    for (uint32_t position = 0; position < parts.size(); ++position) {
      add_axiom(parts,
                same(projection(type, position, tuple(type, parts)), parts[position], false));
      projections.push_back(projection(type, position, whole));
    }
    add_axiom({whole}, same(tuple(type, projections), whole, false));
  }
}

void Encoding::add_boolean_axioms() {
  if (std::ranges::count(output_.sort_types, kBooleanType) == 0) return;
  const auto add_values = [&](const Nodes& variables, NodeId value, NodeId formula) {
    const NodeId denied = output_.make(Kind::negation, {formula});
    add_axiom(variables,
              output_.make(Kind::implication, {formula, same(value, truth_value(true), false)}));
    add_axiom(variables,
              output_.make(Kind::implication, {denied, same(value, truth_value(false), false)}));
  };
  const TermId identity =
      calculus_.binder(TermKind::lambda, kBooleanType, calculus_.bound(0, kBooleanType));
  const size_t symbol_count = output_.entries.size();
  bool is_passed = false;
  for (SymbolId symbol{0}; symbol < symbol_count; ++symbol) {
    const FirstOrder::Entry entry = output_.entries[symbol];
    const std::vector<TypeId> domains = argument_types(symbol);
    if (entry.term != identity && std::ranges::count(domains, kBooleanType) > 0) is_passed = true;
    const TermKind kind = calculus_.kind_of(entry.term);
    if (entry.is_predicate || result_type(symbol) != kBooleanType || kind == TermKind::truth ||
        kind == TermKind::falsity) {
      continue;
    }
    const Nodes variables = output_.variables(domains);
    const NodeId value = output_.apply(symbol, variables);
    NodeId formula = holds(value);
    if (!lifting_.is_truth_valued(entry.term)) {
      const std::string stem(kind == TermKind::constant
                                 ? calculus_.signature().constant_names[calculus_[entry.term].head]
                                 : "apply");
      const SymbolId predicate = output_.symbol({entry.term, entry.arity, true}, stem);
      add_axiom(variables, same(formula, output_.apply(predicate, variables), true));
      formula = output_.apply(predicate, variables);
    }
    if (options_.boolean_equations) add_values(variables, value, formula);
  }
  add_axiom({}, holds(truth_value(true)));
  add_axiom({}, output_.make(Kind::negation, {holds(truth_value(false))}));
  // Where only `holds` sees the values, it does not matter how many there are.
  const NodeId variable = output_.variable(0, kBooleanType);
  if (is_passed) add_values({variable}, variable, holds(variable));
}

}  // namespace hammer::translate
