// Tests whether one clause subsumes another: whether one substitution maps the literals of a
// pattern to different literals of a target. It backtracks over the target's literals.
//
// The question is NP-complete, so the target sets a budget, and past it the answer is no. The
// target is a clause of the search, below, or a hint of a watchlist. Its type provides these
// methods:
//   order(literals, pattern)    puts the pattern's literals in an order in which matching fails
//   early reset(query)                takes a new target, and forgets all bindings size(),
//   positive(i)         describe its literals has_predicate(i, atom)      tells whether literal i
//   has the predicate of the pattern's atom match(atom, i, mirrored)    extends the bindings, with
//   the sides of an equation swapped or not checkpoint(), undo(mark)    take bindings back
//   may_descend(), may_try()    charge for a literal of the pattern, and for one of the target
#pragma once

#include "prover/indexes/clause_tree.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::indexes {

struct MatchOptions {
  bool allow_resolution = false;  // One literal may match with the other sign.
  bool allow_merging = false;     // Several literals may match the same one.
};

template <class Target>
class SubsumptionMatcher {
 public:
  template <class... Arguments>
  explicit SubsumptionMatcher(Arguments&... arguments) : target_(arguments...) {}

  void set_pattern(std::span<const Literal> literals) {
    Target::order(literals, pattern_);
    if (images_.size() < pattern_.size()) images_.resize(pattern_.size());
  }

  // After a match, the target holds the substitution.
  bool matches(const typename Target::Query& query, MatchOptions options = {}) {
    target_.reset(query);
    if (!options.allow_merging && pattern_.size() > target_.size()) return false;
    allow_merging_ = options.allow_merging;
    if (used_.size() < target_.size()) used_.resize(target_.size());
    return match_from(0, options.allow_resolution);
  }

  [[nodiscard]] std::span<const Literal> pattern() const { return pattern_; }
  // After a match, the index of the target's literal that this literal of the pattern went to.
  [[nodiscard]] size_t image(size_t literal) const { return images_[literal]; }
  Target& target() { return target_; }

 private:
  bool match_from(size_t next, bool may_resolve) {
    if (next == pattern_.size()) return true;
    if (!target_.may_descend()) return false;
    const Literal literal = pattern_[next];
    const Term* atom = literal.atom();
    const size_t checkpoint = target_.checkpoint();
    for (size_t index = 0; index < target_.size() && target_.may_try(); ++index) {
      const bool resolves = target_.positive(index) != literal.positive();
      if (resolves && !may_resolve) continue;
      if (!target_.has_predicate(index, atom) || (used_[index] != 0 && !allow_merging_)) continue;
      for (uint32_t way = 0; way <= atom->is_equation; ++way) {
        used_[index] = 1;
        const bool found =
            target_.match(atom, index, way == 1) && match_from(next + 1, may_resolve && !resolves);
        used_[index] = 0;
        if (found) {
          images_[next] = index;
          return true;
        }
        target_.undo(checkpoint);
      }
    }
    return false;
  }

  Target target_;
  std::vector<Literal> pattern_;
  std::vector<size_t> images_;
  std::vector<uint8_t> used_;  // By literal of the target. All are 0 between tests.
  bool allow_merging_ = false;
};

// A clause of the search as the target.
class ClauseTarget {
 public:
  struct Query {
    std::span<const Literal> literals;
    int64_t steps;  // How often a literal of the pattern may be tried.
  };

  ClauseTarget(Bank& bank, WorkCounter& work) : terms_(bank, work), work_(work) {}

  static void order(std::span<const Literal> literals, std::vector<Literal>& pattern) {
    order_for_matching(literals, pattern);
  }
  void reset(const Query& query) {
    query_ = query;
    terms_.clear();
  }
  [[nodiscard]] size_t size() const { return query_.literals.size(); }
  [[nodiscard]] bool positive(size_t index) const { return query_.literals[index].positive(); }
  [[nodiscard]] bool has_predicate(size_t index, const Term* atom) const {
    return query_.literals[index].atom()->head == atom->head;
  }
  bool match(const Term* atom, size_t index, bool mirrored) {
    Term* target = query_.literals[index].atom();
    if (!mirrored) return terms_.extend(atom, target);
    return terms_.extend(atom->argument(0), target->argument(1)) &&
           terms_.extend(atom->argument(1), target->argument(0));
  }
  [[nodiscard]] size_t checkpoint() const { return terms_.checkpoint(); }
  void undo(size_t checkpoint) { terms_.undo(checkpoint); }
  bool may_descend() {
    if (--query_.steps < 0) return false;
    work_.spend(20 + (4 * size()));
    return true;
  }
  static bool may_try() { return true; }

  Matcher& terms() { return terms_; }

 private:
  Matcher terms_;
  WorkCounter& work_;
  Query query_{};
};

using ClauseMatcher = SubsumptionMatcher<ClauseTarget>;

}  // namespace hammer::indexes
