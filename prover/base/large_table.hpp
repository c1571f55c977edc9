// A zeroed table that is read at random places. With small pages, most reads of a large one would
// miss the processor's cache of page addresses.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace hammer {

template <class Slot>
std::vector<Slot> large_table(size_t count) {
  std::vector<Slot> table;
  table.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = size_t{2} << 20U;
  void* start = table.data();
  size_t bytes = count * sizeof(Slot);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
  table.resize(count);
  return table;
}

}  // namespace hammer
