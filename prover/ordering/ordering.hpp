// The Knuth-Bendix and lexicographic path orderings, and their extension to literals.
//
// Terms know their weight and their variables, so most KBO comparisons walk no term. The LPO
// follows Löchner, "Things to know when implementing LPO", which avoids exponential time.
#pragma once

#include <span>
#include <vector>

#include "prover/base/options.hpp"
#include "prover/terms/bank.hpp"

namespace hammer::ordering {

using namespace terms;

class Ordering {
 public:
  Ordering(const Options& options, std::vector<uint32_t> ranks, Bank& bank, WorkCounter& work)
      : kind_(options.ordering),
        literal_order_(options.literal_order),
        right_first_(options.argument_order == ArgumentOrder::right_first),
        ranks_(std::move(ranks)),
        bank_(bank),
        work_(work) {}

  bool greater(const Term* one, const Term* other) {
    if (one == other || (other->variable_mask & ~one->variable_mask) != 0) return false;
    return kind_ == OrderingKind::kbo ? kbo_greater(one, other) : lpo_greater(one, other);
  }
  Order compare(const Term* one, const Term* other) {
    if (one == other) return Order::equal;
    if (greater(one, other)) return Order::greater;
    return greater(other, one) ? Order::less : Order::incomparable;
  }
  Order compare(Literal one, Literal other);

  [[nodiscard]] OrderingKind kind() const { return kind_; }
  [[nodiscard]] bool precedes(int32_t symbol, int32_t other) const {
    return ranks_[symbol] < ranks_[other];
  }

  // The index of the first argument, in the order of comparison, at which `same` fails. Without
  // one, it is no valid index.
  template <class Same>
  uint32_t first_difference(const Term* one, const Term* other, const Same& same) const {
    const uint32_t step = right_first_ ? UINT32_MAX : 1;
    uint32_t index = right_first_ ? one->arity - 1U : 0;
    while (index < one->arity && same(one->argument(index), other->argument(index))) index += step;
    return index;
  }
  // The arguments that are compared after the one at the index.
  [[nodiscard]] std::span<Term* const> arguments_after(const Term* term, uint32_t index) const {
    return right_first_ ? term->arguments().first(index) : term->arguments().subspan(index + 1);
  }

  Order orientation(Term* equation) {
    if (equation->orientation == Order::unknown) {
      equation->orientation = compare(equation->argument(0), equation->argument(1));
    }
    return equation->orientation;
  }
  // Whether the side is the greater one in some instance.
  bool may_be_greater(Term* equation, uint32_t side) {
    return orientation(equation) != (side == 0 ? Order::less : Order::greater);
  }

 private:
  bool kbo_greater(const Term* one, const Term* other);
  bool has_all_variables(const Term* one, const Term* other);
  bool lpo_greater(const Term* one, const Term* other);
  bool some_reaches(std::span<Term* const> terms, const Term* other);
  bool exceeds_all(const Term* one, std::span<Term* const> terms);
  Order compare_as_multisets(Literal one, Literal other);

  OrderingKind kind_;
  LiteralOrder literal_order_;
  bool right_first_;
  std::vector<uint32_t> ranks_;
  Bank& bank_;
  WorkCounter& work_;
  std::vector<int32_t> balance_;  // Per variable; all 0 between comparisons.
};

}  // namespace hammer::ordering
