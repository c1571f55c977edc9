// Forward simplification: what the active clauses do to a new or picked one.
#pragma once

#include "prover/indexes/clause_tree.hpp"
#include "prover/rules/ac_redundancy.hpp"
#include "prover/rules/calculus.hpp"
#include "prover/rules/chainer.hpp"
#include "prover/rules/rewriter.hpp"
#include "prover/rules/subsumption.hpp"

namespace hammer {

class Simplifier {
 public:
  Simplifier(Workspace& space, ClauseStore& store, Holds holds)
      : space_(space),
        holds_(std::move(holds)),
        rewriter_(space),
        calculus_(space),
        subsumption_(space.bank, space.meter),
        ac_(space),
        chainer_(space, store, holds_,
                 [this](Literal literal) { return find_unit(literal, true); }),
        units_(space.input.symbols.size(), space.pool, space.meter),
        waiting_units_(space.input.symbols.size(), space.pool, space.meter),
        clauses_(space.pool, space.meter) {}

  void update(bool present, Clause* clause);
  // A small unit starts to simplify at once, for as long as it waits.
  void note_waiting(Clause* clause);

  // False if the draft is redundant. Either way, its assertions grow by those that were used.
  bool simplify(Draft& draft, Stage stage);

  Chainer& chainer() { return chainer_; }
  Rewriter& rewriter() { return rewriter_; }

 private:
  bool eliminate_variables(Draft& draft);
  bool apply_units(Draft& draft, Stage stage);
  Clause* find_unit(Literal literal, bool waiting_may_subsume);
  Clause* find_waiting_unit(Literal literal, bool may_subsume);
  bool apply_clauses(Draft& draft);
  void condense(Draft& draft);

  Workspace& space_;
  Holds holds_;
  Rewriter rewriter_;
  Calculus calculus_;
  Subsumption subsumption_;
  AcRedundancy ac_;
  Chainer chainer_;
  TermTree units_;          // Atoms, tagged with their sign.
  TermTree waiting_units_;  // The same. Those that have left stay in it, and are passed over.
  ClauseTree clauses_;
  uint32_t unit_date_ = 0;
  std::vector<Literal> scratch_;
};

}  // namespace hammer
