// Counts a search's work, in nanoseconds estimated from the steps taken. Slices end by this count,
// so they repeat on any machine. The same count paces the looks at the clock, so any loop that
// spends can be interrupted.
#pragma once

#include <cstdint>

#include "prover/base/control.hpp"

namespace hammer {

class WorkCounter {
 public:
  // Work done while this lives can be interrupted, but is not counted.
  class Uncounted {
   public:
    Uncounted(WorkCounter& work, const Control& control) : work_(work), spent_(work.spent()) {
      work.watch(&control);
    }
    Uncounted(const Uncounted&) = delete;
    Uncounted& operator=(const Uncounted&) = delete;
    ~Uncounted() {
      work_.watch(nullptr);
      work_.next_poll_ = spent_;
      work_.until_poll_ = 0;
    }

   private:
    WorkCounter& work_;
    uint64_t spent_;
  };

  void watch(const Control* control) { control_ = control; }

  [[gnu::always_inline]] void spend(uint64_t nanoseconds) {
    until_poll_ -= static_cast<int64_t>(nanoseconds);
    if (until_poll_ < 0) [[unlikely]] {
      poll();
    }
  }

  [[nodiscard]] uint64_t spent() const { return next_poll_ - until_poll_; }

 private:
  static constexpr int64_t kPollInterval = 200'000;

  [[gnu::noinline, gnu::cold]] void poll() {
    next_poll_ = spent() + kPollInterval;
    until_poll_ = kPollInterval;
    if (control_ != nullptr) control_->poll();
  }

  int64_t until_poll_ = 0;  // Counting down makes `spend` one subtraction.
  uint64_t next_poll_ = 0;
  const Control* control_ = nullptr;
};

}  // namespace hammer
