// Gradient boosted trees, laid out for walking without branches.
//
// Features are whole numbers, and 0 is missing. A row has two slots for each column: both hold its
// value, and where it is missing one holds the least number and the other the greatest. A node
// tests the one that sends a missing value its default way, so a step is one comparison and one
// addition. Leaves point at themselves, so several trees take the same number of steps side by
// side.
//
// hammer/training/clauses/trees.py writes the file. Margins equal XGBoost's to the last bit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace hammer::trees {

inline constexpr uint32_t kGreatestValue = 0xFFFE;

class Forest {
 public:
  // Columns are numbered from 1. Column 0 takes the features that no tree tests.
  class Row {
   public:
    explicit Row(size_t column_count);
    [[nodiscard]] uint32_t value(uint32_t column) const { return slots_[2 * column + 2]; }
    void set(uint32_t column, uint32_t value) {
      const auto capped = static_cast<uint16_t>(value < kGreatestValue ? value : kGreatestValue);
      slots_[2 * column + 2] = capped;
      slots_[2 * column + 3] = capped | -static_cast<uint16_t>(capped == 0);
    }

   private:
    friend class Forest;
    std::vector<uint16_t> slots_;  // The first is always 0: leaves test it.
  };

  // Throws std::invalid_argument unless every walk stays inside the file and the row.
  Forest(std::string_view file, size_t column_count);

  // Nanoseconds that one margin takes. A step gets slower as the nodes outgrow the caches.
  [[nodiscard]] uint64_t work() const {
    return step_count_ * std::min<size_t>(480 + nodes_.size() / 300, 1200) / 1000;
  }
  [[nodiscard]] size_t node_count() const { return nodes_.size(); }

  // All rows pass through a few trees before the next few, which keeps those in the nearest cache.
  void margins(std::span<const Row> rows, std::span<float> results) const;

  // The trees with every test of a `fixed` column decided by the row.
  [[nodiscard]] Forest folded(const std::vector<bool>& fixed, const Row& row) const;

 private:
  struct Node {
    uint32_t value;  // A row goes right if its slot exceeds this. In a leaf, the bits of its score.
    uint16_t slot;   // 0 in a leaf.
    uint16_t left;   // How far ahead the left child is. The right one follows it. 0 in a leaf.
  };
  static constexpr size_t kLanes = 10;

  Forest() = default;
  void plan_walks();

  float base_margin_ = 0;
  std::vector<Node> nodes_;      // Tree after tree, each breadth first.
  std::vector<uint32_t> roots_;  // After plan_walks, padded to whole groups of kLanes.
  std::vector<uint32_t> group_depths_;
  size_t step_count_ = 0;
};

}  // namespace hammer::trees
