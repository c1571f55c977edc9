// The Knuth-Bendix and lexicographic path orderings, and their extension to literals.
//
// Terms know their weight and their variables, so most KBO comparisons walk no term. The LPO
// follows Löchner, "Things to know when implementing LPO", which avoids exponential time.
#pragma once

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
  bool some_argument_reaches(const Term* one, uint32_t first, const Term* other);
  bool exceeds_arguments(const Term* one, const Term* other, uint32_t first);
  Order compare_as_multisets(Literal one, Literal other);

  OrderingKind kind_;
  LiteralOrder literal_order_;
  std::vector<uint32_t> ranks_;
  Bank& bank_;
  WorkCounter& work_;
  std::vector<int32_t> balance_;  // Per variable; all 0 between comparisons.
};

}  // namespace hammer::ordering
