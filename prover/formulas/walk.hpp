// Walks over a problem's nodes. None of them recurses, since a formula may be very deep.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// Numbers ids from 0 as they come. Its cost depends on how many come, not on how large they are.
template <class Id = uint32_t>
class Numbering {
 public:
  uint32_t add(Id id) {
    const auto fresh = static_cast<uint32_t>(ids_.size());
    const uint32_t number =
        numbers_.intern(stored_mix(0, id), fresh, [&](uint32_t old) { return ids_[old] == id; });
    if (number == fresh) ids_.push_back(id);
    return number;
  }
  [[nodiscard]] std::optional<uint32_t> find(Id id) const {
    return numbers_.find(stored_mix(0, id), [&](uint32_t old) { return ids_[old] == id; });
  }
  [[nodiscard]] const std::vector<Id>& ids() const { return ids_; }

 private:
  std::vector<Id> ids_;
  IdTable numbers_;
};

// Adds the nodes under the root that `seen` lacks, children first. Returns the root's number.
inline uint32_t walk(const NodeTable& nodes, NodeId root, Numbering<NodeId>& seen) {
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

// Visits the nodes of a tree in preorder, from left to right.
template <class Visit>
void for_each_node(const Problem& problem, NodeId root, std::vector<NodeId>& stack, Visit visit) {
  stack.assign(1, root);
  while (!stack.empty()) {
    const NodeId id = stack.back();
    stack.pop_back();
    visit(problem.nodes[id]);
    const auto children = problem.nodes.children(id);
    stack.insert(stack.end(), children.rbegin(), children.rend());
  }
}

inline bool has_symbol(const Node& node) {
  return node.kind == Kind::application || node.kind == Kind::atom;
}

}  // namespace hammer::formulas
