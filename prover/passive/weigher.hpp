// Weighs a clause for all queues at once. New clauses mostly consist of atoms that were met shortly
// before, so the weights of an atom are remembered side by side, in one cache line.
//
// A remembered atom is charged the same work as a new one, so the search does not depend on what is
// remembered.
#pragma once

#include <array>
#include <vector>

#include "prover/passive/weight.hpp"

namespace hammer::passive {

class Weigher {
 public:
  explicit Weigher(rules::Workspace& space) : space_(space) {}

  // Returns the weight's place in the result of `weigh`.
  size_t add(Weight weight);
  [[nodiscard]] const Weight& operator[](size_t place) const { return weights_[place]; }

  // Starts to fetch the rows that `weigh` will read. Out of line, GCC would drop the call.
  [[gnu::always_inline]] void expect(const Clause& clause) const {
    for (const Literal literal : clause.literals())
      __builtin_prefetch(&rows_[index_of(literal.atom())]);
  }
  // The result lasts until the next call.
  std::span<const float> weigh(const Clause& clause);

 private:
  static constexpr size_t kLanes = 12;
  using Lanes = std::array<float, kLanes>;

  struct alignas(64) Row {
    Lanes weights{};
    const Term* atom = nullptr;
    uint64_t work = 0;
  };

  [[nodiscard]] size_t index_of(const Term* atom) const { return atom->hash & (rows_.size() - 1); }
  const Row& row_of(Term* atom);
  void fill(Row& row, Term* atom);

  rules::Workspace& space_;
  std::vector<Weight> weights_;
  std::vector<size_t> in_lanes_;  // The places of the weights that the rows hold.
  std::vector<size_t> apart_;     // Those of the others.
  // By a literal's eligibility and then by its sign, what each lane multiplies its atom's weight
  // by.
  std::array<Lanes, 2> by_eligibility_{};
  std::array<Lanes, 2> by_sign_{};
  bool orients_ = false;  // Whether some lane asks for the orientation of equations.
  std::vector<Row> rows_ = std::vector<Row>(256);  // A newer atom takes the row of an older one.
  size_t misses_ = 0;
  uint64_t sweeps_ = 0;  // A sweep frees atoms, so the rows last only until the next.
  std::vector<float> result_;
};

}  // namespace hammer::passive
