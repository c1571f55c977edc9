// Chooses the types at which polymorphic premises are used (Böhme, 2012; Bozec and Blanchette,
// Iterative Monomorphisation).
//
// The goal and the monomorphic premises give the first known instances of the polymorphic symbols.
// In each round, a premise's symbols are matched against those, and the matches are joined until
// all its type variables have values. Its best instances are those that bring in the fewest new
// symbols.
#pragma once

#include "prover/base/options.hpp"
#include "prover/translate/definitions.hpp"

namespace hammer::translate {

struct PolymorphicPremise {
  FactId input;
  uint32_t type_variables;
};

// Whether the formula only says which types are in which of Isabelle's type classes.
bool is_class_fact(const typed::Theory& theory, TermId formula);

// Returns the instances, with their definitions unfolded. The class facts are instantiated only for
// the class constraints that arise, and do not count towards the limits.
std::vector<FactId> monomorphise(Calculus& calculus, Facts& facts, Definitions& definitions,
                                 std::span<const FactId> monomorphic,
                                 std::span<const PolymorphicPremise> premises,
                                 std::span<const PolymorphicPremise> class_facts,
                                 const Options& options);

}  // namespace hammer::translate
