// Forward simplification: what the active clauses do to a new or picked one.
#pragma once

#include "prover/indexes/clause_tree.hpp"
#include "prover/rules/ac_redundancy.hpp"
#include "prover/rules/backward_chaining.hpp"
#include "prover/rules/calculus.hpp"
#include "prover/rules/demodulation.hpp"
#include "prover/rules/subsumption.hpp"

namespace hammer::rules {

class Simplifier {
 public:
  Simplifier(Workspace& space, ClauseStore& store, Holds holds)
      : space_(space),
        holds_(std::move(holds)),
        demodulation_(space),
        calculus_(space),
        subsumption_(space.bank, space.work),
        ac_(space),
        chaining_(space, store, holds_,
                  [this](Literal literal) { return find_unit(literal, true); }),
        units_(space.input.symbols.size(), space.arena, space.work),
        passive_units_(space.input.symbols.size(), space.arena, space.work),
        clauses_(space.arena, space.work) {}

  void update(bool present, Clause* clause);
  // A small unit starts to simplify at once, for as long as it waits.
  void note_passive(Clause* clause);

  // False if the builder is redundant. Either way, its assertions grow by those that were used.
  bool simplify(ClauseBuilder& builder, Stage stage);

  BackwardChaining& chaining() { return chaining_; }
  Demodulation& demodulation() { return demodulation_; }

 private:
  bool eliminate_variables(ClauseBuilder& builder);
  bool apply_units(ClauseBuilder& builder, Stage stage);
  Clause* find_unit(Literal literal, bool passive_may_subsume);
  Clause* find_passive_unit(Literal literal, bool may_subsume);
  bool apply_clauses(ClauseBuilder& builder);
  void condense(ClauseBuilder& builder);

  Workspace& space_;
  Holds holds_;
  Demodulation demodulation_;
  Calculus calculus_;
  Subsumption subsumption_;
  AcRedundancy ac_;
  BackwardChaining chaining_;
  indexes::TermTree units_;  // Atoms, tagged with their sign.
  indexes::TermTree
      passive_units_;  // The same. Those that have left stay in it, and are passed over.
  indexes::ClauseTree clauses_;
  uint32_t unit_date_ = 0;
  std::vector<Literal> scratch_;
};

}  // namespace hammer::rules
