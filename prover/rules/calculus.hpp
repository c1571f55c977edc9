// The generating inferences, one at a time. The search draws conclusions here, and the proof's
// elaboration draws the same ones again, so both number variables alike.
#pragma once

#include "prover/rules/workspace.hpp"
#include "prover/terms/clause_builder.hpp"
#include "prover/terms/unifier.hpp"

namespace hammer::rules {

// The first parent's variables are on side 0 of the unifier, the second's on side 1.
// Superposition goes from the first parent into the second.
class Calculus {
 public:
  // A replay ignores which literals are eligible, as that may have changed since.
  explicit Calculus(Workspace& space, bool replaying = false)
      : space_(space), unifier_(space.bank, space.work), replaying_(replaying) {}

  bool unify(const Inference& how);
  // Under the current unifier. False if the ordering forbids it, or a term grows too large.
  bool conclude(const Inference& how, std::vector<Literal>& conclusion);

  // These two drop a literal and instantiate the others. They replace the current unifier.
  bool eliminate(std::vector<Literal>& literals, size_t disequation);
  bool resolve_with_unit(std::vector<Literal>& literals, size_t index, const Clause& unit);

  Unifier& unifier() { return unifier_; }

 private:
  void add_others(const Inference& how, uint32_t parent, std::vector<Literal>& conclusion);
  bool stays_maximal(const Inference& how, uint32_t parent, std::span<const Literal> instances);
  // These two leave the first parent's other literals to the caller.
  bool superpose(const Inference& how, std::vector<Literal>& conclusion);
  bool factor_equations(const Inference& how, std::vector<Literal>& conclusion);
  bool instantiate_without(std::vector<Literal>& literals, size_t index);
  bool fits(std::span<const Literal> literals);

  Workspace& space_;
  Unifier unifier_;
  bool replaying_;
};

}  // namespace hammer::rules
