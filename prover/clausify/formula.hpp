// One formula in the shape that the checker gives it: a quantifier binds one variable, and equal
// parts are one node. Atoms stay in the problem. Each node knows its free variables, as bits.
#pragma once

#include <bit>
#include <unordered_map>

#include "prover/base/control.hpp"
#include "prover/formulas/polarity.hpp"
#include "prover/formulas/walk.hpp"

namespace hammer::clausify {

using formulas::kBoth;
using formulas::Kind;
using formulas::kPositive;
using formulas::Polarity;
using formulas::polarity_of;
using formulas::Problem;

// No table of one formula may have more entries. Past it, std::bad_alloc is thrown.
inline constexpr size_t kTableLimit = size_t{1} << 24;

// The head of a quantifier is its variable, and its one child is its body. The head of an atom, an
// equality or $distinct is the problem's node. Variables are numbered from 0.
class Formula {
 public:
  // The conjunction of the problem's nodes, or its negation.
  Formula(const Problem& problem, std::span<const NodeId> roots, bool negated,
          CancellationPoll& poll);

  NodeId make(Kind kind, uint32_t head, std::span<const NodeId> children);
  NodeId make(Kind kind, uint32_t head, NodeId child) { return make(kind, head, {&child, 1}); }

  [[nodiscard]] formulas::Node operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] std::span<const NodeId> children(NodeId id) const { return nodes_.children(id); }
  [[nodiscard]] NodeId body(NodeId id) const { return children(id)[0]; }
  // The problem's node behind an atom, an equality or $distinct.
  [[nodiscard]] NodeId source(NodeId id) const { return NodeId{nodes_[id].head}; }
  [[nodiscard]] uint32_t size() const { return nodes_.size(); }

  [[nodiscard]] double pairs_of_distinct(NodeId id) const {
    const double terms = problem_.nodes[source(id)].arity;
    return terms * (terms - 1) / 2;
  }

  [[nodiscard]] const std::vector<VariableId>& variables() const { return variables_; }
  [[nodiscard]] uint32_t number_of(VariableId variable) const {
    return numbers_.find(variable)->second;
  }
  [[nodiscard]] bool is_free(uint32_t variable, NodeId id) const {
    return (free_[id * words_ + variable / 64] >> variable % 64 & 1) != 0;
  }
  [[nodiscard]] std::vector<uint32_t> free_variables(NodeId id) const;

  NodeId root{0};

 private:
  void number_variables(NodeId source);
  NodeId import(NodeId source);

  const Problem& problem_;
  CancellationPoll& poll_;
  formulas::NodeTable nodes_;
  std::vector<VariableId> variables_;
  std::unordered_map<VariableId, uint32_t> numbers_;
  size_t words_ = 0;  // Of free_, per node.
  std::vector<uint64_t> free_;
  std::vector<NodeId> stack_;
};

}  // namespace hammer::clausify
