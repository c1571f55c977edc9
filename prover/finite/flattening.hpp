// Turns ground terms and atoms over the elements of finite domains into propositional clauses.
//
// A term gets a SAT variable for each value that it may have. A term whose arguments are elements
// is a cell of its symbol's table. Any other is linked to the cells: if s = a and f(a) = b, then
// f(s) = b. Equal terms share their variables. So a deep term costs the sum of its parts, where
// flattening a whole clause would cost their product.
//
// That a term has one of the values at all is stated under an assumption for its sort. Every other
// clause holds in larger models too, so the assumptions that fail say which sorts must grow (Reger,
// Suda and Voronkov, "Finding Finite Models in Multi-Sorted First-Order Logic").
#pragma once

#include <string>

#include "prover/finite/candidate.hpp"

namespace hammer::finite {

using SatLiteral = int32_t;
inline constexpr SatLiteral kTrueLiteral = 1;

// ~e for the element e. Otherwise the term has the value e if SAT variable `term - e` is true.
using GroundTerm = int32_t;
inline GroundTerm element_term(uint32_t element) { return ~static_cast<GroundTerm>(element); }

// Steps to the next tuple below the bounds. After the last one it returns false.
bool next_tuple(Elements& tuple, std::span<const uint32_t> bounds);

class Flattening {
 public:
  // `sizes` has an entry for each inferred sort. A declared sort with a part that is not monotonic
  // may have fewer elements than that part's size, but no fewer than its entry in `least`.
  Flattening(const SortedClauses& problem, std::span<const uint32_t> sizes,
             std::span<const uint32_t> least, WorkCounter& work);

  // `equal_to` is a term that this one is known to equal. A new term then needs no variables.
  GroundTerm term(uint32_t symbol, std::span<const GroundTerm> arguments,
                  std::optional<GroundTerm> equal_to = std::nullopt);
  // These two give a literal that implies the atom, or its negation.
  SatLiteral atom(uint32_t symbol, std::span<const GroundTerm> arguments, bool positive);
  SatLiteral equation(uint32_t sort, GroundTerm left, GroundTerm right, bool positive);

  [[nodiscard]] static SatLiteral has_value(GroundTerm term, uint32_t element);
  [[nodiscard]] SatLiteral exists(uint32_t sort, uint32_t element) const;
  [[nodiscard]] static SatLiteral assumption(uint32_t sort) { return 2 + static_cast<int>(sort); }

  void add(std::span<const SatLiteral> clause);
  void add(std::initializer_list<SatLiteral> clause) { add(std::span(clause)); }

  // Takes the solver's model, fills in the cells, and adds the postponed links that it breaks.
  void read(std::span<const SatLiteral> model, Candidate& candidate);
  // Of the last model.
  [[nodiscard]] bool is_true(SatLiteral literal) const;

  std::vector<SatLiteral> output;  // The new clauses, each ended by 0.
  size_t clause_count = 0;         // Of all so far.
  SatLiteral variable_count = kTrueLiteral;

 private:
  // A term or a signed atom, with the term or the literal that stands for it.
  struct Application {
    uint32_t symbol;
    std::vector<GroundTerm> arguments;
    int32_t name;
    bool positive = true;
  };

  GroundTerm new_term(uint32_t sort);
  void at_most_one(GroundTerm term, uint32_t size);
  void define(Application application);
  void link(const Application& application, std::span<const uint32_t> elements);
  SatLiteral cell_atom(uint32_t symbol, std::span<const GroundTerm> elements);
  int32_t& name_of(uint32_t tag, std::span<const GroundTerm> arguments);
  [[nodiscard]] bool is_predicate(uint32_t symbol) const;
  [[nodiscard]] uint32_t value_of(GroundTerm term, uint32_t sort) const;
  void evaluate_arguments(const Application& application, Elements& elements) const;

  const SortedClauses& problem_;
  std::span<const uint32_t> sizes_;
  WorkCounter& work_;
  std::vector<std::vector<SatLiteral>> existing_;  // By declared sort and element.
  std::unordered_map<std::u32string, int32_t> names_;
  std::vector<Application> cells_;
  std::vector<Application> postponed_;  // They have too many links to state in advance.
  std::vector<bool> model_;             // By SAT variable.
};

}  // namespace hammer::finite
