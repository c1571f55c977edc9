// The terms of a typed lambda calculus, into which TF1, TXF and THF are all read. A formula is a
// term of type $o. Bound variables are de Bruijn indexes, and equal terms have one id.
//
// This table stores terms as it is given them. translate/calculus.hpp keeps them in normal form.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prover/typed/types.hpp"

namespace hammer::typed {

enum TermId : uint32_t {};
inline constexpr TermId kNoTerm{UINT32_MAX};

enum class TermKind : uint8_t {
  bound,        // head: its de Bruijn index.
  free,         // head: its number. Only the translation makes these.
  constant,     // head: its number in the signature. detail: the list of its type arguments.
  application,  // Children: the function, then one or more arguments.
  lambda,       // detail: the variable's type, as for the two quantifiers. Child: the body.
  forall,
  exists,
  truth,
  falsity,
  negation,
  conjunction,  // Two or more children, as for a disjunction.
  disjunction,
  implication,
  equality,     // Between formulas it is their equivalence.
  conditional,  // Children: the condition and the two branches.
  tuple,
  projection,  // head: the component's position. Child: the tuple.
  distinct,    // A long `$distinct`. Children: its arguments.
};

// A `$distinct` of up to this many terms becomes a disequation for each pair. The checker has the
// same number, in hammer/checker/typed/terms.py.
inline constexpr size_t kLongestPairedList = 50;

constexpr bool is_binder(TermKind kind) {
  return kind == TermKind::lambda || kind == TermKind::forall || kind == TermKind::exists;
}

struct Term {
  TermKind kind;
  bool ground;    // Whether it has no type variable.
  bool has_free;  // Whether it has a free variable.
  TypeId type;
  uint32_t head;
  TypeId detail;
  uint32_t first_child;
  uint32_t arity;
  uint32_t size;   // As a tree, up to kLargestCountedSize.
  uint32_t depth;  // Of a leaf, 0.
  uint32_t loose;  // One more than the greatest index that no binder within the term binds.
  // Bit i is set if the index i may be loose. It is exact unless the highest bit is set.
  uint64_t loose_bits;

  // Whether an index below `count` may be loose.
  [[nodiscard]] bool may_use_innermost(uint32_t count) const {
    return (count >= 63 ? loose_bits : loose_bits & ((uint64_t{1} << count) - 1)) != 0;
  }
};

class Terms {
 public:
  // The type must be the one that the kind and the children give.
  TermId make(const Types& types, TermKind kind, TypeId type, std::span<const TermId> children,
              uint32_t head = 0, TypeId detail = kEmptyList);

  // By value, as making a term moves the others.
  [[nodiscard]] Term operator[](TermId id) const { return terms_[id]; }
  [[nodiscard]] TermId child(TermId id, uint32_t position = 0) const {
    return children_[terms_[id].first_child + position];
  }
  [[nodiscard]] std::vector<TermId> children(TermId id) const {
    const auto own = std::span(children_).subspan(terms_[id].first_child, terms_[id].arity);
    return {own.begin(), own.end()};
  }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(terms_.size()); }

 private:
  std::vector<Term> terms_;
  std::vector<TermId> children_;
  IdTable ids_;
};

}  // namespace hammer::typed
