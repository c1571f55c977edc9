#include "prover/premises/goal_matching.hpp"

#include <bit>

namespace hammer::premises {
namespace {

// These keep the cost linear in the size of the problem, however large the goal is.
constexpr size_t kTargetsPerHead = 24;
constexpr size_t kMatchSteps = 48;

// A loose fit lets the goal's variables stand for anything too, and ignores repeated variables.
enum class Fit : uint8_t { none, loose, strict };

struct Match {
  uint64_t targets = 0;  // A bit for each term of the goal that it fits strictly. Some share one.
  Fit fit = Fit::none;
  // The signs of the goal's literals that it fits.
  formulas::Polarity loose_signs = 0;
  formulas::Polarity strict_signs = 0;
  bool known = false;
};

class GoalMatcher {
 public:
  GoalMatcher(const Skeleton& skeleton, CancellationPoll& poll)
      : skeleton_(skeleton),
        poll_(poll),
        targets_(skeleton.symbol_count + 1),
        matches_(skeleton.size()) {}

  void add_target(SignedWalk::Place place) {
    poll_.step();
    std::vector<Target>& known = targets_[slot(place.node)];
    auto same = std::ranges::find(known, place.node, &Target::node);
    if (same == known.end()) {
      if (known.size() == kTargetsPerHead) return;
      same = known.insert(same, {place.node, uint64_t{1} << (count_++ % 64), 0});
    }
    same->signs |= place.polarity;
  }

  [[nodiscard]] size_t target_count() const { return std::min<size_t>(count_, 64); }

  const Match& match(uint32_t pattern) {
    Match& found = matches_[pattern];
    if (std::exchange(found.known, true)) return found;
    for (const Target& target : targets_[slot(pattern)]) {
      Fit fit = fit_of(pattern, target.node, false);
      if (skeleton_[pattern].kind == formulas::Kind::equality) {
        fit = std::max(fit, fit_of(pattern, target.node, true));
      }
      found.fit = std::max(found.fit, fit);
      if (fit != Fit::none) found.loose_signs |= target.signs;
      if (fit != Fit::strict) continue;
      found.strict_signs |= target.signs;
      found.targets |= target.bit;
    }
    return found;
  }

 private:
  struct Target {
    uint32_t node;
    uint64_t bit;
    formulas::Polarity signs;
  };
  using Pair = std::pair<uint32_t, uint32_t>;

  [[nodiscard]] uint32_t slot(uint32_t node) const {
    return skeleton_[node].has_symbol() ? skeleton_[node].head : skeleton_.symbol_count;
  }

  // A partial application fits a longer one, as it does a part of it.
  void push_arguments(uint32_t pattern, uint32_t target, bool swapped) {
    const auto left = skeleton_.children(pattern);
    const auto right = skeleton_.children(target);
    for (size_t index = std::min(left.size(), right.size()); index-- > 0;) {
      pairs_.emplace_back(left[index], right[swapped ? 1 - index : index]);
    }
  }

  Fit fit_of(uint32_t whole_pattern, uint32_t whole_target, bool swapped) {
    Fit fit = Fit::strict;
    pairs_.clear();
    bindings_.clear();
    push_arguments(whole_pattern, whole_target, swapped);
    for (size_t steps = 0; !pairs_.empty() && steps < kMatchSteps; ++steps) {
      poll_.step();
      const auto [pattern, target] = pairs_.back();
      pairs_.pop_back();
      const Skeleton::Node& left = skeleton_[pattern];
      const Skeleton::Node& right = skeleton_[target];
      if (left.is_variable()) {
        const auto bound = std::ranges::find(bindings_, left.head, &Pair::first);
        if (bound == bindings_.end()) {
          bindings_.emplace_back(left.head, target);
        } else if (bound->second != target) {
          fit = Fit::loose;
        }
      } else if (right.is_variable()) {
        fit = Fit::loose;
      } else if (!left.has_symbol() || left.head != Skeleton::kAppliedVariable) {
        if (left.kind != right.kind || left.head != right.head) return Fit::none;
        push_arguments(pattern, target, false);
      }
    }
    return fit;
  }

  const Skeleton& skeleton_;
  CancellationPoll& poll_;
  std::vector<std::vector<Target>> targets_;  // By head, and then the equations.
  size_t count_ = 0;
  std::vector<Match> matches_;  // By node.
  std::vector<Pair> pairs_;
  std::vector<Pair> bindings_;
};

// How many parts of one kind a premise has, how many of them fit, and the heaviest that does.
struct Tally {
  void add(bool loosely, bool strictly, float weight) {
    ++count;
    loose += loosely ? 1 : 0;
    strict += strictly ? 1 : 0;
    if (loosely) heaviest_loose = std::max(heaviest_loose, weight);
    if (strictly) heaviest = std::max(heaviest, weight);
  }
  void add(Fit fit, float weight) { add(fit != Fit::none, fit == Fit::strict, weight); }

  void write(RowWriter& row) const {
    row.put(share(strict, count), share(loose, count), count - loose, heaviest, heaviest_loose);
  }

