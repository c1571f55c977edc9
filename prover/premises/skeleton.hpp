// The formulas of a problem in any logic, as trees of one first-order shape.
//
// An outline (formulas/outline.hpp) has only the symbols of a typed formula. A skeleton also keeps
// which is applied to which: `plus @ nat @ X @ one` is plus(nat, X, one). It has no meaning, and
// serves only to compare formulas.
#pragma once

#include "prover/base/control.hpp"
#include "prover/formulas/symbol_roles.hpp"

namespace hammer::premises {

class Skeleton {
 public:
  // The kinds are those of first-order formulas, but a symbol may have any number of arguments, a
  // formula may be an argument, and a quantifier's only child is its body. Variables with equal
  // heads are the same one, unless a binder stands between them.
  struct Node {
    formulas::Kind kind;
    uint32_t head;
    uint32_t first_child;
    uint32_t arity;

    [[nodiscard]] bool is_variable() const { return kind == formulas::Kind::variable; }
    [[nodiscard]] bool has_symbol() const {
      return kind == formulas::Kind::application || kind == formulas::Kind::atom;
    }
  };

  // The symbols that no problem declares. The problem's own follow them.
  enum BuiltIn : uint8_t { kAppliedVariable, kLambda, kArrow, kBoolean, kOther, kBuiltIns };

  // Where the encodings of a first-order problem are undone, p(apply(f(X), Y)) is the atom f(X, Y),
  // and guards are known. See cnf/symbol_roles.hpp.
  enum class Encodings : uint8_t { kept, undone };

  Skeleton(const formulas::Problem& problem, CancellationPoll& poll,
           Encodings encodings = Encodings::kept);

  [[nodiscard]] const Node& operator[](uint32_t node) const { return nodes_[node]; }
  // Children have smaller numbers than their parents.
  [[nodiscard]] std::span<const uint32_t> children(uint32_t node) const {
    return std::span(children_).subspan(nodes_[node].first_child, nodes_[node].arity);
  }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  // Whether it is an atom that only says what type or class something has.
  [[nodiscard]] bool is_guard(uint32_t node) const {
    return nodes_[node].kind == formulas::Kind::atom && guards_[nodes_[node].head];
  }

  // Visits the nodes of a tree in preorder, from left to right.
  template <class Visit>
  void for_each_node(uint32_t root, std::vector<uint32_t>& stack, Visit visit) const {
    stack.assign(1, root);
    while (!stack.empty()) {
      const uint32_t node = stack.back();
      stack.pop_back();
      visit(node);
      const auto below = children(node);
      for (size_t index = below.size(); index-- > 0;) stack.push_back(below[index]);
    }
  }

  std::vector<uint32_t> roots;  // By formula.
  uint32_t symbol_count = kBuiltIns;
  bool applicative = false;  // Whether apply symbols were undone.

 private:
  class TypedReader;

  void read_first_order(const formulas::Problem& problem, const cnf::SymbolRoles& roles,
                        CancellationPoll& poll);
  uint32_t add(formulas::Kind kind, uint32_t head, std::span<const uint32_t> children);

  std::vector<Node> nodes_;
  std::vector<uint32_t> children_;
  std::vector<bool> guards_;  // By symbol.
};

}  // namespace hammer::premises
