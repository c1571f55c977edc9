// Every hash function of the engine, and seeded shuffling. Unlike the standard library's, they give
// the same values on every platform.
//
// The values of those named `stored` lie in users' files: models, training shards, premise rankers
// and watchlists. They must never change, and tests/prover/test_stored_hashes.py pins them. The
// others break ties in a search, so changing one changes which proofs are found.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace hammer {

inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

constexpr uint64_t hash_combine(uint64_t state, uint64_t value) {
  const uint64_t product = (state + value + 1) * kGoldenRatio;
  const uint64_t folded = (product ^ (product >> 29U)) * 0xBF58476D1CE4E5B9;
  return folded ^ (folded >> 32U);
}

// A cheaper step for a long sequence. Pass the final state through hash_combine.
constexpr uint64_t hash_append(uint64_t state, uint64_t value) {
  return (state * kGoldenRatio) + value;
}

template <class Item>
void shuffle(std::span<Item> items, uint64_t seed) {
  for (size_t count = items.size(); count > 1; --count) {
    seed = hash_combine(seed, count);
    std::swap(items[count - 1], items[seed % count]);
  }
}

// Builds the keys of formulas, Skolem symbols and goal features.
constexpr uint64_t stored_mix(uint64_t hash, uint64_t value) {
  const uint64_t product = (std::rotl(hash, 23) ^ value) * kGoldenRatio;
  return product ^ (product >> 32U);
}

// Builds the identities of training examples, and the values of some clause features.
constexpr uint64_t stored_scramble(uint64_t bits) {
  bits *= kGoldenRatio;
  return (bits ^ (bits >> 32U)) * 0xD6E8FEB86659FD93;
}

// The hash of a symbol's name in models and premise rankers. It is FNV-1a, mixed with the length.
constexpr uint64_t stored_symbol_hash(std::string_view name) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : name) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3;
  return stored_mix(hash, name.size());
}

// The hash of a symbol's name in watchlists.
constexpr uint64_t stored_hint_hash(std::string_view name) {
  uint64_t hash = name.size();
  for (const char byte : name) hash = stored_mix(hash, static_cast<uint8_t>(byte));
  return hash;
}

// The sdbm hash of a clause feature's text. It is a polynomial, so the hash of a concatenation
// follows from those of its parts.
class StoredFeatureHash {
 public:
  constexpr explicit StoredFeatureHash(std::string_view text = "") {
    for (const char byte : text) {
      hash_ = hash_ * kBase + static_cast<uint8_t>(byte);
      scale_ *= kBase;
    }
  }
  [[nodiscard]] constexpr uint64_t hash() const { return hash_; }
  // The hash of this text when it follows a text with the given hash.
  [[nodiscard]] constexpr uint64_t after(uint64_t prefix) const { return prefix * scale_ + hash_; }

 private:
  static constexpr uint64_t kBase = 65599;
  uint64_t hash_ = 0;
  uint64_t scale_ = 1;
};

}  // namespace hammer
