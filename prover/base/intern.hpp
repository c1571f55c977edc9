// Interning without an allocation per entry: an open-addressing table of ids whose values live in
// the owner's vectors. Copying one is a memcpy, which is what makes a Problem cheap to copy.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prover/base/hash.hpp"
#include "prover/base/ids.hpp"

namespace hammer {

class IdTable {
 public:
  // The id for which `matches` holds, or else `fresh`, which is then entered.
  template <class Matches>
  uint32_t intern(uint64_t hash, uint32_t fresh, Matches matches) {
    Slot& slot = slots_[locate(hash, matches)];
    if (slot.id != kEmpty) return slot.id;
    slot = {static_cast<uint32_t>(hash), fresh};
    if (++count_ * 2 > slots_.size()) grow();
    return fresh;
  }

  template <class Matches>
  [[nodiscard]] std::optional<uint32_t> find(uint64_t hash, Matches matches) const {
    const uint32_t id = slots_[locate(hash, matches)].id;
    return id == kEmpty ? std::nullopt : std::optional(id);
  }

 private:
  static constexpr uint32_t kEmpty = UINT32_MAX;
  struct Slot {
    uint32_t hash = 0;
    uint32_t id = kEmpty;
  };

  template <class Matches>
  [[nodiscard]] size_t locate(uint64_t hash, Matches matches) const {
    const size_t mask = slots_.size() - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
      const Slot& slot = slots_[index];
      if (slot.id == kEmpty) return index;
      if (slot.hash == static_cast<uint32_t>(hash) && matches(slot.id)) return index;
    }
  }

  void grow() {
    std::vector<Slot> old(slots_.size() * 2);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.id != kEmpty) slots_[locate(slot.hash, [](uint32_t) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  size_t count_ = 0;
};

// Strings, numbered from 0 in the order of their arrival. `intern` invalidates earlier views.
class NameTable {
 public:
  uint32_t intern(std::string_view name) {
    const uint32_t id =
        ids_.intern(hash(name), size(), [&](uint32_t old) { return (*this)[old] == name; });
    if (id == size()) {
      text_ += name;
      bounds_.push_back(static_cast<uint32_t>(text_.size()));
    }
    return id;
  }

  [[nodiscard]] std::optional<uint32_t> find(std::string_view name) const {
    return ids_.find(hash(name), [&](uint32_t old) { return (*this)[old] == name; });
  }
  [[nodiscard]] std::string_view operator[](uint32_t id) const {
    return {text_.data() + bounds_[id], bounds_[id + 1] - bounds_[id]};
  }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(bounds_.size() - 1); }

 private:
  static uint64_t hash(std::string_view name) { return std::hash<std::string_view>{}(name); }

  std::string text_;
  std::vector<uint32_t> bounds_{0};
  IdTable ids_;
};

}  // namespace hammer
