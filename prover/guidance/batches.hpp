// Scores clauses with a forest, several at a time, so that its walks over them overlap.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "prover/terms/clause.hpp"
#include "prover/trees/forest.hpp"

namespace hammer::guidance {

inline constexpr size_t kBatch = 16;

// Sets each clause's margin, and returns the work done. `fill(index, clause)` writes the clause
// into that one of the kBatch rows, and returns its own work.
template <class Fill>
uint64_t score_in_batches(const trees::Forest& forest, std::span<const trees::Forest::Row> rows,
                          std::span<Clause* const> clauses, Fill fill) {
  uint64_t work = clauses.size() * forest.work();
  for (size_t start = 0; start < clauses.size(); start += kBatch) {
    const auto batch = clauses.subspan(start, std::min(kBatch, clauses.size() - start));
    for (size_t index = 0; index < batch.size(); ++index) work += fill(index, *batch[index]);
    std::array<float, kBatch> margins{};
    forest.margins(rows.first(batch.size()), margins);
    for (size_t index = 0; index < batch.size(); ++index) {
      batch[index]->lineage.margin = margins[index];
    }
  }
  return work;
}

}  // namespace hammer::guidance
