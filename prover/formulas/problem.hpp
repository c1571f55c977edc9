// A problem as read: a signature, one table of shared terms and formulas, and the list of annotated
// formulas. It is a few flat vectors, so a copy is cheap and nothing recurses, not even a
// destructor.
//
// What the reader guarantees:
//  - Formulas are well sorted and closed; free variables get one outer universal quantifier.
//  - No quantifier binds a name that an enclosing one binds. The reader renames the inner variable.
//  - A name has one symbol, so one kind and one arity. Names are spelled as TPTP prints them.
//  - Equal nodes are one node, and children have smaller ids than their parents.
//  - `!=`, `<=`, `<~>`, `~|` and `~&` are written with the other connectives. Nothing else changes.
//
// The tables may hold symbols and nodes that no listed formula uses (a library of which a request
// names a part). Results should therefore depend on the formulas, never on the values of ids.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prover/base/intern.hpp"
#include "prover/typed/theory.hpp"

namespace hammer::formulas {

inline constexpr SortId kIndividual{0};        // $i
inline constexpr SortId kBoolean{UINT32_MAX};  // $o: only ever the result of a predicate.

enum class SymbolKind : uint8_t { function, predicate, numeral, distinct_object };

struct Symbol {
  SymbolKind kind;
  SortId sort;  // Of the result.
  uint32_t arity;
  uint32_t first_argument;  // See Signature::argument_sorts.
};

struct Variable {
  uint32_t name;  // Into Signature::variable_names.
  SortId sort;
};

struct Signature {
  Signature() { sort_names.intern("$i"); }

  [[nodiscard]] std::string_view name(SymbolId symbol) const { return symbol_names[symbol]; }
  [[nodiscard]] std::span<const SortId> argument_sorts(SymbolId symbol) const {
    return std::span(sort_lists).subspan(symbols[symbol].first_argument, symbols[symbol].arity);
  }
  [[nodiscard]] std::string_view variable_name(VariableId variable) const {
    return variable_names[variables[variable].name];
  }

  NameTable sort_names;    // By SortId.
  NameTable symbol_names;  // By SymbolId.
  NameTable variable_names;
  std::vector<Symbol> symbols;
  std::vector<SortId> sort_lists;
  std::vector<Variable> variables;  // One for each pair of name and sort, in all formulas.
  IdTable variable_ids;
};

enum class Kind : uint8_t {
  variable,     // head: a VariableId.
  application,  // head: a SymbolId. Children: terms.
  atom,         // head: a predicate's SymbolId. Children: terms.
  equality,     // Two terms of one sort.
  distinct,     // $distinct: one or more terms of one sort.
  truth,
  falsity,
  negation,
  conjunction,  // Two or more children.
  disjunction,  // Two or more children.
  implication,
  equivalence,
  forall,  // Children: one or more variable nodes, then the body.
  exists,
};

struct Node {
  Kind kind;
  uint32_t head;  // 0 where the kind has none.
  uint32_t first_child;
  uint32_t arity;

  [[nodiscard]] SymbolId symbol() const { return SymbolId{head}; }
  [[nodiscard]] VariableId variable() const { return VariableId{head}; }
};

// Hash-consed terms and formulas. Most nodes are the first parent of their newest child. Those are
// found through that child and stay out of the hash table, whose cache misses would rule reading.
class NodeTable {
 public:
  // The children must not point into this table, whose spans this call invalidates.
  NodeId make(Kind kind, uint32_t head, std::span<const NodeId> children) {
    const auto matches = [&](uint32_t old) {
      const Node& node = nodes_[old];
      if (node.kind != kind || node.head != head || node.arity != children.size()) return false;
      const NodeId* other = children_.data() + node.first_child;
      for (const NodeId child : children) {
        if (child != *other++) return false;
      }
      return true;
    };
    if (!children.empty()) {
      NodeId& parent = first_parents_[std::ranges::max(children)];
      if (parent == kNoParent) {
        parent = end();
        return add(kind, head, children);
      }
      if (matches(parent)) return parent;
    }
    uint64_t hash = stored_mix(head, static_cast<uint64_t>(kind));
    for (const NodeId child : children) hash = stored_mix(hash, child);
    const NodeId id{ids_.intern(hash, size(), matches)};
    return id == end() ? add(kind, head, children) : id;
  }

  [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] std::span<const NodeId> children(NodeId id) const {
    return std::span(children_).subspan(nodes_[id].first_child, nodes_[id].arity);
  }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  // The id that the next new node will get.
  [[nodiscard]] NodeId end() const { return NodeId{size()}; }

 private:
  static constexpr NodeId kNoParent{0};  // The first node is a leaf.

  NodeId add(Kind kind, uint32_t head, std::span<const NodeId> children) {
    nodes_.push_back({kind, head, static_cast<uint32_t>(children_.size()),
                      static_cast<uint32_t>(children.size())});
    for (const NodeId child : children) children_.push_back(child);
    first_parents_.push_back(kNoParent);
    return NodeId{size() - 1};
  }

  std::vector<Node> nodes_;
  std::vector<NodeId> children_;
  std::vector<NodeId> first_parents_;
  IdTable ids_;
};

// clang-format off
enum class Role : uint8_t {
  axiom, hypothesis, definition, assumption, lemma, theorem, corollary, plain,
  conjecture, question, negated_conjecture, type,
};
inline constexpr std::string_view kRoleNames[] = {
  "axiom", "hypothesis", "definition", "assumption", "lemma", "theorem", "corollary", "plain",
  "conjecture", "question", "negated_conjecture", "type",
};
// clang-format on

enum class Language : uint8_t { fof, cnf, tff, thf };

// Where a statement stands.
struct Origin {
  uint32_t name;  // Into Problem::formula_names. Formulas may share a name.
  uint32_t file;  // Into Problem::files.
  uint32_t line;
  uint32_t begin, end;  // Bytes of the file.
};

struct AnnotatedFormula {
  NodeId root;
  Role role;  // Never `type`.
  Language language;
  bool has_numerals;
  uint32_t size;  // Nodes, counted as a tree.
  Origin origin;
  typed::Formula typed;  // Set only if the problem has a theory.

  [[nodiscard]] bool to_be_proved() const {
    return role == Role::conjecture || role == Role::question;
  }
};

struct Problem {
  [[nodiscard]] std::string_view name(const AnnotatedFormula& formula) const {
    return formula_names[formula.origin.name];
  }
  [[nodiscard]] SortId sort_of(NodeId term) const {
    const Node& node = nodes[term];
    return node.kind == Kind::variable ? signature.variables[node.head].sort
                                       : signature.symbols[node.head].sort;
  }

  Signature signature;
  NodeTable nodes;
  std::vector<AnnotatedFormula> formulas;
  std::vector<Origin> declarations;
  NameTable formula_names;
  std::vector<std::string> files;
  // Present if the problem goes beyond many-sorted first-order logic. The signature and the nodes
  // then hold only the outlines of its formulas: see outline.hpp.
  std::optional<typed::Theory> theory;
};

}  // namespace hammer::formulas
