#include "prover/rules/subsumption.hpp"

namespace hammer::rules {

bool Subsumption::matches(std::span<const Literal> target, Terms terms) {
  if (!terms.merging && pattern_.size() > target.size()) return false;
  target_ = target;
  terms_ = terms;
  cut_ = indexes::Subsumer::kNoCut;
  used_.assign(target.size(), 0);
  matcher_.clear();
  return match_from(0);
}

bool Subsumption::match_from(size_t next) {
  if (next == pattern_.size()) return true;
  if (--terms_.steps < 0) return false;
  work_.spend(20 + (4 * target_.size()));
  const Term* pattern = pattern_[next].atom();
  const size_t checkpoint = matcher_.checkpoint();
  for (size_t index = 0; index < target_.size(); ++index) {
    Term* atom = target_[index].atom();
    if (atom->head != pattern->head || (used_[index] != 0 && !terms_.merging)) continue;
    const bool cuts = target_[index].positive() != pattern_[next].positive();
    if (cuts && (!terms_.allow_cut || cut_ != indexes::Subsumer::kNoCut)) continue;
    if (cuts) cut_ = static_cast<int>(index);
    used_[index] = 1;
    if (matcher_.extend(pattern, atom) && match_from(next + 1)) return true;
    matcher_.undo(checkpoint);
    if (atom->is_equation && matcher_.extend(pattern->argument(0), atom->argument(1)) &&
        matcher_.extend(pattern->argument(1), atom->argument(0)) && match_from(next + 1)) {
      return true;
    }
    matcher_.undo(checkpoint);
    used_[index] = 0;
    if (cuts) cut_ = indexes::Subsumer::kNoCut;
  }
  return false;
}

}  // namespace hammer::rules
