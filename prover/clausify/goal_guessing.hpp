// Guesses the goal of a problem that marks none (Reger and Riener, "What is the point of an SMT-LIB
// problem?", 2018). Only selection and heuristics read the guess, so a wrong one costs only time.
#pragma once

#include "prover/base/options.hpp"
#include "prover/premises/symbol_statistics.hpp"

namespace hammer::clausify {

// A copy of the problem, in which the guessed formulas have the role negated_conjecture. The
// problem must have a formula, and the guess must not be `off`.
formulas::Problem with_guessed_goal(const formulas::Problem& problem,
                                    const premises::SymbolStatistics& statistics, GoalGuess guess);

// A copy of the problem in which the hypotheses have that role too. A hypothesis that is written as
// an axiom is guessed by a rare constant that it shares with the goal.
formulas::Problem with_extended_goal(const formulas::Problem& problem,
                                     const premises::SymbolStatistics& statistics,
                                     GoalExtent extent);

}  // namespace hammer::clausify
