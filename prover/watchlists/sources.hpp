// Where hints come from: the clauses of a finished search, or those of a TPTP file.
#pragma once

#include <string>

#include "prover/formulas/problem.hpp"
#include "prover/guidance/interface.hpp"
#include "prover/watchlists/hints.hpp"

namespace hammer::watchlists {

using namespace terms;

// A file does not say which symbols a prover made up. These are our names, E's and Vampire's.
bool looks_fresh(std::string_view name);

// Symbols of the input go by name, and fresh ones by the formula that they come from.
HintSymbol hint_symbol(const cnf::ClauseSymbol& symbol);

// One list: the clauses that the proof uses, both as they were in the passive set and as they
// became active. A later search meets each form in turn, so hints need no rewriting.
Hints hints_of_proof(std::string name, const guidance::TrainingExamples& examples,
                     std::vector<uint64_t> goal);

struct FileHints {
  Hints hints;                     // One list.
  std::vector<uint32_t> unusable;  // The formulas that are no clauses.
  bool refutation = false;         // One of the formulas is $false.
};

FileHints hints_of_file(std::string name, const formulas::Problem& file);

}  // namespace hammer::watchlists
