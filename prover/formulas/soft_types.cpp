#include "prover/formulas/soft_types.hpp"

#include <algorithm>

namespace hammer::formulas {
namespace {

// Whether the formula is a conjunction of literals that all have `term` as their first argument.
bool states_type(const NodeTable& nodes, NodeId formula, NodeId term) {
  for (std::vector<NodeId> waiting{formula}; !waiting.empty();) {
    NodeId part = waiting.back();
    waiting.pop_back();
    if (nodes[part].kind == Kind::conjunction) {
      std::ranges::copy(nodes.children(part), std::back_inserter(waiting));
      continue;
    }
    if (nodes[part].kind == Kind::negation) part = nodes.children(part).front();
    const auto arguments = nodes.children(part);
    if (nodes[part].kind != Kind::atom || arguments.empty() || arguments[0] != term) return false;
  }
  return true;
}

bool states_inhabitation(const NodeTable& nodes, NodeId formula) {
  while (nodes[formula].kind == Kind::forall || nodes[formula].kind == Kind::implication) {
    formula = nodes.children(formula).back();
  }
  const auto parts = nodes.children(formula);
  return nodes[formula].kind == Kind::exists && parts.size() == 2 &&
         states_type(nodes, parts[1], parts[0]);
}

}  // namespace

bool has_soft_types(const Problem& problem) {
  return !problem.theory &&
         std::ranges::any_of(problem.formulas, [&](const AnnotatedFormula& formula) {
           return formula.role == Role::axiom && states_inhabitation(problem.nodes, formula.root);
         });
}

}  // namespace hammer::formulas
