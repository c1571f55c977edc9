#include "prover/formulas/outline.hpp"

#include <ranges>

#include "prover/formulas/symbols.hpp"
#include "prover/typed/numbers.hpp"
#include "prover/typed/syntax_tree.hpp"

namespace hammer::formulas {
namespace {

using typed::TermId;
using typed::TermKind;
using typed::TypeId;

// Converts first-order formulas to typed terms.
class Promotion {
 public:
  Promotion(const Problem& problem, typed::Theory& theory, const parsers::Item& cause,
            CancellationPoll& poll)
      : problem_(problem),
        theory_(theory),
        cause_(cause),
        poll_(poll),
        levels_(problem.signature.variables.size()) {
    const Signature& signature = problem.signature;
    typed::Types& types = theory.signature.types;
    for (SortId sort{0}; sort < signature.sort_names.size(); ++sort) {
      const uint32_t number = types.constructor_names.intern(signature.sort_names[sort]);
      types.constructor_arities.resize(types.constructor_names.size());
      sorts_.push_back(types.make(typed::TypeKind::constructor, number, {}));
    }
    for (SymbolId id{0}; id < signature.symbols.size(); ++id) {
      poll.step();
      const Symbol& symbol = signature.symbols[id];
      if (symbol.kind == SymbolKind::numeral) {
        unsupported(cause, "the number " + shown(signature.name(id)) +
                               " as a plain constant of fof or cnf, in a problem that is not "
                               "first-order or has arithmetic");
      }
      require_shallow(symbol.arity);
      std::vector<TypeId> domains;
      for (const SortId sort : signature.argument_sorts(id)) domains.push_back(type_of(sort));
      const TypeId type = types.function(domains, type_of(symbol.sort));
      constants_.push_back(theory.constant(theory.signature.add(signature.name(id), {type, 0})));
    }
  }

  TermId convert(NodeId id, uint32_t binders, size_t nesting) {
    poll_.step();
    require_shallow(nesting);
    const Node& node = problem_.nodes[id];
    const auto children = problem_.nodes.children(id);
    if (node.kind == Kind::variable) {
      return theory_.bound(binders - 1 - levels_[node.head], type_of(problem_.sort_of(id)));
    }
    if (node.kind == Kind::forall || node.kind == Kind::exists) {
      const auto variables = children.first(children.size() - 1);
      for (const NodeId variable : variables) levels_[problem_.nodes[variable].head] = binders++;
      TermId body = convert(children.back(), binders, nesting + children.size());
      for (const NodeId variable : std::views::reverse(variables)) {
        body = theory_.binder(node.kind == Kind::forall ? TermKind::forall : TermKind::exists,
                              type_of(problem_.sort_of(variable)), body);
      }
      return body;
    }
    std::vector<TermId> parts;
    for (const NodeId child : children) parts.push_back(convert(child, binders, nesting + 1));
    return combine(node, parts);
  }

 private:
  void require_shallow(size_t nesting) const {
    if (nesting <= typed::kNestingLimit) return;
    invalid(cause_, "an earlier formula is deeper or has a longer list than the limit of " +
                        std::to_string(typed::kNestingLimit) + " for the logic of this one");
  }

  [[nodiscard]] TypeId type_of(SortId sort) const {
    return sort == kBoolean ? typed::kBooleanType : sorts_[sort];
  }

  TermId combine(const Node& node, std::vector<TermId>& parts) {
    switch (node.kind) {
      case Kind::application:
      case Kind::atom:
        parts.insert(parts.begin(), constants_[node.head]);
        return theory_.application(parts);
      case Kind::distinct:
        return distinct(parts);
      case Kind::truth:
        return theory_.formula(TermKind::truth);
      case Kind::falsity:
        return theory_.formula(TermKind::falsity);
      case Kind::negation:
        return theory_.formula(TermKind::negation, parts);
      case Kind::conjunction:
        return theory_.formula(TermKind::conjunction, parts);
      case Kind::disjunction:
        return theory_.formula(TermKind::disjunction, parts);
      case Kind::implication:
        return theory_.formula(TermKind::implication, parts);
      default:
        return theory_.formula(TermKind::equality, parts);
    }
  }

