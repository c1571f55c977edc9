// Does the rewrite steps of one literal again, for a proof. A step records only the term that it
// replaced, so this finds their places by walking the atom as the search did, innermost first.
#pragma once

#include <unordered_set>

#include "prover/rules/replay.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

class DemodulationReplay {
 public:
  DemodulationReplay(Bank& bank, Matcher& matcher, Replay& replay, Literal literal)
      : bank_(bank),
        matcher_(matcher),
        replay_(replay),
        literal_(literal),
        place_(replay.place_of(literal)),
        mirrored_(replay.stated()[place_] != literal) {}

  Literal run(std::span<const Step> steps) {
    steps_ = steps;
    Term* atom = visit(literal_.atom());
    require_replayed(steps_.empty());
    return {atom, literal_.positive()};
  }

 private:
  // In a larger atom, a whole path and substitution for each step would make the proof quadratic.
  static constexpr uint32_t kLargestSpelledOut = 200;

  Term* visit(Term* term) {
    while (!steps_.empty() && !term->is_variable() && !normal_.contains(term)) {
      path_.push_back(0);
      term = bank_.map(term, [&](Term* argument) {
        Term* result = visit(argument);
        ++path_.back();
        unchanged_ = std::min(unchanged_, path_.size() - 1);
        return result;
      });
      path_.pop_back();
      if (steps_.empty() || steps_.front().term != term) {
        normal_.insert(term);
      } else {
        term = rewrite(steps_.front());
        steps_ = steps_.subspan(1);
      }
    }
    return term;
  }

  Term* rewrite(const Step& step) {
    const Literal equation = step.by->literals()[0];
    const uint32_t side = step.kind == Step::Kind::rewrite ? 0 : 1;
    require_replayed(matcher_.match(equation.atom()->argument(side), step.term));
    Term* result = matcher_.instance(equation.atom()->argument(1 - side));
    const bool spelled_out = literal_.atom()->size <= kLargestSpelledOut;
    const size_t kept = spelled_out ? 0 : unchanged_;
    Replay::Path path(path_.begin() + static_cast<ptrdiff_t>(kept), path_.end());
    if (mirrored_ && kept == 0) path[0] = 1 - path[0];
    if (spelled_out) {
      replay_.rewrite(*step.by, equation, side, substitution_of(matcher_), place_, std::move(path));
    } else {
      replay_.rewrite_next(*step.by, equation, side, place_, last_depth_ - kept, std::move(path));
    }
    unchanged_ = last_depth_ = path_.size();
    return result;
  }

  Bank& bank_;
  Matcher& matcher_;
  Replay& replay_;
  Literal literal_;
  size_t place_;
  bool mirrored_;
  std::span<const Step> steps_;  // Those still to do.
  std::unordered_set<const Term*> normal_;
  Replay::Path path_;
  size_t last_depth_ = 0;  // Of the last step.
  size_t unchanged_ = 0;   // How much of the last step's path is still in `path_`.
};

}  // namespace hammer::rules
