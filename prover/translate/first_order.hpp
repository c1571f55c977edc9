// The first-order problem that a translation builds, with its dictionary: the type that each sort
// stands for, and the closed term that each symbol stands for.
#pragma once

#include <memory>

#include "prover/formulas/problem.hpp"
#include "prover/translate/facts.hpp"

namespace hammer::translate {

class FirstOrder {
 public:
  struct Entry {
    TermId term;
    uint32_t arity;
    bool is_predicate;
  };

  explicit FirstOrder(Calculus& calculus) : calculus_(calculus) {}

  SortId sort(TypeId type);
  // The term, taking this many of its arguments. A new symbol's name is made of the stem, the
  // type that it is named after, its type arguments and its arity.
  SymbolId symbol(Entry entry, std::string_view stem, TypeId named_after = kNoType);
  // A formula's variables are named by how many quantified variables come before them.
  NodeId variable(uint32_t level, TypeId type);
  std::vector<NodeId> variables(std::span<const TypeId> types, uint32_t first_level = 0);
  NodeId apply(SymbolId symbol, std::span<const NodeId> arguments);
  NodeId make(formulas::Kind kind, std::span<const NodeId> parts, uint32_t head = 0);
  NodeId make(formulas::Kind kind, std::initializer_list<NodeId> parts) {
    return make(kind, std::span(parts));
  }
  NodeId quantify(formulas::Kind kind, std::vector<NodeId> variables, NodeId body);

  // Adds a formula that restates the fact, or that holds by the dictionary if there is no fact.
  void add(NodeId root, Standing standing = Standing::premise, FactId fact = kNone);

  // The type as part of a name.
  std::string mangled(TypeId type);

  std::shared_ptr<formulas::Problem> problem = std::make_shared<formulas::Problem>();
  std::vector<TypeId> sort_types{typed::kIndividualType};  // By SortId.
  std::vector<Entry> entries;                              // By SymbolId.
  std::vector<FactId> facts;                               // By formula.

 private:
  [[nodiscard]] std::string fresh(std::string name) const;

  Calculus& calculus_;
  std::unordered_map<TypeId, SortId> sorts_{{typed::kIndividualType, formulas::kIndividual}};
  std::unordered_map<uint64_t, SymbolId> symbols_;
  std::vector<uint32_t> sizes_;  // By NodeId, as a tree.
  std::unordered_set<NodeId> roots_;
};

}  // namespace hammer::translate
