// The first-order view of a problem that needs translation.
//
// Premise selection comes before translation, and reads first-order formulas. So each typed formula
// has an outline: a propositional formula of the same shape, with one atom for each of its
// constants and type constructors. An outline says nothing about what its formula means.
#pragma once

#include "parsers/parser.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// Gives a first-order problem its typed theory, and replaces its formulas by their outlines.
// An input error is placed at `cause`, the first statement that is not first-order.
void promote(Problem& problem, const parsers::Item& cause, const Control& control);

// Sets the formula's root and size from its typed term.
void outline(Problem& problem, AnnotatedFormula& formula, const Control& control);

}  // namespace hammer::formulas
