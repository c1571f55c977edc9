// A priority queue of distinct words, the least first. Few passive clauses are ever given, so only
// the least entries are kept as a heap, and the others wait behind it in no order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace hammer::passive {

class LazyHeap {
 public:
  void push(uint64_t entry) {
    entries_.push_back(entry);
    if (entry >= bound_) return;
    std::swap(entries_[ordered_++], entries_.back());
    std::push_heap(entries_.begin(), entries_.begin() + ordered_, std::greater());
    if (ordered_ > 2 * quota()) order_the_least(ordered_);
  }

  // The queue must not be empty.
  uint64_t pop() {
    if (ordered_ == 0) order_the_least(std::ssize(entries_));
    std::pop_heap(entries_.begin(), entries_.begin() + ordered_, std::greater());
    const uint64_t least = entries_[--ordered_];
    entries_[ordered_] = entries_.back();
    entries_.pop_back();
    return least;
  }

  // All entries, which the caller may change and reorder.
  std::vector<uint64_t>& unordered() {
    ordered_ = 0;
    bound_ = 0;
    return entries_;
  }

 private:
  [[nodiscard]] std::ptrdiff_t quota() const { return 256 + (std::ssize(entries_) / 128); }

  // Makes the heap of the least among so many first entries.
  [[gnu::noinline]] void order_the_least(std::ptrdiff_t among) {
    ordered_ = std::min(among, quota());
    const auto end = entries_.begin() + ordered_;
    std::nth_element(entries_.begin(), end - 1, entries_.begin() + among);
    bound_ = end[-1];
    std::make_heap(entries_.begin(), end, std::greater());
  }

  std::vector<uint64_t> entries_;
  std::ptrdiff_t ordered_ = 0;  // The length of the heap.
  uint64_t bound_ = 0;          // No entry in the heap is greater, and none behind it is less.
};

}  // namespace hammer::passive
