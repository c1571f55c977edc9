// Releases axioms of arithmetic into the passive set, one for each given clause.
//
// Such axioms combine with each other without end, so their descendants weigh more by the option
// `theory_factor` (Gleiss and Suda, "Layered clause selection for theory reasoning", 2020).
//
// An axiom is released for a sort of numbers only if:
//  - the input applies one of the operations of its row to that sort;
//  - it holds in that sort.
#pragma once

#include <deque>
#include <sstream>

#include "prover/arithmetic/polynomial.hpp"
#include "prover/rules/lemma.hpp"

namespace hammer::rules {

namespace theory {

enum class Sorts : uint8_t { all, integers, fields };

struct Row {
  const char* operations;
  const char* clause;  // In Polish notation.
  Sorts sorts = Sorts::all;
};

inline constexpr const char* kOrder = "less lesseq greater greatereq";
inline constexpr const char* kGroup = "sum difference uminus";
inline constexpr const char* kDivision = "quotient_e remainder_e";
// Normal forms make the identities of a ring true, and so delete them.
inline constexpr Row kAxioms[] = {
    {kOrder, "~ less X X"},
    {kOrder, "~ less X Y | ~ less Y Z | less X Z"},
    {kOrder, "= X Y | less X Y | less Y X"},
    {kOrder, "less X sum X 1"},
    {kOrder, "~ less X Y | ~ less Y sum X 1", Sorts::integers},
    {kGroup, "~ less X Y | less sum X Z sum Y Z"},
    {kGroup, "= sum X Y sum Y X"},
    {kGroup, "= sum sum X Y Z sum X sum Y Z"},
    {kGroup, "= sum X 0 X"},
    {kGroup, "= sum X uminus X 0"},
    {"difference", "= difference X Y sum X uminus Y"},
    {"product", "= product X Y product Y X"},
    {"product", "= product product X Y Z product X product Y Z"},
    {"product", "= product X 1 X"},
    {"product", "= product X 0 0"},
    {"product", "= product X sum Y Z sum product X Y product X Z"},
    {"product", "~ less 0 X | ~ less 0 Y | less 0 product X Y"},
    {"product", "less X 0 | less Y 0 | ~ less product X Y 0"},
    {"quotient", "= Y 0 | = product Y quotient X Y X", Sorts::fields},
    {kDivision, "= Y 0 | = X sum product Y quotient_e X Y remainder_e X Y"},
    {kDivision, "= Y 0 | ~ less remainder_e X Y 0"},
    {kDivision, "~ less 0 Y | less remainder_e X Y Y"},
    {"abs", "less X 0 | = abs X X"},
    {"abs", "less 0 X | = abs X uminus X"},
    {"floor", "~ less X floor X"},
    {"floor", "less X sum floor X 1"},
    {"ceiling", "~ less ceiling X X"},
    {"ceiling", "less ceiling X sum X 1"},
};

}  // namespace theory

class TheoryAxioms final : public GeneratingRule {
 public:
  explicit TheoryAxioms(RuleContext& context) : GeneratingRule(context) {
    for (uint32_t sort = 0; sort < space_.input.sorts.size(); ++sort) {
      if (!space_.numbers.is_number(sort)) continue;
      const Sorts excluded = space_.numbers.is_integer(sort) ? Sorts::fields : Sorts::integers;
      for (const Row& row : theory::kAxioms) {
        if (row.sorts != excluded && is_wanted(row, sort)) waiting_.emplace_back(row.clause, sort);
      }
    }
  }

  bool generate_from_clause(Clause& /*given*/) override { return waiting_.empty() || release(); }

  bool generate_postponed() override {
    if (waiting_.empty()) return false;
    release();
    return true;
  }

 private:
  using Operation = arithmetic::Operation;
  using Row = theory::Row;
  using Sorts = theory::Sorts;

  [[nodiscard]] bool is_wanted(const Row& row, uint32_t sort) const {
    std::istringstream words(row.operations);
    for (std::string word; words >> word;) {
      const int32_t symbol = space_.numbers.symbol(arithmetic::operation_named(word), sort);
      if (symbol >= 0 && !space_.numbers.is_added(symbol)) return true;
    }
    return false;
  }

  Term* read(const std::string& word, std::istream& rest, uint32_t sort) {
    if (word == "X" || word == "Y" || word == "Z") return space_.bank.variable(word[0] - 'X');
    if (word == "0" || word == "1") return polynomials_.numeral(word[0] - '0', sort);
    const Operation operation = arithmetic::operation_named(word);
    std::vector<Term*> arguments(arithmetic::arity_of(operation));
    for (Term*& argument : arguments) argument = read(next_word(rest), rest, sort);
    return space_.bank.canonical(
        space_.bank.make(space_.numbers.symbol(operation, sort), arguments));
  }

  static std::string next_word(std::istream& words) {
    std::string word;
    words >> word;
    return word;
  }

  // Returns false once the search has a refutation.
  bool release() {
    const auto [text, sort] = waiting_.front();
    waiting_.pop_front();
    std::istringstream words(text);
    std::vector<Literal> literals;
    do {
      const std::string word = next_word(words);
      literals.emplace_back(read(word == "~" ? next_word(words) : word, words, sort), word != "~");
    } while (next_word(words) == "|");
    Clause& axiom = state_lemma(context_.store, std::move(literals));
    axiom.lineage.theory_leaves = 1;
    builder_.start_copy(axiom);
    return context_.conclude(builder_);
  }

  arithmetic::Polynomials polynomials_{space_.numbers, space_.bank, space_.work};
  std::deque<std::pair<const char*, uint32_t>> waiting_;  // Clauses with their sorts.
  ClauseBuilder builder_;
};

}  // namespace hammer::rules
