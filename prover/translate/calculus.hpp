// The terms of one translation, kept in beta-eta normal form.
//
// The constructors also fold truth values and double negations, and push conditionals and equations
// into tuples. The checker's normal form (hammer/checker/typed/terms.py) does all that is done
// here, and more. Add no rule here that it lacks, or it will refuse the proofs that depend on the
// rule.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "prover/base/control.hpp"
#include "prover/typed/theory.hpp"

namespace hammer::translate {

using typed::kBooleanType;
using typed::kNoTerm;
using typed::kNoType;
using typed::Term;
using typed::TermId;
using typed::TermKind;
using typed::TypeId;

using TermMap = std::unordered_map<TermId, TermId>;

// An application's function and arguments. Any other term is a head without arguments.
struct Spine {
  TermId head;
  std::vector<TermId> arguments;
};

// Its methods throw Interrupted, and std::bad_alloc once the terms outgrow the budget.
class Calculus {
 public:
  Calculus(const typed::Signature& signature, size_t most_terms)
      : theory_{signature, {}}, most_terms_(most_terms) {}

  // The work can be interrupted only while a control is watched.
  void watch(const Control* control) { control_ = control; }
  void step(size_t work = 1);
  // Allows as many further terms and steps as at the start.
  void renew_budget() {
    steps_ = next_poll_ = 0;
    earlier_terms_ = theory_.terms.size();
  }

  [[nodiscard]] typed::Signature& signature() { return theory_.signature; }
  [[nodiscard]] typed::Types& types() { return theory_.signature.types; }
  [[nodiscard]] Term operator[](TermId id) const { return theory_.terms[id]; }
  [[nodiscard]] TypeId type_of(TermId id) const { return theory_.type_of(id); }
  [[nodiscard]] TermKind kind_of(TermId id) const { return theory_.terms[id].kind; }
  [[nodiscard]] TermId child(TermId id, uint32_t position = 0) const {
    return theory_.terms.child(id, position);
  }
  [[nodiscard]] std::vector<TermId> children(TermId id) const { return theory_.terms.children(id); }
  [[nodiscard]] Spine spine(TermId id) const;
  [[nodiscard]] bool is_function(TermId id) const {
    return theory_.signature.types.is_function(type_of(id));
  }

  TermId truth_value(bool value) {
    return theory_.formula(value ? TermKind::truth : TermKind::falsity);
  }
  TermId bound(uint32_t index, TypeId type) { return theory_.bound(index, type); }
  TermId constant(uint32_t number, std::span<const TypeId> arguments = {}) {
    return theory_.constant(number, arguments);
  }
  // A free variable that no term has yet. Later ones have greater ids.
  TermId fresh_variable(TypeId type) {
    return theory_.make(TermKind::free, type, {}, variables_++);
  }
  std::vector<TermId> fresh_variables(std::span<const TypeId> types);
  // The name, with underscores added until no constant or type constructor has it.
  [[nodiscard]] std::string fresh_name(std::string name) const;

  TermId apply(TermId function, std::span<const TermId> arguments);
  TermId apply(TermId function, TermId argument) {
    return apply(function, std::span(&argument, 1));
  }
  TermId binder(TermKind kind, TypeId variable, TermId body);
  TermId negation(TermId formula);
  TermId join(TermKind kind, std::span<const TermId> parts);
  TermId join(TermKind kind, std::initializer_list<TermId> parts) {
    return join(kind, std::span(parts));
  }
  TermId implication(TermId premise, TermId conclusion);
  TermId equality(TermId left, TermId right);
  // The equation as it stands, even between truth values or tuples.
  TermId plain_equality(TermId left, TermId right) {
    return theory_.formula(TermKind::equality, {left, right});
  }
  // `![Xs]: left(Xs) = right(Xs)`, over all the arguments that the sides take.
  TermId pointwise_equality(TermId left, TermId right);
  // Only for more than `kLongestPairedList` terms.
  TermId distinct(std::span<const TermId> terms) {
    return make(TermKind::distinct, kBooleanType, terms);
  }
  TermId conditional(TermId condition, TermId first, TermId second);
  TermId tuple(std::span<const TermId> parts);
  TermId projection(uint32_t position, TermId tuple);
  // A term of the same kind with other children.
  TermId rebuild(TermId id, std::span<const TermId> parts) {
    return combine((*this)[id], (*this)[id].detail, parts);
  }

  // Takes a term of the problem, or of this calculus, with these types for its type variables.
  TermId import(const typed::Terms& source, TermId id, std::span<const TypeId> types = {});
  TermId instantiate_types(TermId id, std::span<const TypeId> types) {
    return import(theory_.terms, id, types);
  }

  // Adds to every loose index. A negative amount must not make one negative.
  TermId shift(TermId id, int amount);
  // Puts the values for the innermost loose indexes, the last one for index 0.
  TermId substitute(TermId body, std::span<const TermId> values);
  // Replaces each loose index, which the function gets as it counts from outside the term.
  TermId map_loose(TermId id, const std::function<TermId(uint32_t index, TypeId type)>& value);
  // Replaces free variables, or constants, by terms without loose indexes.
  TermId replace(TermId id, const TermMap& values);
  // Binds free variables or constants, the first one outermost. The body has no loose index.
  TermId abstract(TermKind kind, std::span<const TermId> variables, TermId body);

  // Visits each different subterm once, parents first. The visitor says whether to go below it.
  void walk(TermId root, const std::function<bool(TermId)>& visit);
  void walk(TermId root, std::unordered_set<TermId>& seen,
            const std::function<bool(TermId)>& visit);
  // Both are in the order of first occurrence.
  std::vector<TermId> constants_of(TermId root);
  std::vector<TermId> free_variables(std::span<const TermId> roots);

 private:
  TermId make(TermKind kind, TypeId type, std::span<const TermId> parts, uint32_t head = 0,
              TypeId detail = typed::kEmptyList);
  TermId combine(const Term& shape, TypeId detail, std::span<const TermId> parts);
  template <class Change>
  TermId transform(TermId id, uint32_t depth, Change& change,
                   std::unordered_map<uint64_t, TermId>& memo);
  template <class Change>
  TermId transform(TermId id, Change change);
  TermId import(const typed::Terms& source, TermId id, std::span<const TypeId> types,
                TermMap& memo);

  typed::Theory theory_;
  size_t most_terms_;
  size_t earlier_terms_ = 0;
  const Control* control_ = nullptr;
  size_t steps_ = 0;
  size_t next_poll_ = 0;
  uint32_t variables_ = 0;
};

enum class SharingScope : uint8_t { everywhere, closed_terms, outside_binders };

// The large subterms that occur more than once under a large root, children first.
std::vector<TermId> shared_subterms(Calculus& calculus, TermId root, SharingScope scope);

}  // namespace hammer::translate
