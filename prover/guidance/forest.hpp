// Gradient boosted trees, laid out for walking without branches.
//
// A row is an array of slots. Each column that the trees test has two: both hold its value, and
// where it is missing one holds -infinity and the other +infinity. A node tests the one that sends
// a missing value its default way, so a step is one comparison and one addition. Leaves point at
// themselves, so several trees can take the same number of steps side by side.
//
// hammer/learning/trees.py writes the file. Margins equal XGBoost's to the last bit.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace hammer {

class Forest {
 public:
  // The values of the used columns, by their place in columns(). All start as missing.
  class Row {
   public:
    explicit Row(size_t column_count);
    void set(uint32_t place, float value) { slots_[2 * place + 1] = slots_[2 * place + 2] = value; }
    void set_missing(uint32_t place) {
      slots_[2 * place + 1] = -kInfinity;
      slots_[2 * place + 2] = kInfinity;
    }

   private:
    friend class Forest;
    static constexpr float kInfinity = __builtin_inff();
    std::vector<float> slots_;  // The first is always -infinity: leaves test it.
  };

  // Throws std::invalid_argument unless every walk stays inside the file and ends.
  explicit Forest(std::string_view file);

  // The training matrix's columns that some tree tests.
  [[nodiscard]] std::span<const uint32_t> columns() const { return columns_; }
  [[nodiscard]] size_t node_count() const { return nodes_.size(); }
  // The steps that one margin takes.
  [[nodiscard]] size_t step_count() const { return step_count_; }

  [[nodiscard]] float margin(const Row& row) const;
  // For a dense row of the training matrix, in which NaN is missing. `scratch` is overwritten.
  [[nodiscard]] float margin(std::span<const float> values, Row& scratch) const;

  // The trees with every test of a `fixed` place decided by the row.
  [[nodiscard]] Forest folded(const std::vector<bool>& fixed, const Row& row) const;

 private:
  struct Node {
    float value;    // The threshold from which a row goes right, or a leaf's score.
    uint16_t slot;  // 0 in a leaf.
    uint16_t left;  // How far ahead the left child is. The right one follows it. 0 in a leaf.
  };
  static constexpr size_t kLanes = 10;

  Forest() = default;
  void plan_walks();

  float base_margin_ = 0;
  std::vector<uint32_t> columns_;
  std::vector<Node> nodes_;      // Tree after tree, each breadth first.
  std::vector<uint32_t> roots_;  // After plan_walks, padded to whole groups of kLanes.
  std::vector<uint32_t> group_depths_;
  size_t step_count_ = 0;
};

}  // namespace hammer
