// One formula in the shape that the checker gives it: a quantifier binds one variable, and equal
// parts are one node. Atoms stay in the problem. Each node knows its free variables, as bits.
#pragma once

#include <bit>
#include <unordered_map>

#include "prover/base/control.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::clausify {

using formulas::Kind;
using formulas::NodeId;
using formulas::Problem;

inline constexpr uint32_t kNone = UINT32_MAX;
// No table of one formula may have more entries. Past it, std::bad_alloc is thrown.
inline constexpr size_t kTableLimit = size_t{1} << 24;

// Polls a control on every few thousandth step.
class Pulse {
 public:
  explicit Pulse(const Control& control) : control_(control) { control.poll(); }
  void step(size_t work = 1) {
    work_ += work;
    if (work_ < 4096) return;
    work_ = 0;
    control_.poll();
  }

 private:
  const Control& control_;
  size_t work_ = 0;
};

// Visits the nodes of a tree in preorder, from left to right.
template <class Visit>
void walk(const Problem& problem, NodeId root, std::vector<NodeId>& stack, Visit visit) {
  stack.assign(1, root);
  while (!stack.empty()) {
    const NodeId id = stack.back();
    stack.pop_back();
    visit(problem.nodes[id]);
    const auto children = problem.nodes.children(id);
    stack.insert(stack.end(), children.rbegin(), children.rend());
  }
}

// A set of signs.
using Polarity = uint8_t;
inline constexpr Polarity kNegative = 1;
inline constexpr Polarity kPositive = 2;
inline constexpr Polarity kBoth = 3;

inline Polarity polarity_of(bool positive) { return positive ? kPositive : kNegative; }
inline bool is_quantifier(Kind kind) { return kind == Kind::forall || kind == Kind::exists; }
inline bool is_junction(Kind kind) {
  return kind == Kind::conjunction || kind == Kind::disjunction || kind == Kind::implication;
}
inline bool flips_sign(Kind kind, size_t position) {
  return position == 0 && (kind == Kind::negation || kind == Kind::implication);
}
inline Polarity child_polarity(Kind kind, size_t position, Polarity polarity) {
  if (kind == Kind::equivalence) return kBoth;
  return flips_sign(kind, position) && polarity != kBoth ? kBoth ^ polarity : polarity;
}

// The head of a quantifier is its variable, and its one child is its body. The head of an atom, an
// equality or $distinct is the problem's node. Variables are numbered from 0.
class Formula {
 public:
  // The conjunction of the problem's nodes, or its negation.
  Formula(const Problem& problem, std::span<const NodeId> roots, bool negated, Pulse& pulse);

  NodeId make(Kind kind, uint32_t head, std::span<const NodeId> children);
  NodeId make(Kind kind, uint32_t head, NodeId child) { return make(kind, head, {&child, 1}); }

  [[nodiscard]] formulas::Node operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] std::span<const NodeId> children(NodeId id) const { return nodes_.children(id); }
  [[nodiscard]] NodeId body(NodeId id) const { return children(id)[0]; }
  [[nodiscard]] uint32_t size() const { return nodes_.size(); }

  [[nodiscard]] double pairs_of_distinct(NodeId id) const {
    const double terms = problem_.nodes[nodes_[id].head].arity;
    return terms * (terms - 1) / 2;
  }

  [[nodiscard]] const std::vector<formulas::VariableId>& variables() const { return variables_; }
  [[nodiscard]] uint32_t number_of(formulas::VariableId variable) const {
    return numbers_.find(variable)->second;
  }
  [[nodiscard]] bool is_free(uint32_t variable, NodeId id) const {
    return (free_[id * words_ + variable / 64] >> variable % 64 & 1) != 0;
  }
  [[nodiscard]] std::vector<uint32_t> free_variables(NodeId id) const;

  NodeId root = 0;

 private:
  void number_variables(NodeId source);
  NodeId import(NodeId source);

  const Problem& problem_;
  Pulse& pulse_;
  formulas::NodeTable nodes_;
  std::vector<formulas::VariableId> variables_;
  std::unordered_map<formulas::VariableId, uint32_t> numbers_;
  size_t words_ = 0;  // Of free_, per node.
  std::vector<uint64_t> free_;
  std::vector<NodeId> stack_;
};

}  // namespace hammer::clausify
