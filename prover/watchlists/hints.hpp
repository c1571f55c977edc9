// Hints: named lists of clauses that belong to no problem.
//
// A symbol is a key that is the same in every problem. Terms and clauses are stored once, however
// many lists hold them, so equal terms have equal numbers. A hint is only ever the instance in a
// subsumption test, where its variables act as constants.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prover/base/intern.hpp"

namespace hammer::watchlists {

struct HintSymbol {
  uint64_t key;
  uint32_t arity;
  uint32_t fresh;  // 1 for Skolem symbols and definitions.
};

inline constexpr HintSymbol kEquality{.key = 0, .arity = 2, .fresh = 0};

// What stands for all fresh symbols of this arity, where any of them may match any other.
inline HintSymbol any_fresh(uint32_t arity) { return {.key = 1, .arity = arity, .fresh = 1}; }

struct HintLiteral {
  uint32_t atom;
  uint32_t positive;
  auto operator<=>(const HintLiteral&) const = default;
};

inline constexpr uint32_t kNoAtom = UINT32_MAX;

struct ListEntry {
  uint32_t clause;
  uint32_t selected = kNoAtom;  // The atom that the proof's inferences used, if it was just one.
  auto operator<=>(const ListEntry&) const = default;
};

struct HintList {
  std::string name;
  std::vector<ListEntry> clauses;  // Each once.
  std::vector<uint64_t> goal;      // The features of the goal that it proved, if that is known.
};

// Rows of different lengths in one vector.
template <class Item>
class Rows {
 public:
  void add(std::span<const Item> row) {
    items_.insert(items_.end(), row.begin(), row.end());
    bounds_.push_back(static_cast<uint32_t>(items_.size()));
  }
  [[nodiscard]] std::span<const Item> operator[](uint32_t row) const {
    return {items_.data() + bounds_[row], items_.data() + bounds_[row + 1]};
  }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(bounds_.size() - 1); }

 private:
  std::vector<Item> items_;
  std::vector<uint32_t> bounds_{0};
};

class Hints {
 public:
  static constexpr int32_t kEqualityHead = 0;
  static constexpr int32_t kUnknownHead = INT32_MAX;  // No hint has it.

  Hints() { add_symbol(kEquality); }

  int32_t add_symbol(const HintSymbol& symbol);
  // The head is a symbol's number, or ~n for variable n. Reorders the sides of an equation.
  uint32_t add_term(int32_t head, std::span<uint32_t> arguments);
  // Reorders the literals, of which there must be at least one.
  uint32_t add_clause(std::span<HintLiteral> literals);
  void add_list(HintList list);
  // Appends copies of some of another's lists. With `merge_fresh`, fresh symbols are any_fresh.
  void copy_lists(const Hints& from, std::span<const uint32_t> lists, bool merge_fresh = false);

  [[nodiscard]] int32_t find_symbol(uint64_t key, uint32_t arity) const;
  [[nodiscard]] std::span<const HintSymbol> symbols() const { return symbols_; }
  [[nodiscard]] uint32_t term_count() const { return arguments_.size(); }
  [[nodiscard]] int32_t head(uint32_t term) const { return heads_[term]; }
  // Arguments have smaller numbers than their term.
  [[nodiscard]] std::span<const uint32_t> arguments(uint32_t term) const {
    return arguments_[term];
  }
  [[nodiscard]] uint32_t clause_count() const { return literals_.size(); }
  [[nodiscard]] std::span<const HintLiteral> literals(uint32_t clause) const {
    return literals_[clause];
  }
  [[nodiscard]] std::span<const HintList> lists() const { return lists_; }

 private:
  std::vector<HintSymbol> symbols_;
  std::vector<int32_t> heads_;
  Rows<uint32_t> arguments_;
  Rows<HintLiteral> literals_;
  std::vector<HintList> lists_;
  IdTable symbol_ids_;
  IdTable term_ids_;
  IdTable clause_ids_;
};

}  // namespace hammer::watchlists
