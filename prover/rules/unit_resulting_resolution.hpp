// Unit-resulting resolution: all literals of a clause, or all but one, are resolved against units.
// The calculus is complete without it, so it may stop early.
#pragma once

#include "prover/rules/backward.hpp"
#include "prover/rules/generator.hpp"

namespace hammer::rules {

class UnitResultingResolution {
 public:
  UnitResultingResolution(Workspace& space, const Backward& all_clauses, Sink sink)
      : space_(space),
        all_clauses_(all_clauses),
        sink_(std::move(sink)),
        calculus_(space),
        units_{
            {{space.input.symbols.size(), space.work}, {space.input.symbols.size(), space.work}}} {}

  void update(bool present, Clause* clause);
  void generate(Clause& given);

 private:
  void start(Clause& nucleus);
  void resolve(size_t depth, size_t index, Clause& unit, size_t kept);
  void extend(size_t depth, size_t kept);

  static constexpr size_t kLongestNucleus = 10;

  Workspace& space_;
  const Backward& all_clauses_;
  Sink sink_;
  Calculus calculus_;
  std::array<indexes::FingerprintIndex, 2> units_;
  std::array<ClauseBuilder, kLongestNucleus + 1> builders_;  // By the number of units used.
  int steps_left_ = 0;
};

}  // namespace hammer::rules
