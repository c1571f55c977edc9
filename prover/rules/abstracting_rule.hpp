// Unification with abstraction (Reger, Suda and Voronkov, 2018), for the rules that use it.
//
// Two numeric subterms may be equal though they do not unify, as X + 1 and 3 are. Such a pair is
// left as it is, and the conclusion gets the literal that they differ.
//
// A pair is abstracted only if:
//  - it lies below the top of the two terms, and neither is a variable;
//  - at least one starts with an operation or a numeral, or both do under `abstraction = both`;
//  - they are not both numerals;
//  - the whole terms have no unifier, which the ordinary rule would use.
#pragma once

#include <map>

#include "prover/rules/unifying_rule.hpp"

namespace hammer::rules {

// Terms by their top symbol, since any two of these may unify with abstraction.
class HeadIndex {
 public:
  struct Entry {
    Term* term;
    Occurrence place;
  };

  explicit HeadIndex(WorkCounter& work) : work_(work) {}

  void update(bool active, Term* term, Occurrence place) {
    std::vector<Entry>& entries = entries_[term->head];
    work_.spend(active ? 20 : 20 + entries.size());
    size_ -= entries.size();
    if (active) {
      entries.push_back({term, place});
    } else {
      std::erase_if(entries, [&](const Entry& each) { return each.place.clause == place.clause; });
    }
    size_ += entries.size();
  }
  std::span<const Entry> like(const Term* term) { return entries_[term->head]; }
  [[nodiscard]] size_t bytes() const { return size_ * sizeof(Entry); }

 private:
  WorkCounter& work_;
  std::map<int32_t, std::vector<Entry>> entries_;
  size_t size_ = 0;
};

class AbstractingRule : public UnifyingRule {
 public:
  using UnifyingRule::UnifyingRule;

 protected:
  // Whether the term is uninterpreted, and has a numeric argument at some depth.
  bool has_numeric_part(Term* term) {
    if (term->is_variable() || is_interpreted(term)) return false;
    bool found = false;
    space_.work.spend(uint64_t{4} * term->size);
    for_each_application(term, [&](const Term* part) {
      for (const uint32_t sort : space_.input.symbols[part->head].argument_sorts) {
        found = found || space_.numbers.is_number(sort);
      }
    });
    return found;
  }

  // Binds what it can. `add_constraints` has the last word on whether the terms fit.
  bool unify_loosely(Term* one, uint32_t one_side, Term* other, uint32_t other_side) {
    if (unifier_.unify(one, one_side, other, other_side)) return false;
    unifier_.unify(one, one_side, one, one_side);  // Drops the bindings of that try.
    const auto bind = [&](const auto& self, Term* first, Term* second) -> bool {
      space_.work.spend(10);
      if (first->is_variable() || second->is_variable()) {
        unifier_.extend(first, one_side, second, other_side);
        return true;
      }
      if (first != one && may_abstract(first, second)) return true;
      if (first->head != second->head) return false;
      for (uint32_t index = 0; index < first->arity; ++index) {
        if (!self(self, first->argument(index), second->argument(index))) return false;
      }
      return true;
    };
    return bind(bind, one, other);
  }

  // Appends a disequation for each place where the two instances differ.
  bool add_constraints(Term* from, Term* to, std::vector<Literal>& conclusion) {
    if (from == to || !space_.fits(std::array{Literal(from, true), Literal(to, true)}))
      return false;
    Replay::Path path;
    return for_each_difference(from, to, path, [&](Term* one, Term* other) {
      const int32_t equality =
          space_.numbers.symbol(arithmetic::Operation::equal, space_.numbers.sort(one));
      conclusion.emplace_back(space_.bank.equation(equality, one, other), false);
    });
  }

  // Turns `from`, which stands at the path, into `to`, and so adds those disequations.
  void explain_constraints(Term* from, Term* to, size_t place, Replay::Path path, Replay& replay) {
    require_replayed(for_each_difference(from, to, path, [&](Term* /*one*/, Term* other) {
      replay.rewrite_assuming(other, space_.numbers.sort(other), place, path);
    }));
  }

 private:
  [[nodiscard]] bool is_interpreted(const Term* term) const {
    return space_.numbers.operation(term) != arithmetic::Operation::none;
  }

  [[nodiscard]] bool may_abstract(const Term* one, const Term* other) const {
    if (space_.numbers.is_numeral(one) && space_.numbers.is_numeral(other)) return false;
    return space_.options.abstraction == Abstraction::both
               ? is_interpreted(one) && is_interpreted(other)
               : is_interpreted(one) || is_interpreted(other);
  }

  // Returns false if the terms differ where they cannot be abstracted.
  template <class Visit>
  bool for_each_difference(Term* one, Term* other, Replay::Path& path, const Visit& visit) {
    space_.work.spend(10);
    if (one == other) return true;
    if (one->is_variable() || other->is_variable()) return false;
    if (may_abstract(one, other)) {
      visit(one, other);
      return true;
    }
    if (one->head != other->head) return false;
    for (uint32_t index = 0; index < one->arity; ++index) {
      path.push_back(index);
      if (!for_each_difference(one->argument(index), other->argument(index), path, visit)) {
        return false;
      }
      path.pop_back();
    }
    return true;
  }
};

}  // namespace hammer::rules
