#include "prover/premises/fragments.hpp"

#include <cmath>

namespace hammer::premises {

class Fragments::Collector {
 public:
  Collector(const Skeleton& skeleton, Fragments& fragments, CancellationPoll& poll)
      : skeleton_(skeleton), fragments_(fragments), poll_(poll), shapes_(skeleton.size()) {
    for (uint32_t symbol = 0; symbol < skeleton.symbol_count; ++symbol) enter(kSymbol, 0);
    for (uint32_t node = 0; node < skeleton.size(); ++node) {
      poll.step();
      shapes_[node] = head_of(node);
      for (const uint32_t child : skeleton.children(node)) {
        shapes_[node] = stored_mix(shapes_[node], shapes_[child]);
      }
    }
  }

  void collect(uint32_t root, bool positive) {
    walk_.run(skeleton_, root, positive, [&](SignedWalk::Place place) { visit(place); });
    fragments_.starts_.push_back(fragments_.lists_.size());
  }

  void weigh() {
    const auto total = static_cast<float>(fragments_.starts_.size());
    for (const Holders& each : holders_) {
      const auto count = static_cast<float>(each.count);
      fragments_.weights_.push_back(each.count > 0 ? std::log(total / count) : 0);
    }
  }

 private:
  struct Holders {
    uint32_t count = 0;
    uint32_t last = 0;  // Formulas are numbered from 1 here.
  };

  [[nodiscard]] uint64_t head_of(uint32_t id) const {
    const Skeleton::Node& node = skeleton_[id];
    return node.has_symbol() ? node.head : UINT32_MAX - static_cast<uint64_t>(node.kind);
  }

  void visit(SignedWalk::Place place) {
    poll_.step();
    const Skeleton::Node& node = skeleton_[place.node];
    const bool equality = node.kind == formulas::Kind::equality;
    if (!node.has_symbol() && !equality) return;
    const uint64_t head = head_of(place.node);
    const bool literal = place.depth == 0;
    if (!equality) add(of_symbol(node.head));
    if (literal && !equality) add_link(head, place.polarity);
    bool nested = false;
    const auto children = skeleton_.children(place.node);
    for (size_t index = 0; index < children.size(); ++index) {
      if (skeleton_[children[index]].is_variable()) continue;
      nested = true;
      const uint64_t edge =
          stored_mix(stored_mix(head, equality ? 0 : index), head_of(children[index]));
      if (!equality) add(find(kEdge, edge));
      if (literal) add_link(edge, place.polarity);
    }
    if (nested) add(find(kTerm, shapes_[place.node]));
  }

  void add_link(uint64_t content, formulas::Polarity polarity) {
    const uint32_t positive = find(kLink, content);
    if ((polarity & formulas::kPositive) != 0) add(positive);
    if ((polarity & formulas::kNegative) != 0) add(positive + 1);
  }

  uint32_t find(Family family, uint64_t content) {
    const uint64_t hash = stored_mix(content, family);
    const auto fresh = static_cast<uint32_t>(hashes_.size());
    const uint32_t id =
        ids_.intern(hash, fresh, [&](uint32_t old) { return hashes_[old] == hash; });
    if (id == fresh) enter(family, hash);
    return 2 * id;
  }

  void enter(Family family, uint64_t hash) {
    hashes_.push_back(hash);
    fragments_.families_.push_back(family);
    holders_.emplace_back();
    holders_.emplace_back();
  }

  void add(uint32_t fragment) {
    const auto formula = static_cast<uint32_t>(fragments_.starts_.size());
    if (std::exchange(holders_[fragment].last, formula) == formula) return;
    ++holders_[fragment].count;
    fragments_.lists_.push_back(fragment);
  }

  const Skeleton& skeleton_;
  Fragments& fragments_;
  CancellationPoll& poll_;
  SignedWalk walk_;
  std::vector<uint64_t> shapes_;  // By node.
  IdTable ids_;
  std::vector<uint64_t> hashes_;  // By pair of fragments.
  std::vector<Holders> holders_;
};

Fragments::Fragments(const Skeleton& skeleton, const std::vector<bool>& negated,
                     CancellationPoll& poll) {
  Collector collector(skeleton, *this, poll);
  for (size_t formula = 0; formula < negated.size(); ++formula) {
    collector.collect(skeleton.roots[formula], !negated[formula]);
  }
  collector.weigh();
}

}  // namespace hammer::premises
