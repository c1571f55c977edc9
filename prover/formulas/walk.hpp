// A walk over shared nodes that numbers each once, in postorder, without recursion.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// Numbers ids from 0 as they come. Its cost depends on how many come, not on how large they are.
class Numbering {
 public:
  uint32_t add(uint32_t id) {
    const auto fresh = static_cast<uint32_t>(ids_.size());
    const uint32_t number =
        numbers_.intern(mix(0, id), fresh, [&](uint32_t old) { return ids_[old] == id; });
    if (number == fresh) ids_.push_back(id);
    return number;
  }
  [[nodiscard]] std::optional<uint32_t> find(uint32_t id) const {
    return numbers_.find(mix(0, id), [&](uint32_t old) { return ids_[old] == id; });
  }
  [[nodiscard]] const std::vector<uint32_t>& ids() const { return ids_; }

 private:
  std::vector<uint32_t> ids_;
  IdTable numbers_;
};

// Adds the nodes under the root that `seen` lacks, children first. Returns the root's number.
inline uint32_t walk(const NodeTable& nodes, NodeId root, Numbering& seen) {
  std::vector<std::pair<NodeId, uint32_t>> path{{root, 0}};
  while (!path.empty()) {
    const auto [node, done] = path.back();
    if (done == nodes[node].arity) {
      seen.add(node);
      path.pop_back();
      continue;
    }
    ++path.back().second;
    const NodeId child = nodes.children(node)[done];
    if (!seen.find(child)) path.emplace_back(child, 0);
  }
  return seen.add(root);
}

inline bool has_symbol(const Node& node) {
  return node.kind == Kind::application || node.kind == Kind::atom;
}

}  // namespace hammer::formulas
