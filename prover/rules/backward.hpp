// Backward simplification: finds the active clauses that a newly active one simplifies.
#pragma once

#include "prover/indexes/fingerprint_index.hpp"
#include "prover/rules/demodulation.hpp"
#include "prover/rules/subsumption.hpp"

namespace hammer::rules {

class Backward {
 public:
  Backward(Workspace& space, Demodulation& demodulation)
      : space_(space),
        demodulation_(demodulation),
        subsumption_(space.bank, space.work),
        subterms_(space.input.symbols.size(), space.work),
        atoms_{
            {{space.input.symbols.size(), space.work}, {space.input.symbols.size(), space.work}}} {}

  void update(bool present, Clause* clause);

  // Each once, oldest first. Call it before the given clause is added.
  const std::vector<Clause*>& simplified(const Clause& given);

  // All atoms of active clauses that have this sign.
  [[nodiscard]] const indexes::FingerprintIndex& atoms(bool positive) const {
    return atoms_[positive ? 1 : 0];
  }
  [[nodiscard]] size_t bytes() const {
    return subterms_.bytes() + atoms_[0].bytes() + atoms_[1].bytes();
  }

 private:
  void find_rewritable(Term* equation);
  void find_subsumed(const Clause& given);

  Workspace& space_;
  Demodulation& demodulation_;
  Subsumption subsumption_;
  indexes::FingerprintIndex subterms_;
  std::array<indexes::FingerprintIndex, 2> atoms_;
  std::vector<Clause*> simplified_;
};

}  // namespace hammer::rules
