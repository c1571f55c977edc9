// Tables that the SAT solver has proposed, and the search for instances of a clause that they
// falsify.
#pragma once

#include <optional>
#include <unordered_map>

#include "prover/base/work_counter.hpp"
#include "prover/finite/sorted_clauses.hpp"

namespace hammer::finite {

// Elements are numbered from 0 in each sort. For a predicate, 0 is false and 1 is true.
using Elements = std::vector<uint32_t>;

class Candidate {
 public:
  // Every entry starts as 0. Throws std::bad_alloc if the entries of a table cannot be numbered.
  Candidate(const SortedClauses& problem, std::span<const uint32_t> sizes, WorkCounter& work);

  void set(uint32_t symbol, std::span<const uint32_t> arguments, uint32_t value);
  [[nodiscard]] uint32_t get(uint32_t symbol, std::span<const uint32_t> arguments) const;

  // Up to `quota` values of the clause's variables that make it false, where the variables of each
  // sort stay below its entry in `ranges`. It is empty if the work counter reaches `deadline`
  // before the search can tell whether there are any.
  std::optional<std::vector<Elements>> violations(const Clause& clause,
                                                  std::span<const uint32_t> ranges, size_t quota,
                                                  uint64_t deadline);

 private:
  struct Table {
    std::vector<uint64_t> strides;
    std::vector<uint32_t> dense;  // Empty for a large table.
    std::unordered_map<uint64_t, uint32_t> sparse;

    [[nodiscard]] uint64_t index(std::span<const uint32_t> arguments) const;
    [[nodiscard]] uint32_t at(uint64_t index) const;
  };
  class Search;

  const SortedClauses& problem_;
  WorkCounter& work_;
  std::vector<Table> tables_;  // By symbol.
};

}  // namespace hammer::finite
