// What one request shares with all its native phases, on any thread: the deadline, the flag that
// cancels it, and counters for progress reports.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <stdexcept>

namespace hammer {

// Thrown out of a phase that cannot return half a result.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("out of time, or cancelled") {}
};

class Control {
 public:
  explicit Control(double seconds) : deadline_(now() + seconds) {}

  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }
  [[nodiscard]] double seconds_left() const { return deadline_ - now(); }

  // Both read the clock: call them every thousand steps or so, not on each.
  [[nodiscard]] bool stopped() const { return cancelled_ || seconds_left() <= 0; }
  void poll() const {
    if (stopped()) throw Interrupted();
  }

  std::atomic<uint64_t> generated{0};
  std::atomic<uint64_t> processed{0};

 private:
  static double now() {
    using Clock = std::chrono::steady_clock;
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
  }

  double deadline_;
  std::atomic<bool> cancelled_{false};
};

// Counts the steps of a loop, and polls the control once in every few thousand.
class CancellationPoll {
 public:
  explicit CancellationPoll(const Control& control) : control_(control) { control.poll(); }
  void step(size_t work = 1) {
    work_ += work;
    if (work_ < 4096) return;
    work_ = 0;
    control_.poll();
  }
  [[nodiscard]] const Control& control() const { return control_; }

 private:
  const Control& control_;
  size_t work_ = 0;
};

}  // namespace hammer
