// Hashing and seeded randomness that are the same on every platform, unlike the standard library's.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace hammer {

constexpr uint64_t scramble(uint64_t state, uint64_t value) {
  const uint64_t product = (state + value + 1) * 0x9E3779B97F4A7C15ULL;
  const uint64_t folded = (product ^ (product >> 29U)) * 0xBF58476D1CE4E5B9ULL;
  return folded ^ (folded >> 32U);
}

template <class Item>
void shuffle(std::span<Item> items, uint64_t seed) {
  for (size_t count = items.size(); count > 1; --count) {
    seed = scramble(seed, count);
    std::swap(items[count - 1], items[seed % count]);
  }
}

}  // namespace hammer
