// Lambdas that occur nowhere in the problem, guessed as values for its function variables.
//
// Primitives (Andrews, 1989) are general: they have one connective, and free variables for the
// rest. Goal abstractions are parts of the goal with one constant abstracted, as an induction needs
// them.
#pragma once

#include "prover/base/options.hpp"
#include "prover/translate/facts.hpp"

namespace hammer::translate {

// Returns instances of the facts, each with a guess for one universal variable.
std::vector<FactId> guessed_instances(Calculus& calculus, Facts& facts,
                                      std::span<const FactId> given, const Options& options);

// Returns the guesses for the types of all applied variables of the facts. They may have free
// variables.
std::vector<TermId> guessed_lambdas(Calculus& calculus, Facts& facts, std::span<const FactId> given,
                                    const Options& options);

// Returns the fact's instances at true and false for its universal variables of type $o, or the
// fact itself if it has none or more than `most`.
std::vector<FactId> boolean_instances(Calculus& calculus, Facts& facts, FactId fact, size_t most);

}  // namespace hammer::translate