  TermId distinct(std::span<const TermId> terms) {
    if (terms.size() > typed::kLongestPairedList) return theory_.formula(TermKind::distinct, terms);
    std::vector<TermId> pairs(2, theory_.formula(TermKind::truth));
    for (size_t second = 1; second < terms.size(); ++second) {
      poll_.step(second);
      for (const TermId first : terms.first(second)) {
        const TermId equation = theory_.formula(TermKind::equality, {first, terms[second]});
        pairs.push_back(theory_.formula(TermKind::negation, {equation}));
      }
    }
    return theory_.formula(TermKind::conjunction, pairs);
  }

  const Problem& problem_;
  typed::Theory& theory_;
  const parsers::Item& cause_;
  CancellationPoll& poll_;
  std::vector<TypeId> sorts_;
  std::vector<TermId> constants_;
  std::vector<uint32_t> levels_;  // By variable: how many binders enclose its own.
};

class Outliner {
 public:
  Outliner(Problem& problem, const Control& control)
      : problem_(problem), theory_(*problem.theory), poll_(control) {}

  NodeId of(TermId id) {
    poll_.step();
    const typed::Term term = theory_.terms[id];
    if (term.kind == TermKind::forall) return of(theory_.terms.child(id));
    std::vector<NodeId> parts;
    parts.reserve(term.arity);
    for (uint32_t position = 0; position < term.arity; ++position) {
      parts.push_back(of(theory_.terms.child(id, position)));
    }
    if (term.kind == TermKind::constant) {
      const std::string_view name = theory_.signature.constant_names[term.head];
      // A numeral is rare, yet says little about where a premise is relevant.
      if (typed::is_interpreted(name) && name.front() != '$') return make(Kind::truth, {});
      parts.push_back(atom(typed::written_name(name)));
      add_constructors(term.detail, parts);
      if (parts.size() == 1) return parts[0];
    }
    if (parts.empty())
      return make(term.kind == TermKind::falsity ? Kind::falsity : Kind::truth, {});
    if (parts.size() == 1) return make(Kind::negation, parts);
    if (term.kind == TermKind::equality) return make(Kind::equivalence, parts);
    if (term.kind == TermKind::implication) return make(Kind::implication, parts);
    return make(term.kind == TermKind::disjunction ? Kind::disjunction : Kind::conjunction, parts);
  }

  uint32_t size = 0;

 private:
  NodeId make(Kind kind, std::span<const NodeId> children, uint32_t head = 0) {
    ++size;
    return problem_.nodes.make(kind, head, children);
  }

  NodeId atom(std::string_view name) {
    return make(Kind::atom, {}, use_symbol(problem_.signature, name, SymbolKind::predicate, 0));
  }

  void add_constructors(TypeId id, std::vector<NodeId>& parts) {
    poll_.step();
    const typed::Types& types = theory_.signature.types;
    const typed::Type type = types[id];
    if (type.kind == typed::TypeKind::constructor && id != typed::kBooleanType) {
      parts.push_back(atom(types.constructor_names[type.head]));
    }
    for (uint32_t position = 0; position < type.arity; ++position) {
      add_constructors(types.child(id, position), parts);
    }
  }

  Problem& problem_;
  const typed::Theory& theory_;
  CancellationPoll poll_;
};

}  // namespace

void promote(Problem& problem, const parsers::Item& cause, const Control& control) {
  CancellationPoll poll(control);
  Promotion promotion(problem, problem.theory.emplace(), cause, poll);
  for (AnnotatedFormula& formula : problem.formulas) {
    formula.typed = {promotion.convert(formula.root, 0, 0), 0};
  }
  problem.signature = Signature();
  problem.nodes = NodeTable();
  for (AnnotatedFormula& formula : problem.formulas) outline(problem, formula, control);
}

void outline(Problem& problem, AnnotatedFormula& formula, const Control& control) {
  Outliner outliner(problem, control);
  formula.root = outliner.of(formula.typed.root);
  formula.size = outliner.size;
}

}  // namespace hammer::formulas
