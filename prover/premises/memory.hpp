// Known proofs: for each theorem, the features of its statement and the premises that mattered.
#pragma once

#include <array>

#include "prover/premises/profile.hpp"

namespace hammer::premises {

class Memory {
 public:
  // The data is 64-bit words. For each theorem: its key, then its features, the premises that a
  // prover used, and the premises cited for it, each list after its length. Under `earlier_only`, a
  // proof counts only for problems that have its theorem as a premise. Throws
  // std::invalid_argument.
  Memory(std::string_view data, bool earlier_only);

 private:
  friend class MemoryQuery;
  enum Channel : uint8_t { kUsed, kCited, kChannels };

  struct Theorem {
    uint32_t key;  // Keys are numbered.
    std::array<std::vector<uint32_t>, kChannels> premises;
    float norm = 0;  // Of its weighted features.
  };

  // Numbers 64-bit hashes from 0.
  class HashNumbering {
   public:
    uint32_t enter(uint64_t hash);
    [[nodiscard]] std::optional<uint32_t> find(uint64_t hash) const;
    [[nodiscard]] size_t size() const { return hashes_.size(); }

   private:
    IdTable ids_;
    std::vector<uint64_t> hashes_;
  };

  [[nodiscard]] float weight(const std::vector<uint32_t>& holders) const;

  bool earlier_only_;
  std::vector<Theorem> theorems_;
  HashNumbering keys_;
  HashNumbering features_;
  std::vector<std::vector<uint32_t>> holders_;  // By feature: theorems.
};

}  // namespace hammer::premises
