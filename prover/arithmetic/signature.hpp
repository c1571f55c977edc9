// Which symbols of a search are numerals and operations.
//
// Indexes and orderings need all symbols beforehand. So a search that computes works on a copy of
// its clause set, which has every operation, and spare constants that get a value when one is
// needed.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>

#include "prover/arithmetic/rational.hpp"
#include "prover/ordering/precedence.hpp"
#include "prover/terms/term.hpp"

namespace hammer::arithmetic {

using terms::Term;

// ROW(name, arity). TPTP spells each with a $ in front.
// clang-format off
#define HAMMER_OPERATIONS(ROW) \
  ROW(sum, 2) ROW(difference, 2) ROW(uminus, 1) ROW(product, 2) ROW(quotient, 2) \
  ROW(quotient_e, 2) ROW(quotient_t, 2) ROW(quotient_f, 2) \
  ROW(remainder_e, 2) ROW(remainder_t, 2) ROW(remainder_f, 2) \
  ROW(floor, 1) ROW(ceiling, 1) ROW(truncate, 1) ROW(round, 1) ROW(abs, 1) \
  ROW(to_int, 1) ROW(to_rat, 1) ROW(to_real, 1) \
  ROW(less, 2) ROW(lesseq, 2) ROW(greater, 2) ROW(greatereq, 2) ROW(is_int, 1) ROW(is_rat, 1)
// clang-format on

#define HAMMER_OPERATION_NAME(name, arity) name,
// `equal` is the equality of a sort of numbers, and `none` is any uninterpreted symbol.
enum class Operation : uint8_t { HAMMER_OPERATIONS(HAMMER_OPERATION_NAME) equal, numeral, none };

// By its name without the $, or else `none`.
Operation operation_named(std::string_view name);
uint32_t arity_of(Operation operation);

class Signature {
 public:
  // Unless `wanted`, every symbol is uninterpreted. The input must outlive it.
  Signature(const cnf::ClauseSet& input, bool wanted);

  [[nodiscard]] bool has_numbers() const { return extended_.has_value(); }
  [[nodiscard]] const cnf::ClauseSet& clauses() const { return extended_ ? *extended_ : input_; }
  [[nodiscard]] bool is_added(int32_t symbol) const {
    return symbol >= static_cast<int32_t>(input_.symbols.size());
  }
  // Takes an order of the input's symbols. Numerals become the smallest, and operations the next.
  [[nodiscard]] ordering::SymbolOrder extend(ordering::SymbolOrder order) const;

  // The rest needs `has_numbers`. A numeral that no Rational holds counts as uninterpreted.
  [[nodiscard]] Operation operation(const Term* term) const {
    return term->is_variable() ? Operation::none : meanings_[term->head].operation;
  }
  [[nodiscard]] bool is_numeral(const Term* term) const {
    return operation(term) == Operation::numeral;
  }
  [[nodiscard]] Rational value(const Term* numeral) const { return meanings_[numeral->head].value; }
  [[nodiscard]] uint32_t sort(const Term* application) const {
    return clauses().symbols[application->head].sort;
  }
  [[nodiscard]] uint32_t operand_sort(const Term* application) const {
    return clauses().symbols[application->head].argument_sorts[0];
  }
  [[nodiscard]] bool is_number(uint32_t sort) const { return sorts_[sort].has_value(); }
  [[nodiscard]] bool is_integer(uint32_t sort) const { return clauses().sorts[sort] == "$int"; }

  // Negative for a cast that the input lacks, and so for a $quotient of integers.
  [[nodiscard]] int32_t symbol(Operation operation, uint32_t sort) const {
    return sorts_[sort].value().operations[static_cast<size_t>(operation)];
  }
  // Throws TooLarge once the spare constants are used up.
  int32_t numeral(Rational value, uint32_t sort);

 private:
  struct Meaning {
    Operation operation = Operation::none;
    Rational value = 0;
  };

  struct NumberSort {
    std::array<int32_t, static_cast<size_t>(Operation::numeral)> operations;
    std::map<std::pair<int64_t, int64_t>, int32_t> numerals;
    int32_t next_spare, end_of_spares;
  };

  void interpret(int32_t symbol);
  void add_symbols(uint32_t sort);

  const cnf::ClauseSet& input_;
  std::optional<cnf::ClauseSet> extended_;
  std::vector<Meaning> meanings_;                 // By symbol.
  std::vector<std::optional<NumberSort>> sorts_;  // By sort.
};

}  // namespace hammer::arithmetic
