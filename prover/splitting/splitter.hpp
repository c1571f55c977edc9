// Splitting, as in AVATAR (Voronkov, 2014).
//
// Replace C1 | ... | Cn by the propositional clause [C1] | ... | [Cn]. The search works on those
// components Ci whose propositions the current assignment asserts, and each clause records the
// assertions that it rests on. Variants share a proposition, and so do a ground literal and its
// negation. A clause that is out of use until the assignment changes is called locked.
//
// It applies only if:
//  - no two components share a variable;
//  - the option `splitting` admits the clause.
#pragma once

#include <unordered_map>

#include "prover/splitting/assignment.hpp"
#include "prover/splitting/components.hpp"
#include "prover/terms/clause_store.hpp"

namespace hammer::splitting {

class Splitter {
 public:
  // What the search must do after the assignment has changed.
  struct Changes {
    std::vector<Clause*> retracted;  // Active clauses whose assertions no longer hold.
    std::vector<Clause*> returning;  // Components and locked clauses, to be queued if they hold.
  };

  Splitter(rules::Workspace& space, ClauseStore& store, SatSolver& solver)
      : space_(space), store_(store), components_(space), assignment_(solver, space.work) {}

  // Returns true if a propositional clause has taken the place of this one.
  bool split(const ClauseBuilder& clause, rules::Stage stage);
  void add_conflict(Clause* empty);
  // Repairs the assignment. Returns false if the propositional clauses are unsatisfiable.
  bool settle(Changes& changes);

  [[nodiscard]] bool holds(const Clause& clause) const {
    return std::ranges::all_of(clause.assertions(),
                               [&](int32_t assertion) { return assignment_.holds(assertion); });
  }
  void note_active(Clause* clause);
  // Locks a clause that is redundant for as long as these hold. Its own assertions may be among
  // them.
  void lock_while(Clause* clause, std::span<const int32_t> assertions);
  void lock_until_it_holds(Clause* clause);

  [[nodiscard]] const Assignment& assignment() const { return assignment_; }
  // The first-order clause behind a propositional one.
  [[nodiscard]] Clause* source(size_t index) const { return sources_.at(index); }
  // The signed proposition of a part as Components::renamed spells it, or 0.
  [[nodiscard]] int32_t name_of(std::span<const Literal> part) const;
  [[nodiscard]] std::span<const Literal> meaning(int32_t proposition) const {
    return meanings_[proposition];
  }
  [[nodiscard]] size_t bytes() const { return (sources_.size() + meanings_.size() * 3) * 110; }

 private:
  struct Assertion {
    Clause* component = nullptr;
    bool asserted = false;  // As far as the search has been told.
    std::vector<Clause*> active;
    std::vector<Clause*> unlock_if_retracted;
    std::vector<Clause*> unlock_if_asserted;
  };

  [[nodiscard]] bool wants(const ClauseBuilder& clause, rules::Stage stage) const;
  int32_t name(std::span<const Literal> part, Clause* whole);
  void report(int32_t literal, Changes& changes);

  rules::Workspace& space_;
  ClauseStore& store_;
  Components components_;
  Assignment assignment_;
  std::vector<Clause*> sources_;
  std::vector<std::vector<Literal>> meanings_ = {{}};
  std::unordered_multimap<uint64_t, int32_t> names_;
  std::vector<Assertion> assertions_ = std::vector<Assertion>(2);  // By slot.
  std::vector<int32_t> due_;  // Their components are queued if they are asserted already.
  ClauseBuilder component_;
};

}  // namespace hammer::splitting
