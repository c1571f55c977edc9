#include "prover/premises/memory.hpp"

#include <cmath>

#include "prover/base/packed.hpp"

namespace hammer::premises {
namespace {

std::span<const uint64_t> take_list(std::span<const uint64_t>& words) {
  if (words.empty() || words[0] >= words.size()) {
    throw std::invalid_argument("the proofs are cut short");
  }
  const auto list = words.subspan(1, words[0]);
  words = words.subspan(1 + list.size());
  return list;
}

}  // namespace

Memory::Memory(std::string_view data, bool earlier_only) : earlier_only_(earlier_only) {
  const auto stored = unpack<uint64_t>(data, "the proofs");
  for (std::span words(stored); !words.empty();) {
    Theorem theorem{keys_.enter(words[0]), {}};
    words = words.subspan(1);
    for (const uint64_t hash : take_list(words)) {
      const uint32_t feature = features_.enter(hash);
      holders_.resize(features_.size());
      holders_[feature].push_back(static_cast<uint32_t>(theorems_.size()));
    }
    for (std::vector<uint32_t>& premises : theorem.premises) {
      for (const uint64_t key : take_list(words)) premises.push_back(keys_.enter(key));
    }
    theorems_.push_back(std::move(theorem));
  }
  for (const std::vector<uint32_t>& holders : holders_) {
    const float each = weight(holders);
    for (const uint32_t theorem : holders) theorems_[theorem].norm += each * each;
  }
  for (Theorem& theorem : theorems_) theorem.norm = std::sqrt(theorem.norm);
}

float Memory::weight(const std::vector<uint32_t>& holders) const {
  return std::log1p(static_cast<float>(theorems_.size()) / static_cast<float>(holders.size()));
}

uint32_t Memory::HashNumbering::enter(uint64_t hash) {
  const auto fresh = static_cast<uint32_t>(size());
  const uint32_t id =
      ids_.intern(hash >> 2, fresh, [&](uint32_t old) { return hashes_[old] == hash; });
  if (id == fresh) hashes_.push_back(hash);
  return id;
}

std::optional<uint32_t> Memory::HashNumbering::find(uint64_t hash) const {
  return ids_.find(hash >> 2, [&](uint32_t old) { return hashes_[old] == hash; });
}

}  // namespace hammer::premises
