// Shared terms. A bank holds each term once, so equal terms are equal pointers, and what is known
// about a term (its weight, when it was last in normal form) is worked out once.
//
// Atoms are terms too. Nothing may depend on a term's address, or searches would not repeat.
#pragma once

#include <cstdint>
#include <span>

namespace hammer::terms {

enum class Order : uint8_t { unknown, greater, less, equal, incomparable };

struct Term {
  int32_t head;  // An index into the clause set's symbols, or ~n for variable n.
  uint32_t arity : 24;
  uint32_t is_equation : 1;
  uint32_t marked : 1 = 0;                 // Only within one walk, or a garbage collection.
  uint32_t in_goal : 1 = 0;                // A subterm of a goal clause, other than a variable.
  uint32_t rewritten : 1 = 0;              // Demodulation may remember a step at its root.
  Order orientation : 3 = Order::unknown;  // Of an equation's sides, once asked for.
  uint32_t hash;                           // Of the structure.
  uint32_t size;                           // Nodes as a tree, capped at kHugeSize.
  uint32_t weight;                         // For KBO.
  uint32_t occurrences;                    // Of variables.
  uint32_t variable_mask;                  // Bit min(n, 31) for each variable n.
  uint32_t normal_date = 0;  // No oriented equation up to this date rewrites it anywhere.
  uint32_t full_date = 0;    // Nor does any other.
  // Of an atom, a date: no unit clause up to it matches the atom. Of any other term, the bank's
  // Bloom filter of the terms that have it as an argument. No atom is an argument.
  uint32_t unit_date_or_parents = 0;

  [[nodiscard]] bool is_variable() const { return head < 0; }
  [[nodiscard]] uint32_t variable() const { return ~static_cast<uint32_t>(head); }
  [[nodiscard]] bool is_ground() const { return variable_mask == 0; }
  [[nodiscard]] std::span<Term* const> arguments() const {
    return {reinterpret_cast<Term* const*>(this + 1), arity};
  }
  [[nodiscard]] Term* argument(size_t index) const { return arguments()[index]; }
};

// A search sets aside any clause with a larger term, so walking a term as a tree always ends
// soon.
inline constexpr uint32_t kHugeSize = 1U << 18;

// An atom with a sign, in one word. An equation's sides are in an arbitrary but fixed order, so
// s = t and t = s are one atom.
class Literal {
 public:
  Literal() = default;
  Literal(const Term* atom, bool positive)
      : bits_(reinterpret_cast<uintptr_t>(atom) | (positive ? kPositive : 0)) {}

  [[nodiscard]] Term* atom() const { return reinterpret_cast<Term*>(bits_ & ~kFlags); }
  [[nodiscard]] bool positive() const { return (bits_ & kPositive) != 0; }
  [[nodiscard]] bool is_equation() const { return atom()->is_equation; }
  [[nodiscard]] Literal negated() const { return {atom(), !positive()}; }

  // Selected, or maximal where nothing is selected.
  [[nodiscard]] bool eligible() const { return (bits_ & kEligible) != 0; }
  void set_eligible(bool value) { bits_ = (bits_ & ~kEligible) | (value ? kEligible : 0); }

  bool operator==(Literal other) const { return ((bits_ ^ other.bits_) & ~kEligible) == 0; }

 private:
  static constexpr uintptr_t kPositive = 1;
  static constexpr uintptr_t kEligible = 2;
  static constexpr uintptr_t kFlags = kPositive | kEligible;
  uintptr_t bits_ = 0;
};

}  // namespace hammer::terms
