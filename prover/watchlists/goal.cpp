// Hashes the goal's nodes from the bottom up, with no recursion.
#include "prover/watchlists/goal.hpp"

#include <algorithm>

#include "prover/watchlists/hints.hpp"

namespace hammer::watchlists {
namespace {

using formulas::Kind;

// A printed proof has both the conjecture and its negation, and must get its problem's features.
std::vector<NodeId> goal_roots(const formulas::Problem& problem) {
  std::vector<NodeId> conjectures;
  std::vector<NodeId> negated;
  std::vector<NodeId> all;
  for (const auto& formula : problem.formulas) {
    if (formula.to_be_proved()) conjectures.push_back(formula.root);
    if (formula.role == formulas::Role::negated_conjecture) negated.push_back(formula.root);
    all.push_back(formula.root);
  }
  if (!conjectures.empty()) return conjectures;
  return negated.empty() ? all : negated;
}

std::vector<NodeId> nodes_below(const formulas::NodeTable& nodes, std::vector<NodeId> pending) {
  std::vector<bool> seen(nodes.size());
  std::vector<NodeId> found;
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (seen[id]) continue;
    seen[id] = true;
    found.push_back(id);
    for (const NodeId child : nodes.children(id)) pending.push_back(child);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::vector<uint64_t> goal_features(const formulas::Problem& problem) {
  struct Hashes {
    uint64_t top;    // 0 unless a symbol or equality is on top.
    uint64_t shape;  // With variables merged.
    uint64_t exact;  // With their names.
  };
  const std::vector<NodeId> roots = goal_roots(problem);
  std::vector<Hashes> hashes(problem.nodes.size());
  std::vector<uint64_t> features;
  for (const NodeId id : nodes_below(problem.nodes, roots)) {
    const formulas::Node& node = problem.nodes[id];
    Hashes& own = hashes[id];
    if (node.kind == Kind::application || node.kind == Kind::atom) {
      own.top = stored_hint_hash(problem.signature.name(node.symbol()));
    } else if (node.kind == Kind::equality) {
      own.top = stored_hint_hash("=");
    }
    own.shape = own.exact = stored_mix(own.top, static_cast<uint64_t>(node.kind));
    if (node.kind == Kind::variable) {
      own.exact = stored_hint_hash(problem.signature.variable_name(node.variable()));
    }
    for (const NodeId child : problem.nodes.children(id)) {
      own.shape = stored_mix(own.shape, hashes[child].shape);
      own.exact = stored_mix(own.exact, hashes[child].exact);
      if (own.top != 0 && hashes[child].top != 0) {
        features.push_back(stored_mix(own.top, hashes[child].top));
      }
    }
    // ![X,Y] and ![X]: ![Y] are one goal.
    if (node.kind == Kind::forall || node.kind == Kind::exists) {
      const auto children = problem.nodes.children(id);
      own.exact = hashes[children.back()].exact;
      for (const NodeId variable : children.first(children.size() - 1)) {
        own.exact += stored_mix(hashes[variable].exact, static_cast<uint64_t>(node.kind));
      }
    }
    if (own.top != 0) features.insert(features.end(), {own.top, own.shape});
  }
  for (const NodeId root : roots) features.push_back(hashes[root].exact);
  std::ranges::sort(features);
  features.erase(std::ranges::unique(features).begin(), features.end());
  return features;
}

}  // namespace hammer::watchlists
