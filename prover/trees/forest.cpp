#include "prover/trees/forest.hpp"

#include <array>
#include <cmath>

#include "prover/base/packed.hpp"

namespace hammer::trees {
namespace {

// The file is a leaf that holds the base margin, then each tree breadth first.
struct StoredNode {
  uint32_t test;  // 0 in a leaf. Else twice the column, plus 1 if a missing value goes right.
  float value;    // The least value that goes right, or a leaf's score.
};

constexpr size_t kMostColumns = 0x7FFE;

void require(bool condition, const char* cause) {
  if (!condition) throw std::invalid_argument(cause);
}

}  // namespace

Forest::Row::Row(size_t column_count) : slots_(2 * column_count + 4) {
  for (uint32_t column = 0; column <= column_count; ++column) set(column, 0);
}

Forest::Forest(std::string_view file, size_t column_count) {
  const auto stored = unpack<StoredNode>(file, "the trees");
  require(!stored.empty() && stored[0].test == 0, "the trees have no base margin");
  require(std::ranges::all_of(stored, [](StoredNode node) { return std::isfinite(node.value); }),
          "a tree holds a number that is not finite");
  require(column_count <= kMostColumns, "the trees test more than 32766 columns");
  base_margin_ = stored[0].value;
  nodes_.reserve(stored.size());
  size_t tree_end = 0;
  for (const auto [test, value] : std::span(stored).subspan(1)) {
    if (nodes_.size() == tree_end) roots_.push_back(tree_end++);
    if (test == 0) {
      nodes_.push_back({std::bit_cast<uint32_t>(value), 0, 0});
      continue;
    }
    require(test >= 2 && test / 2 <= column_count, "a tree tests a column that does not exist");
    const size_t left = tree_end - nodes_.size();
    require(left <= UINT16_MAX, "a tree is too wide");
    const float greatest_left = std::clamp(std::ceil(value) - 1, 0.0F, float{kGreatestValue});
    nodes_.push_back({static_cast<uint32_t>(greatest_left), static_cast<uint16_t>(test + 2),
                      static_cast<uint16_t>(left)});
    tree_end += 2;
  }
  require(nodes_.size() == tree_end, "the last tree is cut short");
  plan_walks();
}

void Forest::plan_walks() {
  nodes_.push_back({});  // A leaf of score 0 fills the last group.
  while (roots_.size() % kLanes != 0) roots_.push_back(nodes_.size() - 1);
  group_depths_.assign(roots_.size() / kLanes, 0);
  for (size_t tree = 0; tree < roots_.size(); ++tree) {
    uint32_t depth = 0;
    size_t level_end = roots_[tree] + 1;
    for (size_t index = roots_[tree], end = level_end; index < end; ++index) {
      if (index == level_end) {
        ++depth;
        level_end = end;
      }
      end += nodes_[index].left != 0 ? 2 : 0;
    }
    group_depths_[tree / kLanes] = std::max(group_depths_[tree / kLanes], depth);
  }
  for (const uint32_t depth : group_depths_) step_count_ += (depth + 1) * kLanes;
}

void Forest::margins(std::span<const Row> rows, std::span<float> results) const {
  std::fill_n(results.begin(), rows.size(), base_margin_);
  for (size_t group = 0; group < group_depths_.size(); ++group) {
    for (size_t index = 0; index < rows.size(); ++index) {
      const uint16_t* slots = rows[index].slots_.data();
      std::array<const Node*, kLanes> at{};
#pragma GCC unroll 10
      for (size_t lane = 0; lane < kLanes; ++lane)
        at[lane] = &nodes_[roots_[group * kLanes + lane]];
      for (uint32_t steps = group_depths_[group]; steps > 0; --steps) {
#pragma GCC unroll 10
        for (const Node*& node : at) node += size_t{node->left} + (slots[node->slot] > node->value);
      }
      float sum = results[index];
#pragma GCC unroll 10
      for (const Node* leaf : at) sum += std::bit_cast<float>(leaf->value);
      results[index] = sum;
    }
  }
}

Forest Forest::folded(const std::vector<bool>& fixed, const Row& row) const {
  const auto first_open = [&](const Node* node) {
    while (node->left != 0 && fixed[node->slot / 2 - 1]) {
      node += node->left + (row.slots_[node->slot] > node->value ? 1 : 0);
    }
    return node;
  };
  Forest result;
  result.base_margin_ = base_margin_;
  result.nodes_.reserve(nodes_.size() + kLanes);
  std::vector<const Node*> queue;
  for (const uint32_t root : roots_) {
    result.roots_.push_back(result.nodes_.size());
    queue.assign(1, first_open(&nodes_[root]));
    for (size_t index = 0; index < queue.size(); ++index) {
      const Node* node = queue[index];
      result.nodes_.push_back(*node);
      if (node->left == 0) continue;
      // Folding can line up more nodes on one level than a tree had on any.
      if (queue.size() - index > UINT16_MAX) return *this;
      result.nodes_.back().left = static_cast<uint16_t>(queue.size() - index);
      queue.push_back(first_open(node + node->left));
      queue.push_back(first_open(node + node->left + 1));
    }
  }
  result.plan_walks();
  return result;
}

}  // namespace hammer::trees
