// The memory of one search: terms, clauses and index nodes are cut from large chunks and recycled
// by size. Ending a search frees a few chunks, not millions of objects.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace hammer {

class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Past this many reserved bytes, allocate throws std::bad_alloc.
  void set_limit(size_t bytes) { limit_ = bytes; }

  void* allocate(size_t bytes) {
    const size_t words = (bytes + kWord - 1) / kWord;
    live_ += words * kWord;
    Block*& recycled = free_list(words);
    if (recycled != nullptr) {
      Block* block = recycled;
      recycled = block->next;
      __builtin_prefetch(recycled);  // Freed blocks lie anywhere, and are long out of the cache.
      return block;
    }
    if (words * kWord > room_) add_chunk(words * kWord);
    void* block = next_;
    next_ += words * kWord;
    room_ -= words * kWord;
    return block;
  }

  void release(void* memory, size_t bytes) {
    const size_t words = (bytes + kWord - 1) / kWord;
    live_ -= words * kWord;
    Block*& recycled = free_list(words);
    static_cast<Block*>(memory)->next = recycled;
    recycled = static_cast<Block*>(memory);
  }

  [[nodiscard]] size_t live() const { return live_; }
  [[nodiscard]] size_t reserved() const { return reserved_; }

 private:
  struct Block {
    Block* next;
  };
  struct Chunk {
    void* memory;
    size_t bytes;
  };
  static constexpr size_t kWord = 8;

  Block*& free_list(size_t words) { return words < small_.size() ? small_[words] : large_[words]; }
  void add_chunk(size_t least);

  std::array<Block*, 256> small_{};
  std::unordered_map<size_t, Block*> large_;
  std::vector<Chunk> chunks_;
  std::byte* next_ = nullptr;
  size_t room_ = 0;
  size_t live_ = 0;
  size_t reserved_ = 0;
  size_t limit_ = SIZE_MAX;
};

}  // namespace hammer
