#include "prover/premises/symbol_statistics.hpp"

#include <unordered_set>

namespace hammer::premises {
namespace {

class FactFinder {
 public:
  FactFinder(const Problem& problem, const std::vector<uint64_t>& symbol_keys,
             CancellationPoll& poll)
      : problem_(problem),
        symbol_keys_(symbol_keys),
        poll_(poll),
        counts_(symbol_keys.size()),
        binders_(problem.signature.variables.size()) {}

  FormulaFacts facts_of(const formulas::AnnotatedFormula& formula) {
    FormulaFacts facts;
    uint32_t binder_count = 0;
    uint32_t binders_ahead = 0;  // A quantifier's variables follow it in the walk.
    formulas::for_each_node(problem_, formula.root, stack_, [&](const formulas::Node& node) {
      poll_.step();
      uint64_t content = node.arity;
      if (is_quantifier(node.kind)) binders_ahead = node.arity - 1;
      if (node.kind == Kind::variable) {
        if (binders_ahead > 0) {
          --binders_ahead;
          binders_[node.head] = binder_count++;
        }
        content = binders_[node.head];
      } else if (node.kind == Kind::application || node.kind == Kind::atom) {
        if (counts_[node.head]++ == 0) facts.symbols.push_back(node.symbol());
        content = symbol_keys_[node.head];
      }
      facts.key = stored_mix(stored_mix(facts.key, static_cast<uint64_t>(node.kind) + 1), content);
    });
    if (!formula.to_be_proved()) find_defined(formula.root, facts);
    for (const SymbolId symbol : facts.symbols) counts_[symbol] = 0;
    return facts;
  }

 private:
  void find_defined(NodeId id, FormulaFacts& facts) {
    const auto& nodes = problem_.nodes;
    while (nodes[id].kind == Kind::forall || nodes[id].kind == Kind::implication) {
      id = nodes.children(id).back();
    }
    if (nodes[id].kind != Kind::equivalence && nodes[id].kind != Kind::equality) return;
    const auto sides = nodes.children(id);
    for (const int side : {0, 1}) {
      if (!defines(sides[side], sides[1 - side])) continue;
      facts.defined[side] = nodes[sides[side]].symbol();
      if (nodes[id].kind == Kind::equivalence) return;
    }
  }

  bool defines(NodeId head, NodeId body) {
    const formulas::Node& node = problem_.nodes[head];
    if ((node.kind != Kind::atom && node.kind != Kind::application) || counts_[node.head] != 1) {
      return false;
    }
    const auto kind = problem_.signature.symbols[node.head].kind;
    if (kind != formulas::SymbolKind::function && kind != formulas::SymbolKind::predicate) {
      return false;
    }
    std::unordered_set<VariableId> covered;
    for (const NodeId argument : problem_.nodes.children(head)) {
      if (problem_.nodes[argument].kind != Kind::variable) return false;
      covered.insert(problem_.nodes[argument].variable());
    }
    // A variable of the body is an argument, or the body binds it: no name is bound twice over.
    bool closed = true;
    uint32_t binders_ahead = 0;
    formulas::for_each_node(problem_, body, stack_, [&](const formulas::Node& part) {
      poll_.step();
      if (is_quantifier(part.kind)) binders_ahead = part.arity - 1;
      if (part.kind != Kind::variable) return;
      if (binders_ahead > 0) {
        --binders_ahead;
        covered.insert(part.variable());
      }
      closed = closed && covered.contains(part.variable());
    });
    return closed;
  }

  const Problem& problem_;
  const std::vector<uint64_t>& symbol_keys_;
  CancellationPoll& poll_;
  std::vector<uint32_t> counts_;   // By symbol, in the current formula.
  std::vector<uint32_t> binders_;  // By variable: the number of its latest binder.
  std::vector<NodeId> stack_;
};

}  // namespace

SymbolStatistics::SymbolStatistics(const Problem& problem, CancellationPoll& poll)
    : holders(problem.signature.symbols.size()) {
  for (SymbolId symbol{0}; symbol < holders.size(); ++symbol) {
    poll.step();
    symbol_keys.push_back(stored_mix(stored_symbol_hash(problem.signature.name(symbol)),
                                     problem.signature.symbols[symbol].arity));
  }
  FactFinder finder(problem, symbol_keys, poll);
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    formulas.push_back(finder.facts_of(problem.formulas[index]));
    for (const SymbolId symbol : formulas.back().symbols) holders[symbol].push_back(index);
  }
}

}  // namespace hammer::premises
