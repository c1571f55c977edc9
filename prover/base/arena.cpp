#include "prover/base/arena.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <mutex>
#include <new>

namespace hammer {
namespace {

constexpr size_t kChunkBytes = size_t{2} << 20U;
constexpr size_t kSpareChunks = 32;

// Touching fresh pages costs a short slice a tenth of its time, so the next slice gets the chunks
// of the last.
struct Spares {
  std::mutex mutex;
  std::array<void*, kSpareChunks> chunks{};
  size_t count = 0;
};

Spares& spares() {
  static Spares instance;
  return instance;
}

void* take_spare() {
  const std::scoped_lock lock(spares().mutex);
  return spares().count == 0 ? nullptr : spares().chunks[--spares().count];
}

bool keep_spare(void* chunk) {
  const std::scoped_lock lock(spares().mutex);
  if (spares().count == kSpareChunks) return false;
  spares().chunks[spares().count++] = chunk;
  return true;
}

}  // namespace

Arena::~Arena() {
  for (const Chunk chunk : chunks_) {
    if (chunk.bytes != kChunkBytes || !keep_spare(chunk.memory)) std::free(chunk.memory);
  }
}

void Arena::add_chunk(size_t least) {
  const size_t bytes = (least + kChunkBytes - 1) / kChunkBytes * kChunkBytes;
  if (reserved_ + bytes > limit_) throw std::bad_alloc();
  void* memory = bytes == kChunkBytes ? take_spare() : nullptr;
  if (memory == nullptr) {
    memory = std::aligned_alloc(kChunkBytes, bytes);
    if (memory == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (!chunks_.empty()) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  }
  chunks_.push_back({memory, bytes});
  reserved_ += bytes;
  next_ = static_cast<std::byte*>(memory);
  room_ = bytes;
}

}  // namespace hammer
