// Writes lifted formulas in many-sorted first-order logic, with a sort for each type.
//
// A constant takes some of its arguments directly, and further ones through an apply symbol for its
// type. A term of type $o is a formula where it can be. Elsewhere it is a term of a sort with two
// values, and the predicate `holds` makes a formula of that.
//
// encoding.cpp has the formulas, and encoding_axioms.cpp what must be said of the new symbols.
#pragma once

#include <map>
#include <set>

#include "prover/translate/first_order.hpp"
#include "prover/translate/lifting.hpp"

namespace hammer::translate {

class Encoding {
 public:
  Encoding(Calculus& calculus, Facts& facts, Lifting& lifting, FirstOrder& output,
           const Options& options)
      : calculus_(calculus),
        types_(calculus.types()),
        facts_(facts),
        lifting_(lifting),
        output_(output),
        options_(options) {}

  void run();

 private:
  using Nodes = std::vector<NodeId>;

  // `depth` quantified variables are in scope.
  NodeId formula(TermId id, uint32_t depth);
  NodeId expression(TermId id, uint32_t depth, bool as_formula);
  // The constant at all the arguments, of which it takes `direct` directly.
  NodeId constant(TermId head, std::span<const NodeId> arguments, size_t direct, bool as_formula);
  NodeId apply(NodeId function, TypeId type, std::span<const NodeId> arguments, bool as_formula);
  NodeId holds(NodeId value);
  NodeId truth_value(bool value);
  NodeId tuple(TypeId type, std::span<const NodeId> parts);
  NodeId projection(TypeId type, uint32_t position, NodeId tuple);

  void link_arities();
  void link(TermId head, uint32_t fewer, uint32_t more);
  void add_extensionality();
  void add_congruence(SymbolId symbol, uint32_t position);
  void add_pair(SymbolId first, SymbolId second);
  void add_tuple_axioms();
  void add_boolean_axioms();
  // `![Xs]: left(Xs) = right(Xs)`, with variables from this level on.
  NodeId pointwise(NodeId left, NodeId right, TypeId type, uint32_t level);
  NodeId same(NodeId left, NodeId right, bool are_formulas);
  void add_axiom(Nodes variables, NodeId body, FactId fact = kNone);
  std::vector<TypeId> argument_types(SymbolId symbol);
  [[nodiscard]] TypeId result_type(SymbolId symbol) const;

  Calculus& calculus_;
  typed::Types& types_;
  Facts& facts_;
  Lifting& lifting_;
  FirstOrder& output_;
  const Options& options_;
  std::unordered_map<TermId, ArgumentCounts> counts_;
  std::map<TermId, std::set<uint32_t>> arities_;  // By constant: those of its symbols.
  std::unordered_map<uint64_t, NodeId> encoded_;
  std::set<TypeId> quantified_types_;
  std::set<TypeId> tuple_types_;
  size_t goal_symbols_ = 0;  // The goal is encoded first, so its symbols have the least ids.
};

}  // namespace hammer::translate
