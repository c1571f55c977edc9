#include "prover/premises/background.hpp"

#include <algorithm>

namespace hammer::premises {
namespace {

// A symbol with more is one whose laws merely look like definitions.
constexpr uint32_t kMostDefinitions = 2;
// A predicate that one formula in this many has may be a guard, as in `has_type(f(X), nat)`.
constexpr size_t kGuardRarity = 8;

class ShapeReader {
 public:
  ShapeReader(const Skeleton& skeleton, CancellationPoll& poll)
      : skeleton_(skeleton), poll_(poll), last_lists_(skeleton.symbol_count) {}

  std::vector<uint32_t> symbols_of(uint32_t root) {
    return listed(root, [](uint32_t) { return true; });
  }

  // For `order(T) => order(list(T))`, `~pp(and(P, Q)) | pp(P)` and the like, in which only one term
  // has no symbol below it. A test of a variable, as `order(T)` is, does not count.
  std::vector<uint32_t> subjects_of_typing(uint32_t root, const std::vector<uint32_t>& holders) {
    uint32_t leaves = 0;
    uint32_t last_test = kNone;
    std::vector<uint32_t> subjects = listed(root, [&](uint32_t node) {
      if (!is_leaf(node)) return true;
      const Skeleton::Node& leaf = skeleton_[node];
      if (leaf.kind == formulas::Kind::atom && leaf.arity == 1) {
        last_test = leaf.head;
        return false;
      }
      leaves += leaf.kind == formulas::Kind::atom ? 3 : 1;  // A relation's laws are facts.
      return true;
    });
    const Skeleton::Node& body = skeleton_[below_quantifiers(root)];
    const bool guard = body.kind == formulas::Kind::atom && body.arity == 2 &&
                       holders[body.head] * kGuardRarity >= skeleton_.roots.size();
    if (leaves > (guard ? 2 : 1)) return {};
    if (subjects.empty() && last_test != kNone) subjects.push_back(last_test);
    return subjects;
  }

  // Of `f(X, Y) = t` or `pp(apply(f(X), Y)) <=> F`, where f is not on the right: the left side.
  uint32_t defined_side(uint32_t root) {
    const uint32_t body = below_quantifiers(root);
    const formulas::Kind kind = skeleton_[body].kind;
    if (kind != formulas::Kind::equality && kind != formulas::Kind::equivalence) return kNone;
    const auto sides = skeleton_.children(body);
    const uint32_t symbol = innermost_symbol(sides[0]);
    if (symbol == kNone || std::ranges::count(symbols_of(sides[1]), symbol) > 0) return kNone;
    return sides[0];
  }

  // Follows first arguments while the others are variables.
  [[nodiscard]] uint32_t innermost_symbol(uint32_t node) const {
    while (skeleton_[node].has_symbol()) {
      poll_.step();
      if (is_leaf(node)) return skeleton_[node].head;
      const auto arguments = skeleton_.children(node);
      if (arguments.size() > 2 || !all_variables(arguments.subspan(1))) break;
      if (arguments.size() == 1 && skeleton_[node].kind != formulas::Kind::atom) break;
      node = arguments[0];
    }
    return kNone;
  }

 private:
  template <class Wanted>
  std::vector<uint32_t> listed(uint32_t root, Wanted wanted) {
    std::vector<uint32_t> symbols;
    ++lists_;
    skeleton_.for_each_node(root, stack_, [&](uint32_t node) {
      poll_.step();
      const uint32_t head = skeleton_[node].head;
      if (!skeleton_[node].has_symbol() || head < Skeleton::kBuiltIns || !wanted(node)) return;
      if (std::exchange(last_lists_[head], lists_) != lists_) symbols.push_back(head);
    });
    return symbols;
  }

  [[nodiscard]] bool all_variables(std::span<const uint32_t> nodes) const {
    return std::ranges::all_of(nodes, [&](uint32_t each) { return skeleton_[each].is_variable(); });
  }

  [[nodiscard]] bool is_leaf(uint32_t node) const {
    return all_variables(skeleton_.children(node));
  }

  [[nodiscard]] uint32_t below_quantifiers(uint32_t node) const {
    while (skeleton_[node].kind == formulas::Kind::forall) node = skeleton_.children(node)[0];
    return node;
  }

  const Skeleton& skeleton_;
  CancellationPoll& poll_;
  std::vector<uint32_t> stack_;
  std::vector<uint32_t> last_lists_;  // By symbol.
  uint32_t lists_ = 0;
};

}  // namespace

Background::Background(const Skeleton& skeleton, CancellationPoll& poll)
    : axioms_(skeleton.symbol_count) {
  ShapeReader reader(skeleton, poll);
  std::vector<uint32_t> holders(skeleton.symbol_count);
  std::vector<uint32_t> definitions(skeleton.symbol_count);
  std::vector<uint32_t> sides;
  for (const uint32_t root : skeleton.roots) {
    for (const uint32_t symbol : symbols_.emplace_back(reader.symbols_of(root))) ++holders[symbol];
    sides.push_back(reader.defined_side(root));
    if (sides.back() != kNone) ++definitions[reader.innermost_symbol(sides.back())];
  }
  for (uint32_t formula = 0; formula < sides.size(); ++formula) {
    const uint32_t side = sides[formula];
    const bool defines =
        side != kNone && definitions[reader.innermost_symbol(side)] <= kMostDefinitions;
    subjects_.push_back(defines ? reader.symbols_of(side)
                                : reader.subjects_of_typing(skeleton.roots[formula], holders));
    for (const uint32_t symbol : subjects_.back()) axioms_[symbol].push_back(formula);
  }
}

void Background::complete(std::vector<bool>& taken, const std::vector<bool>& allowed,
                          CancellationPoll& poll) const {
  std::vector<uint32_t> queue;
  for (uint32_t formula = 0; formula < taken.size(); ++formula) {
    if (taken[formula]) queue.push_back(formula);
  }
  std::vector<bool> in_use(axioms_.size());
  std::vector<uint32_t> found(taken.size());  // By formula: its subjects that are in use.
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const uint32_t symbol : symbols_[queue[next]]) {
      if (in_use[symbol]) continue;
      in_use[symbol] = true;
      poll.step(1 + axioms_[symbol].size());
      for (const uint32_t axiom : axioms_[symbol]) {
        if (++found[axiom] < subjects_[axiom].size() || taken[axiom] || !allowed[axiom]) continue;
        taken[axiom] = true;
        queue.push_back(axiom);
      }
    }
  }
}

}  // namespace hammer::premises
