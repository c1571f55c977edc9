// Where in a literal superposition may work, with or without abstraction. It replaces a target s by
// means of an equation l = r, whose side l is the source.
#pragma once

#include "prover/rules/workspace.hpp"

namespace hammer::rules {

inline bool is_source_side(Workspace& space, Literal literal, uint32_t side) {
  return literal.positive() && literal.is_equation() &&
         space.ordering.may_be_greater(literal.atom(), side);
}

// Replaces the contents of `found` by the literal's targets, each once.
inline void find_targets(Workspace& space, Literal literal, std::vector<Term*>& found) {
  found.clear();
  Term* atom = literal.atom();
  for (uint32_t index = 0; index < atom->arity; ++index) {
    if (atom->is_equation && !space.ordering.may_be_greater(atom, index)) continue;
    for_each_application(atom->argument(index), [&](Term* term) {
      if (!term->marked) found.push_back(term);
      term->marked = 1;
    });
  }
  for (Term* term : found) term->marked = 0;
}

}  // namespace hammer::rules
