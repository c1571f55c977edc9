// How a rule explains one of its inferences to the proof checker.
//
// A proof step is a chain of small operations on a list of literals, as
// docs/reference/proof-format.md defines them. A chain instantiates only at its start, so whatever
// binds variables of the clause begins a new step. A rule changes `literals` as the search did, and
// describes the change through the other methods. elaborate/step_writer.hpp implements them.
#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "prover/terms/bank.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::rules {

using namespace terms;

inline void require_replayed(bool condition) {
  if (!condition) throw std::logic_error("an inference of the proof cannot be replayed");
}

class Replay {
 public:
  using Substitution = std::function<Term*(Term* variable)>;
  using Path = std::vector<uint32_t>;  // Argument positions, from the atom down.

  virtual ~Replay() = default;

  // Takes a premise as it stands, with no step.
  virtual void start_from(const Clause& premise) = 0;
  // Begins a step with an instance of a premise. A step that is still open is discarded.
  virtual void begin_step(std::string_view name, const Clause& premise, const Substitution&) = 0;
  // Begins a step with an instance of what the last step concluded.
  virtual void begin_step(std::string_view name, const Substitution&) = 0;
  // Goes on with the open step if it has this name. Otherwise it ends that, and begins another.
  virtual void continue_step(std::string_view name) = 0;
  // Ends the open step, if there is one, with `literals` as its conclusion.
  virtual void end_step() = 0;

  // The literals that the open step began with, before instantiation. Those of an input clause are
  // in the clausifier's order and orientation, which may differ from the search's.
  [[nodiscard]] virtual std::span<const Literal> stated() const = 0;
  // Where a literal of the search is among the stated ones.
  virtual size_t place_of(Literal literal) = 0;

  // Resolves with an instance of the premise, on its literal `pivot`.
  virtual void resolve(const Clause& premise, Literal pivot, const Substitution&) = 0;
  // Replaces an instance of one side of the premise's equation by the other, at the path in the
  // stated literal of this place.
  virtual void rewrite(const Clause& premise, Literal equation, uint32_t side, const Substitution&,
                       size_t place, Path path) = 0;
  // The same by matching, at a position given from that of the last such rewrite: `up` levels
  // higher, and then down the path. The first in a literal starts from the atom.
  virtual void rewrite_next(const Clause& premise, Literal equation, uint32_t side, size_t place,
                            size_t up, Path path) = 0;
  // Puts the term at the path, and adds the literal that it differs from the term that was there.
  virtual void rewrite_assuming(const Term* term, uint32_t sort, size_t place, Path path) = 0;
  // Drops every literal t != t from the open step.
  virtual void drop_reflexive() = 0;
  // Drops repeated literals and t != t from `literals` too, as the search does after each change.
  virtual void remove_trivial_literals() = 0;

  // The index of the last literal with this atom. Rewriting may have made an earlier one the same.
  [[nodiscard]] size_t index_of(const Term* atom) const {
    size_t end = literals.size();
    while (end > 0 && literals[end - 1].atom() != atom) --end;
    require_replayed(end > 0);
    return end - 1;
  }

  std::vector<Literal> literals;  // The clause as the search had it at this point.
};

// The substitution that a matcher holds.
template <class Matcher>
Replay::Substitution substitution_of(Matcher& matcher) {
  return [&matcher](Term* variable) { return matcher.instance(variable); };
}

// The substitution that a unifier holds for the variables of one side.
template <class Unifier>
Replay::Substitution substitution_of(Unifier& unifier, uint32_t side) {
  return [&unifier, side](Term* variable) { return unifier.instance(variable, side); };
}

inline Term* identity(Term* variable) { return variable; }

// The paths to the outermost occurrences of `part`, from left to right.
inline std::vector<Replay::Path> paths_to(const Term* term, const Term* part) {
  std::vector<Replay::Path> found;
  Replay::Path path;
  const auto search = [&](const auto& self, const Term* within) -> void {
    if (within == part) found.push_back(path);
    if (within->size <= part->size) return;
    for (uint32_t index = 0; index < within->arity; ++index) {
      path.push_back(index);
      self(self, within->argument(index));
      path.pop_back();
    }
  };
  search(search, term);
  return found;
}

}  // namespace hammer::rules
