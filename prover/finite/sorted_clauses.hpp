// Clauses as the model finder needs them: with inferred sorts, and with an order of evaluation.
//
// Two argument places have one inferred sort only if some clause passes a term from one to the
// other. Each inferred sort can have its own size and its own symmetries (Claessen and Sörensson,
// "New Techniques that Improve MACE-style Finite Model Finding").
#pragma once

#include "prover/base/control.hpp"
#include "prover/cnf/clause_set.hpp"

namespace hammer::finite {

struct Sort {
  uint32_t declared;  // An index into ClauseSet::sorts.
  // No positive equation has a variable of this sort as a side. A model then stays one when an
  // element is copied, so the sort may be smaller than the declared one.
  bool monotonic = true;
};

struct Symbol {
  cnf::ClauseSymbolKind kind;
  uint32_t sort = 0;  // Of a function's result.
  std::vector<uint32_t> argument_sorts;
};

// A term or an atom. Its arguments are earlier nodes of its clause.
struct Node {
  int32_t head;       // A symbol's index, or ~n for variable n.
  uint32_t sort = 0;  // Of a term, or of the sides of an equation.
  std::vector<uint32_t> arguments;
};

struct Literal {
  uint32_t atom;
  bool positive;
};

// A literal, with what must be evaluated before it once its variables have values.
struct Test {
  Literal literal;
  std::vector<uint32_t> nodes;
  uint64_t variables;  // See variable_bit.
};

struct Clause {
  std::vector<Node> nodes;
  std::vector<Literal> literals;
  // The nodes of the variables, ordered so that literals get all their values early.
  std::vector<uint32_t> variables;
  std::vector<std::vector<Test>> tests;  // By how many of the variables they need.
};

// For a variable's position in Clause::variables. The late ones share a bit.
inline uint64_t variable_bit(size_t position) { return 1ULL << (position < 63 ? position : 63); }

struct SortedClauses {
  // The constants in `apart` must all have different values.
  SortedClauses(const cnf::ClauseSet& set, std::span<const uint32_t> apart, const Control& control);

  std::vector<Sort> sorts;
  std::vector<Symbol> symbols;  // Those of the clause set, and one more for equations.
  std::vector<Clause> clauses;
};

}  // namespace hammer::finite
