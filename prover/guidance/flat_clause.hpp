// A clause's nodes in one array, breadth first.
//
// Walking terms is all unpredictable branches, so it is done once. Each kind of feature is then a
// straight loop over the array.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "prover/base/hash.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::guidance {

using namespace terms;

// Features number symbols from 1, and give every variable 0.
inline uint32_t symbol_of(const Term& term) { return std::max(term.head, -1) + 1; }

struct FlatNode {
  const Term* term;
  uint32_t symbol;
  uint16_t parent;    // An index into the nodes.
  uint16_t depth;     // 1 for an atom, and for the sides of an equation.
  uint16_t position;  // Among its parent's arguments.
  bool positive;      // The sign of its literal.
};

class FlatClause {
 public:
  // The deepest nodes of a larger clause are left out. Its terms are shared, so the search makes it
  // far more cheaply than it could be read.
  static constexpr uint32_t kMostNodes = 256;

  void read(const Clause& clause) {
    FlatNode* nodes = nodes_.data();
    uint32_t size = 0;
    for (const Literal literal : clause.literals().first(std::min(clause.size, kMostNodes))) {
      nodes[size++] = {literal.atom(), symbol_of(*literal.atom()), 0, 1, 0, literal.positive()};
    }
    atom_count_ = size;
    // NOLINTBEGIN(bugprone-too-small-loop-variable): kMostNodes bounds both loops.
    for (uint16_t index = 0; index < size; ++index) {
      const FlatNode parent = nodes[index];
      const uint32_t arity = std::min<uint32_t>(parent.term->arity, kMostNodes - size);
      const auto depth = static_cast<uint16_t>(parent.depth + 1 - parent.term->is_equation);
      for (uint16_t position = 0; position < arity; ++position) {
        const Term* term = parent.term->argument(position);
        nodes[size++] = {term, symbol_of(*term), index, depth, position, parent.positive};
      }
    }
    // NOLINTEND(bugprone-too-small-loop-variable)
    size_ = size;
  }

  // Atoms come first. A node's arguments lie side by side, in order.
  [[nodiscard]] std::span<const FlatNode> nodes() const { return {nodes_.data(), size_}; }
  [[nodiscard]] std::span<const FlatNode> atoms() const { return nodes().first(atom_count_); }
  [[nodiscard]] std::span<const FlatNode> terms() const { return nodes().subspan(atom_count_); }

 private:
  std::vector<FlatNode> nodes_{kMostNodes};
  uint32_t atom_count_ = 0;
  uint32_t size_ = 0;
};

// Counts the nodes of one clause by some small number, such as their symbol.
class NodeCounts {
 public:
  struct Count {
    uint16_t occurrences = 0;
    uint16_t depth = 0;  // The greatest.
  };

  explicit NodeCounts(size_t range) : counts_(range), seen_(range + 1) {}

  template <class Classify>
  void recount(std::span<const FlatNode> nodes, Classify classify) {
    for (const uint32_t item : seen()) counts_[item] = {};
    size_t size = 0;
    for (const FlatNode& node : nodes) {
      const uint32_t item = classify(node);
      Count& count = counts_[item];
      seen_[size] = item;
      size += count.occurrences++ == 0 ? 1 : 0;
      count.depth = std::max(count.depth, node.depth);
    }
    size_ = size;
  }

  [[nodiscard]] std::span<const uint32_t> seen() const { return {seen_.data(), size_}; }
  [[nodiscard]] Count operator[](uint32_t item) const { return counts_[item]; }

 private:
  std::vector<Count> counts_;
  std::vector<uint32_t> seen_;
  size_t size_ = 0;
};

}  // namespace hammer::guidance
