// Which feature feeds which column of a model.
//
// A model lists only the columns that it uses, each as a code: a space in the top three bits, and
// the feature's key, reduced by the hash base if there is one, in the rest. Most features of a
// clause are in no column, so the look-up is a cuckoo table, which finds or misses without a
// branch.
#pragma once

#include <string_view>
#include <vector>

#include "prover/guidance/flat_clause.hpp"

namespace hammer::guidance {

// hammer/training/clauses/examples.py makes the codes.
enum class Space : uint8_t { clause, conjecture, measure, problem, proof_state };

// Columns are numbered from 1.
class Columns {
 public:
  struct Source {
    uint32_t key;
    uint32_t column;
  };

  // Throws std::invalid_argument for a file that is not a list of distinct codes.
  Columns(std::string_view file, uint64_t hash_base);

  [[nodiscard]] size_t size() const { return fixed_.size() - 1; }

  // For the spaces of hashed features. 0 if the model has no such column.
  [[nodiscard]] uint32_t find(Space space, uint64_t key) const {
    if (hash_base_ != 0) key %= hash_base_;
    const uint64_t hash = hash_of(static_cast<uint64_t>(space) << kKeyBits | (key & kKeyMask));
    const uint64_t first = table_[place(hash, 0)] ^ (hash & ~kColumnMask);
    const uint64_t second = table_[place(hash, 1)] ^ (hash & ~kColumnMask);
    const uint64_t nearest = std::min(first, second);
    return nearest & -static_cast<uint64_t>(nearest <= kColumnMask);
  }

  // For the other spaces.
  [[nodiscard]] const std::vector<Source>& sources(Space space) const {
    return sources_[static_cast<size_t>(space)];
  }

  // By column: whether all clauses of a search have the same value in it.
  [[nodiscard]] const std::vector<bool>& fixed() const { return fixed_; }

 private:
  static constexpr int kKeyBits = 61;
  static constexpr uint64_t kKeyMask = (uint64_t{1} << kKeyBits) - 1;
  static constexpr uint64_t kColumnMask = (1U << 22) - 1;

  [[nodiscard]] uint64_t hash_of(uint64_t code) const { return stored_scramble(code + salt_); }
  [[nodiscard]] size_t place(uint64_t hash, int choice) const {
    return (hash >> (choice == 0 ? 43 : 22)) & place_mask_;
  }
  bool insert(uint64_t code, uint32_t column);

  uint64_t hash_base_;
  uint64_t salt_ = 0;
  uint64_t place_mask_ = 0;
  std::vector<uint64_t> table_;  // The top of a code's hash, and its column.
  std::array<std::vector<Source>, 5> sources_;
  std::vector<bool> fixed_{false};
};

}  // namespace hammer::guidance
