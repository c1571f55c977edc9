// The small parts of which the skeletons of formulas are made, numbered within one problem. Two
// formulas are alike as far as they share rare fragments, and can meet in an inference as far as
// their literals have opposite ones.
#pragma once

#include <array>

#include "prover/formulas/polarity.hpp"
#include "prover/premises/skeleton.hpp"

namespace hammer::premises {

class Fragments {
 public:
  // A symbol; a symbol with the head of one argument; a whole term with its variables alike; and
  // either of the first two at the top of a literal, with its sign.
  enum Family : uint8_t { kSymbol, kEdge, kTerm, kLink, kFamilies };

  // The formulas that are `negated` count with the other sign.
  Fragments(const Skeleton& skeleton, const std::vector<bool>& negated, CancellationPoll& poll);

  [[nodiscard]] size_t size() const { return weights_.size(); }
  // Each once.
  [[nodiscard]] std::span<const uint32_t> of(uint32_t formula) const {
    return std::span(lists_).subspan(starts_[formula], starts_[formula + 1] - starts_[formula]);
  }
  [[nodiscard]] Family family(uint32_t fragment) const { return families_[fragment / 2]; }
  [[nodiscard]] float weight(uint32_t fragment) const { return weights_[fragment]; }  // By rarity.
  // What another formula must have to go with this: the opposite of a link, and else the same.
  [[nodiscard]] uint32_t partner(uint32_t fragment) const {
    return fragment ^ (family(fragment) == kLink ? 1 : 0);
  }
  [[nodiscard]] static uint32_t of_symbol(uint32_t symbol) { return 2 * symbol; }

 private:
  class Collector;

  std::vector<uint32_t> lists_;
  std::vector<size_t> starts_{0};
  std::vector<Family> families_;  // By pair of fragments. Only a link has a second, the negative.
  std::vector<float> weights_;
};

// Visits the nodes of a tree that are no variables, each with its signs and its depth in terms.
class SignedWalk {
 public:
  struct Place {
    uint32_t node;
    formulas::Polarity polarity;
    uint16_t depth;
  };

  template <class Visit>
  void run(const Skeleton& skeleton, uint32_t root, bool positive, Visit visit) {
    stack_.assign(1, {root, formulas::polarity_of(positive), 0});
    while (!stack_.empty()) {
      const Place place = stack_.back();
      stack_.pop_back();
      visit(place);
      const Skeleton::Node& node = skeleton[place.node];
      const bool terms = node.has_symbol() || node.kind == formulas::Kind::equality;
      const auto children = skeleton.children(place.node);
      for (size_t index = 0; index < children.size(); ++index) {
        if (skeleton[children[index]].is_variable()) continue;
        const auto polarity =
            terms ? formulas::kBoth : formulas::child_polarity(node.kind, index, place.polarity);
        stack_.push_back({children[index], polarity, static_cast<uint16_t>(place.depth + terms)});
      }
    }
  }

 private:
  std::vector<Place> stack_;
};

}  // namespace hammer::premises
