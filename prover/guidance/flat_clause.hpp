// A clause's nodes in one array, breadth first.
//
// Walking terms is all unpredictable branches, so it is done once. Each kind of feature is then a
// straight loop over the array.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "prover/base/hash.hpp"
#include "prover/guidance/decoder.hpp"

namespace hammer::guidance {

struct FlatNode {
  const Term* term;  // Its head, arguments and size may still be encoded.
  uint32_t symbol;
  uint32_t size;
  uint32_t hash;
  uint16_t arity;           // Capped.
  uint16_t parent;          // An index into the nodes.
  uint16_t first_argument;  // So is this.
  uint16_t depth;           // 1 for an atom, and for the sides of an equation.
  uint16_t position;        // Among its parent's arguments.
  bool positive;            // The sign of its literal.
  bool in_goal;             // Once decoded, InputStatistics fills it in.
};

class FlatClause {
 public:
  // The deepest nodes of a larger clause are left out. Its terms are shared, so the search makes it
  // far more cheaply than it could be read.
  static constexpr uint32_t kMostNodes = 256;

  void read(const Clause& clause);
  // Sizes and hashes then count only the nodes that are not left out.
  void read(const Clause& clause, const Decoder& decoder);

  // The symbol on top of an equation's side, and its size.
  [[nodiscard]] std::pair<uint32_t, uint32_t> side(const FlatNode& equation, uint32_t which) const {
    const uint32_t index = equation.first_argument + which;
    if (index < size_) return {nodes_[index].symbol, nodes_[index].size};
    return {symbol_of(*equation.term->argument(which)), equation.term->argument(which)->size};
  }

  // Atoms come first. A node's arguments lie side by side, in order.
  [[nodiscard]] std::span<const FlatNode> nodes() const { return {nodes_.data(), size_}; }
  [[nodiscard]] std::span<FlatNode> nodes() { return {nodes_.data(), size_}; }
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
