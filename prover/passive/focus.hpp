// Decides which new clauses are worth a model's full score: the best share of them, by the
// estimates of its first phase.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace hammer::passive {

class Focus {
 public:
  explicit Focus(double share) : share_(share) {}

  // Whether the estimate is within the best share of all that were given so far.
  bool admits(float estimate) {
    const auto bin = static_cast<size_t>(std::clamp((16 * estimate) + 256, 0.F, kBins - 1.F));
    ++counts_[bin];
    admitted_ += bin >= cut_ ? 1 : 0;
    const auto room = static_cast<uint64_t>(share_ * static_cast<double>(++total_));
    while (admitted_ > room) admitted_ -= counts_[cut_++];
    while (cut_ > 0 && admitted_ + counts_[cut_ - 1] <= room) admitted_ += counts_[--cut_];
    return bin >= cut_;
  }

 private:
  static constexpr size_t kBins = 512;

  double share_;
  std::array<uint64_t, kBins> counts_{};
  size_t cut_ = kBins;     // The least bin that is admitted.
  uint64_t admitted_ = 0;  // The count of the bins from there on.
  uint64_t total_ = 0;
};

}  // namespace hammer::passive
