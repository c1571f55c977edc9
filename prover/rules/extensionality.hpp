// Extensionality resolution (Gupta, Kovács, Kragl and Voronkov, 2014). A goal s != t is resolved
// with the equation in a law such as X = Y | ~subset(X, Y) | ~subset(Y, X), which the ordering
// would never make eligible. Laws that define a function, f(A) = X | ..., count too.
#pragma once

#include "prover/rules/generator.hpp"

namespace hammer {

class Extensionality {
 public:
  Extensionality(Workspace& space, Sink sink)
      : space_(space),
        sink_(std::move(sink)),
        calculus_(space),
        equations_{{{space.input.symbols.size(), space.meter},
                    {space.input.symbols.size(), space.meter}}} {}

  void update(bool present, Clause* clause);
  void generate(Clause& given);

 private:
  [[nodiscard]] bool takes_part(const Clause& clause, Literal literal) const;
  void resolve(Occurrence goal, Occurrence law, bool mirrored);

  Workspace& space_;
  Sink sink_;
  Calculus calculus_;
  std::array<FingerprintIndex, 2> equations_;  // Of goals, and of laws.
  Draft draft_;
};

}  // namespace hammer
