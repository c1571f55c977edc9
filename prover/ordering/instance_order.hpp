// Compares a term with the instance of a pattern, without building that instance. An equation that
// has no orientation matches many terms that it may not rewrite, and building costs the most.
#pragma once

#include <algorithm>

#include "prover/ordering/ordering.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::ordering {

class InstanceOrder {
 public:
  InstanceOrder(Ordering& ordering, Matcher& matcher, WorkCounter& work)
      : ordering_(ordering), matcher_(matcher), work_(work) {}

  // False only if the term is not the greater. The matcher must bind all variables of the pattern.
  bool may_exceed(Term* term, Term* pattern) {
    work_.spend(10);
    if (is_built(pattern)) return ordering_.greater(term, matcher_.instance(pattern));
    if (term->is_variable()) return false;
    return ordering_.kind() == OrderingKind::kbo ? kbo_may_exceed(term, pattern)
                                                 : lpo_exceeds(term, pattern);
  }

 private:
  static bool is_built(const Term* pattern) {
    return pattern->is_variable() || pattern->is_ground();
  }

  uint64_t weight_of(Term* pattern) {
    if (is_built(pattern)) return matcher_.instance(pattern)->weight;
    work_.spend(4);
    uint64_t weight = pattern->weight;
    for (Term* argument : pattern->arguments()) {
      weight = weight - argument->weight + weight_of(argument);
    }
    return weight;
  }

  uint32_t first_difference(const Term* term, const Term* pattern) {
    return ordering_.first_difference(
        term, pattern, [&](Term* argument, Term* part) { return matcher_.extend(part, argument); });
  }

  // It leaves out the condition on variables.
  bool kbo_may_exceed(Term* term, Term* pattern) {
    const uint64_t weight = weight_of(pattern);
    if (term->weight != weight) return term->weight > weight;
    if (term->head != pattern->head) return ordering_.precedes(pattern->head, term->head);
    const uint32_t index = first_difference(term, pattern);
    return index < term->arity && may_exceed(term->argument(index), pattern->argument(index));
  }

  bool lpo_exceeds(Term* term, Term* pattern) {
    const bool same_head = term->head == pattern->head;
    const uint32_t index = same_head ? first_difference(term, pattern) : 0;
    if (same_head && index >= term->arity) return false;
    const auto rest = [&](const Term* of) {
      return same_head ? ordering_.arguments_after(of, index) : of->arguments();
    };
    if (same_head ? may_exceed(term->argument(index), pattern->argument(index))
                  : ordering_.precedes(pattern->head, term->head)) {
      return std::ranges::all_of(rest(pattern),
                                 [&](Term* argument) { return may_exceed(term, argument); });
    }
    return std::ranges::any_of(rest(term), [&](Term* argument) {
      return matcher_.extend(pattern, argument) || may_exceed(argument, pattern);
    });
  }

  Ordering& ordering_;
  Matcher& matcher_;
  WorkCounter& work_;
};

}  // namespace hammer::ordering
