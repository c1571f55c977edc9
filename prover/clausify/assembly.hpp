// Joins the kept clauses of the selected formulas into one set, with symbols of its own, and adds
// that distinct objects differ.
#pragma once

#include "prover/clausify/unused.hpp"

namespace hammer::clausify {

// Fresh symbols are named by a prefix and a number.
struct FreshPrefixes {
  explicit FreshPrefixes(const formulas::Signature& signature);

  std::string skolem;
  std::string definition;
};

// What ties the clauses of a set to the problem.
struct Provenance {
  // Its sorts are the problem's.
  [[nodiscard]] cnf::ClauseSymbol fresh_symbol(const Part& part, uint32_t index) const;

  std::shared_ptr<const Problem> problem;
  FreshPrefixes prefixes;
  std::vector<Part> parts;
  // By clause of the set: its part and its index there. Those about distinct objects come after.
  std::vector<std::pair<uint32_t, uint32_t>> origins;
};

// `levels` has each formula's SInE level. `selected` lists the formulas of all parts.
cnf::ClauseSet assemble(Provenance provenance, const premises::SymbolStatistics& statistics,
                        std::span<const uint32_t> selected, std::span<const uint8_t> levels,
                        CancellationPoll& poll);

}  // namespace hammer::clausify
