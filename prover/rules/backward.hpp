// Backward simplification: finds the active clauses that a newly active one simplifies.
#pragma once

#include "prover/indexes/fingerprint_index.hpp"
#include "prover/rules/rewriter.hpp"
#include "prover/rules/subsumption.hpp"

namespace hammer {

class Backward {
 public:
  Backward(Workspace& space, Rewriter& rewriter)
      : space_(space),
        rewriter_(rewriter),
        subsumption_(space.bank, space.meter),
        subterms_(space.input.symbols.size(), space.meter),
        atoms_{{{space.input.symbols.size(), space.meter},
                {space.input.symbols.size(), space.meter}}} {}

  void update(bool present, Clause* clause);

  // Each once, oldest first. Call it before the given clause is added.
  const std::vector<Clause*>& victims(const Clause& given);

  // All atoms of active clauses that have this sign.
  [[nodiscard]] const FingerprintIndex& atoms(bool positive) const {
    return atoms_[positive ? 1 : 0];
  }
  [[nodiscard]] size_t bytes() const {
    return subterms_.bytes() + atoms_[0].bytes() + atoms_[1].bytes();
  }

 private:
  void find_rewritable(Term* equation);
  void find_subsumed(const Clause& given);

  Workspace& space_;
  Rewriter& rewriter_;
  Subsumption subsumption_;
  FingerprintIndex subterms_;
  std::array<FingerprintIndex, 2> atoms_;
  std::vector<Clause*> victims_;
};

}  // namespace hammer
