// Rewrites clauses to normal form with the active unit equations.
#pragma once

#include "prover/indexes/term_tree.hpp"
#include "prover/rules/workspace.hpp"
#include "prover/terms/clause_builder.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

inline bool is_unit_equation(const Clause& clause) {
  return clause.size == 1 && clause.literals()[0].positive() && clause.literals()[0].is_equation();
}

class Demodulation {
 public:
  explicit Demodulation(Workspace& space)
      : space_(space),
        matcher_(space.bank, space.work),
        oriented_(space.input.symbols.size(), space.arena, space.work),
        unoriented_(space.input.symbols.size(), space.arena, space.work) {}

  void update(bool present, Clause* equation);
  // Whether the equation can rewrite from this side.
  bool is_rule(Term* equation, uint32_t side);
  // What the equation makes of the term at its root, or null.
  Term* apply(Term* equation, uint32_t side, Term* term);

  // `fully` also uses instances of equations that have no orientation. True if anything changed.
  bool normalize(ClauseBuilder& builder, bool fully);

 private:
  Term* normal_form(Term* term) {
    if ((fully_ ? term->full_date : term->normal_date) >= (fully_ ? date_ : oriented_date_)) {
      return term;
    }
    return reduce(term, nullptr);
  }
  Term* reduce(Term* term, const Term* other_side);
  Term* reduce_root(Term* term, const Term* other_side, bool& held_back);
  Literal normalize(Literal literal, bool alone);

  Workspace& space_;
  Matcher matcher_;
  indexes::TermTree oriented_;
  indexes::TermTree unoriented_;
  uint32_t date_ = 0;
  uint32_t oriented_date_ = 0;
  ClauseBuilder* builder_ = nullptr;
  Term* focus_ = nullptr;  // The atom being rewritten, until its first step is recorded.
  bool fully_ = false;
  int steps_left_ = 0;
};

}  // namespace hammer::rules
