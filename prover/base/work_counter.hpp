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
    Uncounted(WorkCounter& work, const Control& control) : work_(work), spent_(work.spent_) {
      work.watch(&control);
    }
    Uncounted(const Uncounted&) = delete;
    Uncounted& operator=(const Uncounted&) = delete;
    ~Uncounted() {
      work_.watch(nullptr);
      work_.spent_ = work_.next_poll_ = spent_;
    }

   private:
    WorkCounter& work_;
    uint64_t spent_;
  };

  void watch(const Control* control) { control_ = control; }

  void spend(uint64_t nanoseconds) {
    spent_ += nanoseconds;
    if (spent_ >= next_poll_) [[unlikely]] {
      poll();
    }
  }

  [[nodiscard]] uint64_t spent() const { return spent_; }

 private:
  static constexpr uint64_t kPollInterval = 200'000;

  [[gnu::noinline]] void poll() {
    next_poll_ = spent_ + kPollInterval;
    if (control_ != nullptr) control_->poll();
  }

  uint64_t spent_ = 0;
  uint64_t next_poll_ = 0;
  const Control* control_ = nullptr;
};

}  // namespace hammer
