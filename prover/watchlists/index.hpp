// Finds the hints that a clause may subsume, among very many.
//
// A feature is a path from a literal's sign down to a symbol; the sides of an equation share their
// paths. Substitution only adds paths, so a clause subsumes only hints that have all its features
// (path indexing: Stickel, 1989). Most new clauses have a feature that no hint has, and are done
// after a few look-ups. For the others, the hints of the rarest feature are intersected, 64 at a
// time, with a bitmap for each common feature. A small Bloom filter per hint stands for the rest.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "prover/base/control.hpp"
#include "prover/terms/clause.hpp"
#include "prover/watchlists/hints.hpp"

namespace hammer::watchlists {

using namespace terms;

// A set of hints, as a bit for each.
using Bitmap = std::vector<uint64_t>;
inline constexpr uint32_t kBlock = 64;

class HintIndex {
  struct Filter {
    std::array<uint64_t, 4> bits{};

    void add(uint64_t path) { bits[path >> 62] |= uint64_t{1} << (path >> 56 & 63); }
    [[nodiscard]] bool within(const Filter& other) const {
      uint64_t extra = 0;
      for (size_t word = 0; word < bits.size(); ++word) extra |= bits[word] & ~other.bits[word];
      return extra == 0;
    }
  };

  struct PathEntry {
    uint64_t path = 0;  // A hash. 0 marks an empty place in the table.
    uint32_t hints = 0;
    uint32_t first_block = 0;
    uint32_t block_count = 0;
    uint32_t bitmap = 0;  // Counted from 1; 0 if it is too rare to have one.
  };

 public:
  // One clause's question. Reusing it saves allocations.
  class Query {
   public:
    uint64_t work = 0;  // Nanoseconds, estimated.

   private:
    friend HintIndex;
    const PathEntry* rarest_ = nullptr;
    std::vector<uint32_t> bitmaps_;
    Filter filter_;
  };

  HintIndex(const Hints& hints, const Control& control);

  // `heads` has the hints' number for each symbol of the search. False if there is no candidate.
  bool prepare(const Clause& clause, std::span<const int32_t> heads, Query& query) const;

  // Visits the candidates of a prepared query. `wanted(block)` is a mask of those worth a visit.
  template <class Wanted, class Visit>
  void candidates(Query& query, Wanted wanted, Visit visit) const {
    const uint32_t first = query.rarest_->first_block;
    query.work += kBlockWork * query.rarest_->block_count;
    for (uint32_t entry = first; entry < first + query.rarest_->block_count; ++entry) {
      const uint32_t block = blocks_[entry];
      uint64_t mask = masks_[entry] & wanted(block);
      for (const uint32_t bitmap : query.bitmaps_) {
        if (mask == 0) break;
        mask &= bitmaps_[bitmap - 1][block];
      }
      for (; mask != 0; mask &= mask - 1) {
        const uint32_t hint = block * kBlock + std::countr_zero(mask);
        query.work += kFilterWork;
        if (query.filter_.within(filters_[hint])) visit(hint);
      }
    }
  }

  [[nodiscard]] uint32_t block_count() const {
    return static_cast<uint32_t>((filters_.size() + kBlock - 1) / kBlock);
  }

 private:
  static constexpr uint64_t kPathWork = 12;
  static constexpr uint64_t kBlockWork = 5;
  static constexpr uint64_t kFilterWork = 6;

  [[nodiscard]] size_t place(uint64_t path) const;
  PathEntry& enter(uint64_t path);
  void count_features(const Hints& hints, const Control& control);
  void fill_blocks(const Hints& hints, const Control& control);
  void make_bitmaps();

  std::vector<PathEntry> features_ = std::vector<PathEntry>(64);  // Open addressing.
  size_t feature_count_ = 0;
  // The hints of each feature, as the blocks that hold any and a mask for each block.
  std::vector<uint32_t> blocks_;
  std::vector<uint64_t> masks_;
  std::vector<Bitmap> bitmaps_;  // The commonest feature's first.
  std::vector<Filter> filters_;  // By hint.
};

}  // namespace hammer::watchlists
