// Measures of each premise that rest on skeletons, and so mean the same in every logic and library:
// its own shape, its place in the input, and what it shares with the goal and with likely premises.
#pragma once

#include "prover/premises/columns.hpp"
#include "prover/premises/fragments.hpp"

namespace hammer::premises {

class Structure {
 public:
  // `premises` has the formula of each row, in the order of the input. There must be some.
  Structure(const formulas::Problem& problem, std::span<const uint32_t> premises,
            CancellationPoll& poll);

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  // How promising each premise looks by these alone.
  [[nodiscard]] const Column& places() const { return places_; }
  // Given the chance of each premise: how the likely others and the goal call for it.
  void add_company_columns(const Column& chances, std::vector<Column>& columns) const;

 private:
  using Masses = std::vector<float>;  // By fragment.

  Structure(const formulas::Problem& problem, const Skeleton& skeleton,
            const std::vector<bool>& negated, std::span<const uint32_t> premises,
            CancellationPoll& poll);

  // The cosine between each premise and these masses. Its parts are added to any `details`.
  Column likeness_to(const Masses& masses, std::vector<Column>* details) const;
  void add_support(const Column& chances, std::vector<Column>& columns) const;
  void add_gains(const Column& chances, std::vector<Column>& columns) const;
  void add_places(const Column& likeness);

  Fragments fragments_;
  std::vector<uint32_t> premises_;
  std::vector<std::vector<uint32_t>> subjects_;  // By row: the fragments, if it is background.
  Masses goal_;
  std::vector<Column> columns_;
  Column places_;
};

}  // namespace hammer::premises
