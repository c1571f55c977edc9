#include "prover/translate/encoding.hpp"

#include <algorithm>
#include <array>

#include "prover/typed/numbers.hpp"

namespace hammer::translate {

using formulas::Kind;

void Encoding::run() {
  const std::vector<LiftedFormula>& lifted = lifting_.formulas();
  std::vector<TermId> roots;
  roots.reserve(lifted.size());
  for (const LiftedFormula& each : lifted) roots.push_back(each.formula);
  counts_ = argument_counts(calculus_, roots, true);
  const auto standing = [&](const LiftedFormula& each) {
    return each.fact == kNone ? Standing::premise : facts_[each.fact].standing;
  };
  // Of equal formulas only the first is kept, and that should be the goal's.
  for (const LiftedFormula& each : lifted) {
    if (standing(each) == Standing::goal)
      output_.add(formula(each.formula, 0), Standing::goal, each.fact);
  }
  goal_symbols_ = output_.entries.size();
  for (const LiftedFormula& each : lifted) {
    output_.add(formula(each.formula, 0), standing(each), each.fact);
  }
  link_arities();
  add_extensionality();
  add_tuple_axioms();
  add_boolean_axioms();
}

NodeId Encoding::formula(TermId id, uint32_t depth) {
  const Term term = calculus_[id];
  Kind kind = Kind::equivalence;
  switch (term.kind) {
    case TermKind::forall:
    case TermKind::exists: {
      Nodes variables;
      for (; calculus_.kind_of(id) == term.kind; id = calculus_.child(id)) {
        quantified_types_.insert(calculus_[id].detail);
        variables.push_back(output_.variable(depth++, calculus_[id].detail));
      }
      return output_.quantify(term.kind == TermKind::forall ? Kind::forall : Kind::exists,
                              std::move(variables), formula(id, depth));
    }
    case TermKind::truth:
      return output_.make(Kind::truth, {});
    case TermKind::falsity:
      return output_.make(Kind::falsity, {});
    case TermKind::negation:
      kind = Kind::negation;
      break;
    case TermKind::conjunction:
      kind = Kind::conjunction;
      break;
    case TermKind::disjunction:
      kind = Kind::disjunction;
      break;
    case TermKind::implication:
      kind = Kind::implication;
      break;
    case TermKind::equality:
      if (calculus_.type_of(calculus_.child(id)) != kBooleanType) kind = Kind::equality;
      break;
    case TermKind::distinct:
      kind = Kind::distinct;
      break;
    default:
      return expression(id, depth, true);
  }
  const bool of_terms = kind == Kind::equality || kind == Kind::distinct;
  Nodes parts;
  for (const TermId part : calculus_.children(id)) {
    parts.push_back(of_terms ? expression(part, depth, false) : formula(part, depth));
  }
  return output_.make(kind, parts);
}

NodeId Encoding::expression(TermId id, uint32_t depth, bool as_formula) {
  const uint64_t scope = calculus_[id].loose > 0 ? depth : 0;
  const uint64_t key = uint64_t{id} << 32U | scope << 1U | (as_formula ? 1U : 0U);
  if (const auto found = encoded_.find(key); found != encoded_.end()) return found->second;
  const auto [head, terms] = calculus_.spine(id);
  const auto encode_all = [&](const std::vector<TermId>& parts) {
    Nodes nodes;
    for (const TermId part : parts) nodes.push_back(expression(part, depth, false));
    return nodes;
  };
  const Nodes arguments = encode_all(terms);
  const Term term = calculus_[head];
  if (term.kind == TermKind::constant) {
    size_t direct = options_.arities == Arities::none ? 0 : arguments.size();
    if (options_.arities == Arities::least) direct = counts_.at(head).least;
    if (typed::is_interpreted(calculus_.signature().constant_names[term.head])) {
      // Only the symbol that takes all arguments has a meaning, so others are linked to it.
      direct = arguments.size();
      arities_[head].insert(types_.domains(term.type).size());
    }
    return encoded_[key] = constant(head, arguments, direct, as_formula);
  }
  const Nodes parts = encode_all(calculus_.children(head));
  NodeId function{};
  if (term.kind == TermKind::bound) {
    function = output_.variable(depth - 1 - term.head, term.type);
  } else if (term.kind == TermKind::tuple) {
    function = tuple(term.type, parts);
  } else if (term.kind == TermKind::projection) {
    function = projection(calculus_.type_of(calculus_.child(head)), term.head, parts[0]);
  } else if (term.kind == TermKind::truth || term.kind == TermKind::falsity) {
    function = truth_value(term.kind == TermKind::truth);
  } else {
    throw std::logic_error("a term was not lifted");
  }
  return encoded_[key] = apply(function, term.type, arguments, as_formula);
}

NodeId Encoding::constant(TermId head, std::span<const NodeId> arguments, size_t direct,
                          bool as_formula) {
  const auto arity = static_cast<uint32_t>(direct);
  const bool is_predicate =
      as_formula && direct == arguments.size() && !lifting_.is_truth_valued(head);
  arities_[head].insert(arity);
  const SymbolId symbol = output_.symbol(
      {head, arity, is_predicate}, calculus_.signature().constant_names[calculus_[head].head]);
  const NodeId node = output_.apply(symbol, arguments.first(direct));
  if (is_predicate) return node;
  return apply(node, types_.result(calculus_.type_of(head), direct), arguments.subspan(direct),
               as_formula);
}

NodeId Encoding::apply(NodeId function, TypeId type, std::span<const NodeId> arguments,
                       bool as_formula) {
  if (arguments.empty()) return as_formula ? holds(function) : function;
  for (size_t position = 0; position < arguments.size(); ++position, type = types_.range(type)) {
    const TermId identity = calculus_.binder(TermKind::lambda, type, calculus_.bound(0, type));
    const bool is_predicate = as_formula && position + 1 == arguments.size();
    const SymbolId symbol = output_.symbol({identity, 2, is_predicate}, "apply", type);
    function = output_.apply(symbol, std::array{function, arguments[position]});
  }
  return function;
}

NodeId Encoding::holds(NodeId value) {
  const TermId identity =
      calculus_.binder(TermKind::lambda, kBooleanType, calculus_.bound(0, kBooleanType));
  return output_.apply(output_.symbol({identity, 1, true}, "holds"), std::array{value});
}

NodeId Encoding::truth_value(bool value) {
  return output_.apply(
      output_.symbol({calculus_.truth_value(value), 0, false}, value ? "true" : "false"), {});
}

NodeId Encoding::tuple(TypeId type, std::span<const NodeId> parts) {
  tuple_types_.insert(type);
  const std::vector<TermId> variables = calculus_.fresh_variables(types_.children(type));
  const TermId term = calculus_.abstract(TermKind::lambda, variables, calculus_.tuple(variables));
  return output_.apply(output_.symbol({term, types_[type].arity, false}, "tuple"), parts);
}

NodeId Encoding::projection(TypeId type, uint32_t position, NodeId tuple) {
  tuple_types_.insert(type);
  const TermId term = calculus_.binder(TermKind::lambda, type,
                                       calculus_.projection(position, calculus_.bound(0, type)));
  return output_.apply(output_.symbol({term, 1, false}, "component"), std::array{tuple});
}

}  // namespace hammer::translate
