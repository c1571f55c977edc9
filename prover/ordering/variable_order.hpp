// The term ordering, on the assumption that the variables stand for terms in a given order (Martin
// and Nipkow, "Ordered rewriting and confluence", 1990). If it finds one term greater than another,
// that holds under every ground substitution that respects the order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "prover/ordering/ordering.hpp"

namespace hammer::ordering {

class VariableOrder {
 public:
  // A term's mask of variables is exact only below this number.
  static constexpr uint32_t kMostVariables = 31;

  VariableOrder(const Ordering& ordering, WorkCounter& work) : ordering_(ordering), work_(work) {}

  // Takes the numbers of all variables that will be met, least first.
  void assume(std::span<const uint32_t> variables) {
    count_ = variables.size();
    for (uint32_t place = 0; place < count_; ++place) places_[variables[place]] = place;
  }

  bool greater(const Term* one, const Term* other) {
    work_.spend(14);
    if (one == other) return false;
    if (one->is_variable()) return other->is_variable() && place(one) > place(other);
    if (other->is_variable()) return reaches(one, place(other));
    return ordering_.kind() == OrderingKind::kbo ? kbo_greater(one, other)
                                                 : lpo_greater(one, other);
  }

 private:
  [[nodiscard]] uint32_t place(const Term* variable) const { return places_[variable->variable()]; }

  [[nodiscard]] bool reaches(const Term* term, uint32_t least) const {
    for (uint32_t mask = term->variable_mask; mask != 0; mask &= mask - 1) {
      if (places_[std::countr_zero(mask)] >= least) return true;
    }
    return false;
  }

  [[nodiscard]] uint32_t first_difference(const Term* one, const Term* other) const {
    return ordering_.first_difference(one, other, std::equal_to{});
  }

  bool kbo_greater(const Term* one, const Term* other) {
    if (one->weight < other->weight) return false;
    if (one->weight == other->weight && one->head != other->head) {
      if (!ordering_.precedes(other->head, one->head)) return false;
    } else if (one->weight == other->weight) {
      const uint32_t index = first_difference(one, other);
      if (!greater(one->argument(index), other->argument(index))) return false;
    }
    return covers_variables(one, other);
  }

  // A greater variable weighs no less, so it may make up for a smaller one.
  bool covers_variables(const Term* one, const Term* other) {
    work_.spend(uint64_t{4} * (one->size + other->size));
    std::array<int32_t, kMostVariables> balance{};
    for_each_variable(one, [&](uint32_t variable) { ++balance[places_[variable]]; });
    for_each_variable(other, [&](uint32_t variable) { --balance[places_[variable]]; });
    int32_t surplus = 0;
    for (size_t place = count_; place-- > 0 && surplus >= 0;) surplus += balance[place];
    return surplus >= 0;
  }

  bool lpo_greater(const Term* one, const Term* other) {
    const bool same_head = one->head == other->head;
    const uint32_t index = same_head ? first_difference(one, other) : 0;
    const auto rest = [&](const Term* of) {
      return same_head ? ordering_.arguments_after(of, index) : of->arguments();
    };
    if (same_head ? greater(one->argument(index), other->argument(index))
                  : ordering_.precedes(other->head, one->head)) {
      return std::ranges::all_of(rest(other),
                                 [&](const Term* argument) { return greater(one, argument); });
    }
    return std::ranges::any_of(rest(one), [&](const Term* argument) {
      return argument == other || greater(argument, other);
    });
  }

  const Ordering& ordering_;
  WorkCounter& work_;
  std::array<uint32_t, kMostVariables> places_{};  // By variable.
  size_t count_ = 0;
};

}  // namespace hammer::ordering
