// ExtensionalityResolution resolution (Gupta, Kovács, Kragl and Voronkov, 2014). A goal s != t is
// resolved with the equation in a law such as X = Y | ~subset(X, Y) | ~subset(Y, X), which the
// ordering would never make eligible. Laws that define a function, f(A) = X | ..., count too.
#pragma once

#include "prover/rules/generator.hpp"

namespace hammer::rules {

class ExtensionalityResolution {
 public:
  ExtensionalityResolution(Workspace& space, Sink sink)
      : space_(space),
        sink_(std::move(sink)),
        calculus_(space),
        equations_{
            {{space.input.symbols.size(), space.work}, {space.input.symbols.size(), space.work}}} {}

  void update(bool present, Clause* clause);
  void generate(Clause& given);

 private:
  [[nodiscard]] bool takes_part(const Clause& clause, Literal literal) const;
  void resolve(indexes::Occurrence goal, indexes::Occurrence law, bool mirrored);

  Workspace& space_;
  Sink sink_;
  Calculus calculus_;
  std::array<indexes::FingerprintIndex, 2> equations_;  // Of goals, and of laws.
  ClauseBuilder builder_;
};

}  // namespace hammer::rules
