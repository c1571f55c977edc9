// Legal input that its author probably did not mean, and what keeps a search from being complete.
// These are only the facts. hammer/reading/slips.py and hammer/search/reasons.py put them in words.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "prover/base/control.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// A symbol of a conjecture that no premise has.
struct LoneSymbol {
  uint32_t conjecture;
  std::string_view name;
  bool is_constant;          // It has no arguments, and is no proposition.
  std::string_view nearest;  // A symbol of the premises with its type and nearly its name, if any.
};

using Place = std::pair<uint32_t, uint32_t>;  // A file and an offset.

struct Slips {
  bool lacks_goal = false;  // Clauses alone need none.
  // Each formula that has one, with the offset of its first. The conjectures come first.
  std::vector<std::pair<uint32_t, uint32_t>> free_variables;
  // Each premise that has the name of a different, earlier one, after that one.
  std::vector<std::pair<uint32_t, uint32_t>> namesakes;
  std::vector<LoneSymbol> lone_symbols;  // Only the first few, and none if there is no premise.
};

// `free_variables` has those that the readers met, also in formulas that a selection left out.
Slips find_slips(const Problem& problem, std::vector<Place> free_variables, const Control& control);

// For each construct, the first formula that has it.
struct Constructs {
  using Use = std::pair<uint32_t, std::string_view>;  // With the symbol's name.

  std::optional<Use> number, distinct_object;
  std::optional<uint32_t> polymorphic_premise;
  std::optional<uint32_t> compound_value;  // A function or a tuple as a variable or an argument.
};

Constructs find_constructs(const Problem& problem);

}  // namespace hammer::formulas
