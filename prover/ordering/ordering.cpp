#include "prover/ordering/ordering.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace hammer::ordering {
namespace {

// An equation as a multiset: each side once if it is positive, twice if it is negative.
struct Sides {
  std::array<const Term*, 2> terms{};
  std::array<int, 2> counts{};
};

// The side that is not the smaller comes first.
[[gnu::always_inline]] inline Sides sides_of(Literal literal, Ordering& ordering) {
  Term* atom = literal.atom();
  const int count = literal.positive() ? 1 : 2;
  const uint32_t first = ordering.orientation(atom) == Order::less ? 1 : 0;
  return {{atom->argument(first), atom->argument(1 - first)}, {count, count}};
}

[[gnu::always_inline]] inline bool dominates(const Sides& one, const Sides& other,
                                             Ordering& ordering) {
  for (size_t low = 0; low < 2; ++low) {
    if (other.counts[low] == 0) continue;
    const auto exceeds = [&](size_t high) {
      return one.counts[high] > 0 && ordering.greater(one.terms[high], other.terms[low]);
    };
    if (!exceeds(0) && !exceeds(1)) return false;
  }
  return one.counts[0] + one.counts[1] > 0;
}

}  // namespace

bool Ordering::kbo_greater(const Term* one, const Term* other) {
  work_.spend(12);
  if (one->weight < other->weight || one->is_variable()) return false;
  if (one->weight == other->weight) {
    // Only the greatest symbol may weigh 0, and the term is a tower of that over a variable.
    if (other->is_variable()) return has_all_variables(one, other);
    if (one->head != other->head) {
      if (ranks_[one->head] < ranks_[other->head]) return false;
    } else {
      const uint32_t index = first_difference(one, other, std::equal_to{});
      if (!greater(one->argument(index), other->argument(index))) return false;
    }
  }
  return has_all_variables(one, other);
}

bool Ordering::has_all_variables(const Term* one, const Term* other) {
  if (other->occurrences > one->occurrences) return false;
  const bool linear = std::popcount(other->variable_mask) == static_cast<int>(other->occurrences);
  if (linear && (other->variable_mask >> 31U) == 0) return true;
  work_.spend(uint64_t{6} * (one->size + other->size));
  if (std::has_single_bit(one->variable_mask) && (one->variable_mask >> 31U) == 0) return true;
  if (balance_.size() < bank_.variable_count()) balance_.resize(bank_.variable_count() * 2);
  uint32_t missing = other->occurrences;
  for_each_variable(other, [&](uint32_t variable) { ++balance_[variable]; });
  for_each_variable(one, [&](uint32_t variable) {
    if (balance_[variable] > 0) {
      --balance_[variable];
      --missing;
    }
  });
  if (missing > 0) for_each_variable(other, [&](uint32_t variable) { balance_[variable] = 0; });
  return missing == 0;
}

bool Ordering::lpo_greater(const Term* one, const Term* other) {
  work_.spend(14);
  if (one->is_variable()) return false;
  if (other->is_variable()) return other->variable() < 31 || bank_.contains(one, other);
  if (one->head != other->head) {
    return ranks_[one->head] > ranks_[other->head] ? exceeds_all(one, other->arguments())
                                                   : some_reaches(one->arguments(), other);
  }
  const uint32_t index = first_difference(one, other, std::equal_to{});
  return greater(one->argument(index), other->argument(index))
             ? exceeds_all(one, arguments_after(other, index))
             : some_reaches(arguments_after(one, index), other);
}

bool Ordering::some_reaches(std::span<Term* const> terms, const Term* other) {
  return std::ranges::any_of(
      terms, [&](const Term* term) { return term == other || greater(term, other); });
}

bool Ordering::exceeds_all(const Term* one, std::span<Term* const> terms) {
  return std::ranges::all_of(terms, [&](const Term* term) { return greater(one, term); });
}

Order Ordering::compare(Literal one, Literal other) {
  work_.spend(8);
  const auto greater_if = [](bool holds) { return holds ? Order::greater : Order::less; };
  if (one.atom() == other.atom()) {
    return one.positive() == other.positive() ? Order::equal : greater_if(other.positive());
  }
  if (!one.is_equation() && !other.is_equation()) {
    const int32_t head = one.atom()->head;
    const int32_t other_head = other.atom()->head;
    if (literal_order_ == LiteralOrder::by_predicate && head != other_head) {
      return greater_if(ranks_[head] > ranks_[other_head]);
    }
    return compare(one.atom(), other.atom());
  }
  if (literal_order_ != LiteralOrder::as_terms && one.is_equation() != other.is_equation()) {
    return greater_if(other.is_equation());
  }
  if (one.is_equation() && other.is_equation()) return compare_as_multisets(one, other);
  // Any other atom stands for the multiset of itself, and equals no side.
  const Term* atom = (one.is_equation() ? other : one).atom();
  const auto [high, low] = sides_of(one.is_equation() ? one : other, *this).terms;
  const auto equation_wins = [&] { return greater(high, atom) || greater(low, atom); };
  const auto atom_wins = [&] { return greater(atom, high) && greater(atom, low); };
  if (one.is_equation() ? equation_wins() : atom_wins()) return Order::greater;
  return (one.is_equation() ? atom_wins() : equation_wins()) ? Order::less : Order::incomparable;
}

Order Ordering::compare_as_multisets(Literal one, Literal other) {
  Sides first = sides_of(one, *this);
  Sides second = sides_of(other, *this);
  for (size_t left = 0; left < 2; ++left) {
    for (size_t right = 0; right < 2; ++right) {
      if (first.terms[left] != second.terms[right]) continue;
      const int common = std::min(first.counts[left], second.counts[right]);
      first.counts[left] -= common;
      second.counts[right] -= common;
    }
  }
  if (dominates(first, second, *this)) return Order::greater;
  return dominates(second, first, *this) ? Order::less : Order::incomparable;
}

}  // namespace hammer::ordering