  uint32_t count = 0;
  uint32_t loose = 0;
  uint32_t strict = 0;
  float heaviest = 0;
  float heaviest_loose = 0;
};

class MatchMeasurer {
 public:
  MatchMeasurer(const Skeleton& skeleton, const Fragments& fragments, CancellationPoll& poll)
      : skeleton_(skeleton), poll_(poll), matcher_(skeleton, poll), weights_(skeleton.size()) {
    for (uint32_t node = 0; node < skeleton.size(); ++node) {
      poll.step();
      if (skeleton[node].has_symbol()) {
        weights_[node] = fragments.weight(Fragments::of_symbol(skeleton[node].head));
      }
      for (const uint32_t child : skeleton.children(node)) weights_[node] += weights_[child];
    }
  }

  void add_goal(uint32_t root, bool positive) {
    walk_.run(skeleton_, root, positive, [&](SignedWalk::Place place) {
      if (is_pattern(place.node)) matcher_.add_target(place);
    });
  }

  // Returns the bits of the goal's terms that the premise fits.
  uint64_t measure(uint32_t root, RowWriter& row) {
    Tallies tallies;
    walk_.run(skeleton_, root, true, [&](SignedWalk::Place place) { visit(place, tallies); });
    for (const Tally& each : {tallies.terms, tallies.conclusions, tallies.conditions})
      each.write(row);
    for (const Tally& side : tallies.sides) row.put(side.heaviest, side.heaviest_loose);
    row.put(share(tallies.guards.strict, tallies.guards.count),
            tallies.guards.count - tallies.guards.loose, tallies.nested.strict,
            tallies.nested.count - tallies.nested.loose,
            share(std::popcount(tallies.targets), matcher_.target_count()));
    return tallies.targets;
  }

 private:
  struct Tallies {
    Tally terms, nested, conclusions, conditions, guards;
    std::array<Tally, 2> sides;  // Of the equations and equivalences that it asserts.
    uint64_t targets = 0;
  };

  [[nodiscard]] bool is_pattern(uint32_t id) const {
    const Skeleton::Node& node = skeleton_[id];
    if (!node.has_symbol()) return node.kind == formulas::Kind::equality;
    return node.head >= Skeleton::kBuiltIns;
  }

  void visit(SignedWalk::Place place, Tallies& tallies) {
    using formulas::Kind;
    poll_.step();
    const Skeleton::Node& node = skeleton_[place.node];
    const auto children = skeleton_.children(place.node);
    const bool asserted = (place.polarity & formulas::kPositive) != 0;
    if (asserted && (node.kind == Kind::equality || node.kind == Kind::equivalence)) {
      for (const size_t side : {0, 1}) {
        if (!is_pattern(children[side])) continue;
        tallies.sides[side].add(matcher_.match(children[side]).fit, weights_[children[side]]);
      }
    }
    if (!is_pattern(place.node)) return;
    const Match& match = matcher_.match(place.node);
    const float weight = weights_[place.node];
    if (skeleton_.is_guard(place.node) && !asserted) {
      tallies.guards.add(match.fit, weight);
      return;
    }
    tallies.targets |= match.targets;
    if (node.has_symbol()) tallies.terms.add(match.fit, weight);
    if (!std::ranges::all_of(children, [&](uint32_t id) { return skeleton_[id].is_variable(); })) {
      tallies.nested.add(match.fit, weight);
    }
    if (place.depth > 0) return;
    const auto meet = [&](Tally& tally, formulas::Polarity sign) {
      tally.add((match.loose_signs & sign) != 0, (match.strict_signs & sign) != 0, weight);
    };
    if (asserted) meet(tallies.conclusions, formulas::kNegative);
    if (place.polarity != formulas::kPositive) meet(tallies.conditions, formulas::kPositive);
  }

  const Skeleton& skeleton_;
  CancellationPoll& poll_;
  GoalMatcher matcher_;
  SignedWalk walk_;
  std::vector<float> weights_;  // By node: the rarity of its symbols, summed.
};

template <class Visit>
void for_each_bit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

}  // namespace

void add_goal_matches(const Skeleton& skeleton, const Fragments& fragments,
                      std::span<const uint32_t> goals, const std::vector<bool>& negated,
                      std::span<const uint32_t> premises, std::vector<Column>& columns,
                      CancellationPoll& poll) {
  MatchMeasurer measurer(skeleton, fragments, poll);
  for (const uint32_t goal : goals) measurer.add_goal(skeleton.roots[goal], !negated[goal]);
  std::vector<uint64_t> targets;
  std::array<uint32_t, 64> rivals{};  // By bit: the premises that fit its term.
  RowWriter row(columns, premises.size());
  for (const uint32_t premise : premises) {
    row.start_row(targets.size());
    targets.push_back(measurer.measure(skeleton.roots[premise], row));
    for_each_bit(targets.back(), [&](int bit) { ++rivals[bit]; });
  }
  // A term that few premises fit says more for each of them.
  Column claims(premises.size());
  for (size_t index = 0; index < claims.size(); ++index) {
    for_each_bit(targets[index], [&](int bit) { claims[index] += share(1, rivals[bit]); });
  }
  columns.insert(columns.end(), {places_of(claims), claims});
}

}  // namespace hammer::premises
