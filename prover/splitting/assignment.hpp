// A partial assignment that satisfies the propositional clauses of AVATAR.
//
// Each change takes clauses out of the search, so it changes as little as it can. A few flips
// repair most conflicts, and when they do not, it moves towards the SAT solver's model.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "prover/base/work_counter.hpp"

namespace hammer::splitting {

using PropositionalClause = std::vector<int32_t>;

class SatSolver {
 public:
  virtual ~SatSolver() = default;
  // Adds the clauses, and returns the true literals of a model of all so far, if there is one.
  virtual std::optional<std::vector<int32_t>> solve(std::span<const PropositionalClause> added) = 0;
};

// Where a signed proposition is in a table that has both signs.
inline size_t slot_of(int32_t literal) { return literal > 0 ? 2 * literal : (-2 * literal) + 1; }

class Assignment {
 public:
  Assignment(SatSolver& solver, WorkCounter& work) : solver_(solver), work_(work) {}

  int32_t add_proposition();
  // Its literals are in order of preference.
  void add_clause(PropositionalClause clause);
  // False if no assignment satisfies the clauses.
  bool repair();

  [[nodiscard]] bool holds(int32_t literal) const { return literals_[slot_of(literal)].holds; }
  // Propositions set since the last call, perhaps twice or back again.
  std::vector<int32_t> take_changes() { return std::exchange(changes_, {}); }
  [[nodiscard]] const std::vector<PropositionalClause>& clauses() const { return clauses_; }
  [[nodiscard]] uint64_t solver_calls() const { return solver_calls_; }

 private:
  struct LiteralState {
    std::vector<uint32_t> clauses;
    uint32_t sole_support = 0;  // Clauses in which it is the only true literal.
    uint32_t round = 0;         // The last repair that made it true.
    bool holds = false;
  };
  struct Support {
    uint32_t count = 0;
    uint32_t slots = 0;  // Of the true literals, combined by exclusive or.
  };

  LiteralState& state(int32_t literal) { return literals_[slot_of(literal)]; }
  void make_true(int32_t literal);
  void set(int32_t literal, bool holds);
  template <class Allowed>
  bool mend(int flips, const Allowed& allowed);

  SatSolver& solver_;
  WorkCounter& work_;
  std::vector<PropositionalClause> clauses_;
  std::vector<Support> supports_;
  std::vector<LiteralState> literals_ = std::vector<LiteralState>(2);
  std::vector<uint32_t> broken_;
  std::vector<int32_t> changes_;
  size_t sent_ = 0;
  uint32_t round_ = 0;
  uint64_t solver_calls_ = 0;
};

}  // namespace hammer::splitting
