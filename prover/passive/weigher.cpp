#include "prover/passive/weigher.hpp"

namespace hammer::passive {
namespace {

constexpr size_t kMostRows = size_t{1} << 15U;
constexpr size_t kMissesPerRow = 8;  // Before the table grows. A short search keeps a small one.

}  // namespace

size_t Weigher::add(Weight weight) {
  const size_t place = weights_.size();
  if (const size_t lane = in_lanes_.size(); weight.sums_literals() && lane < kLanes) {
    for (const bool holds : {false, true}) {
      by_eligibility_[holds][lane] = weight.eligibility_factor(holds);
      by_sign_[holds][lane] = weight.sign_factor(holds);
    }
    orients_ |= weight.needs_orientation();
    in_lanes_.push_back(place);
  } else {
    apart_.push_back(place);
  }
  weights_.push_back(std::move(weight));
  result_.push_back(0);
  return place;
}

std::span<const float> Weigher::weigh(const Clause& clause) {
  for (const size_t place : apart_) result_[place] = weights_[place].of(clause);
  if (in_lanes_.empty()) return result_;
  const bool grows = misses_ > kMissesPerRow * rows_.size() && rows_.size() < kMostRows;
  if (grows || sweeps_ != space_.bank.sweeps()) [[unlikely]] {
    sweeps_ = space_.bank.sweeps();
    rows_.assign(rows_.size() * (grows ? 2 : 1), {});
  }
  Lanes sums{};
  for (const Literal literal : clause.literals()) {
    const Lanes& weights = row_of(literal.atom()).weights;
    const Lanes& eligibility = by_eligibility_[literal.eligible()];
    const Lanes& sign = by_sign_[literal.positive()];
    for (size_t lane = 0; lane < kLanes; ++lane) {
      sums[lane] += weights[lane] * eligibility[lane] * sign[lane];
    }
  }
  for (size_t lane = 0; const size_t place : in_lanes_) {
    result_[place] = weights_[place].from_sum(clause, sums[lane++]);
  }
  return result_;
}

inline const Weigher::Row& Weigher::row_of(Term* atom) {
  Row& row = rows_[index_of(atom)];
  if (row.atom == atom) {
    space_.work.spend(row.work);
  } else {
    fill(row, atom);
  }
  return row;
}

void Weigher::fill(Row& row, Term* atom) {
  ++misses_;
  // An equation keeps its orientation, so that work must not be charged again.
  if (orients_ && atom->is_equation) space_.ordering.orientation(atom);
  const uint64_t before = space_.work.spent();
  for (size_t lane = 0; const size_t place : in_lanes_) {
    row.weights[lane++] = weights_[place].of_atom(atom);
  }
  row.atom = atom;
  row.work = space_.work.spent() - before;
}

}  // namespace hammer::passive
