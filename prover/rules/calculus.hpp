// The generating inferences, one at a time. The search draws conclusions here, and the proof's
// elaboration draws the same ones again, so both number variables alike.
#pragma once

#include "prover/rules/workspace.hpp"
#include "prover/terms/draft.hpp"
#include "prover/terms/unifier.hpp"

namespace hammer {

// The first parent's variables are on side 0 of the unifier, the second's on side 1.
// Superposition goes from the first parent into the second.
class Calculus {
 public:
  explicit Calculus(Workspace& space) : space_(space), unifier_(space.bank, space.meter) {}

  bool unify(const Inference& how);
  // Under the current unifier. False if the ordering forbids it, or a term grows too large.
  bool conclude(const Inference& how, std::vector<Literal>& conclusion);

  // These two drop a literal and instantiate the others. They replace the current unifier.
  bool eliminate(std::vector<Literal>& literals, size_t disequation);
  bool resolve_with_unit(std::vector<Literal>& literals, size_t index, const Clause& unit);

  Unifier& unifier() { return unifier_; }

 private:
  bool add_others(const Inference& how, uint32_t parent, std::vector<Literal>& conclusion);
  bool superpose(const Inference& how, std::vector<Literal>& conclusion);
  bool factor_equations(const Inference& how, std::vector<Literal>& conclusion);
  bool instantiate_without(std::vector<Literal>& literals, size_t index);
  bool fits(std::span<const Literal> literals);

  Workspace& space_;
  Unifier unifier_;
};

}  // namespace hammer
