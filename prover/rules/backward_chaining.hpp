// Proves a literal by backward chaining through the input clauses, so that its negation can be cut.
//
// Proof assistants guard every statement with types. Each such guard would cost the search several
// picks; here it costs a few look-ups. Only matching is used, and the effort is bounded.
#pragma once

#include <functional>

#include "prover/indexes/term_tree.hpp"
#include "prover/rules/calculus.hpp"
#include "prover/terms/clause_store.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

// Whether a clause's split assertions hold now.
using Holds = std::function<bool(const Clause&)>;

class BackwardChaining {
 public:
  // Finds a unit of the search that matches the literal's atom, with either sign.
  using FindUnit = std::function<Clause*(Literal)>;

  BackwardChaining(Workspace& space, ClauseStore& store, Holds holds, FindUnit find_unit);

  // The clause rests on no assertion.
  void add_rule(Clause* clause);
  // Failures are remembered until enough new units have come.
  void note_unit();
  // A unit of which the literal is an instance, or null.
  Clause* prove(Literal literal);

 private:
  // The buffers of one depth of the recursion.
  struct Level {
    Matcher matcher;
    std::vector<Clause*> rules = {};
    std::vector<Clause*> premises = {};  // Per literal of the rule; null at its head.
  };
  struct Failure {
    uint32_t hash = 0;
    uint16_t epoch = 0;
    uint16_t depth = 0;
  };

  Clause* prove(Literal literal, size_t depth);
  Clause* apply(Clause& rule, size_t head, size_t depth);
  Clause* conclude(Clause& rule, std::span<Clause* const> premises);

  Workspace& space_;
  ClauseStore& store_;
  Holds holds_;
  FindUnit find_unit_;
  Calculus calculus_;
  std::array<indexes::TermTree, 2> rules_;  // Heads and lemmas, by sign.
  std::vector<Level> levels_;
  std::vector<Failure> failures_;  // A newer one takes an older one's slot.
  ClauseBuilder builder_;
  uint32_t units_ = 0;
  uint32_t next_epoch_at_ = 0;
  uint16_t epoch_ = 1;
  int steps_left_ = 0;
};

}  // namespace hammer::rules
