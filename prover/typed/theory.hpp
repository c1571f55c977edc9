// The signature and the terms of a problem that goes beyond many-sorted first-order logic.
//
// Its formulas are well typed and closed. A formula's type variables are universal, and are not
// part of its term. `$let` is stored as a beta redex, and `!=`, `<=`, `<~>`, `~|`, `~&`,
// a short `$distinct` and sequents are written with the other connectives.
#pragma once

#include <string_view>
#include <vector>

#include "prover/typed/terms.hpp"

namespace hammer::typed {

struct Constant {
  TypeId type;
  uint32_t type_arity;  // The type variables in `type` are numbered below this.
};

// The two constants that every signature has: `@@+` and `@@-`, of type (A > $o) > A.
inline constexpr uint32_t kChoice = 0;
inline constexpr uint32_t kDescription = 1;

struct Signature {
  Signature() {
    const TypeId element = types.variable(0);
    const TypeId type = types.function(types.function(element, kBooleanType), element);
    add("@@+", {type, 1});
    add("@@-", {type, 1});
  }

  // Returns the number of the name's constant. An earlier one of that name stays as it is.
  uint32_t add(std::string_view name, Constant constant) {
    const uint32_t number = constant_names.intern(name);
    if (number == constants.size()) constants.push_back(constant);
    return number;
  }
  [[nodiscard]] bool is_distinct_object(uint32_t constant) const {
    return constant_names[constant].front() == '"';
  }

  Types types;
  NameTable constant_names;
  std::vector<Constant> constants;
};

struct Formula {
  TermId root = kNoTerm;
  uint32_t type_variables = 0;
};

struct Theory {
  TermId make(TermKind kind, TypeId type, std::span<const TermId> children, uint32_t head = 0,
              TypeId detail = kEmptyList) {
    return terms.make(signature.types, kind, type, children, head, detail);
  }
  TermId formula(TermKind kind, std::span<const TermId> children) {
    return make(kind, kBooleanType, children);
  }
  TermId formula(TermKind kind, std::initializer_list<TermId> children = {}) {
    return make(kind, kBooleanType, std::span(children));
  }
  TermId bound(uint32_t index, TypeId type) { return make(TermKind::bound, type, {}, index); }
  TermId constant(uint32_t number, std::span<const TypeId> arguments = {}) {
    const TypeId type = signature.types.substitute(signature.constants[number].type, arguments);
    return make(TermKind::constant, type, {}, number, signature.types.tuple(arguments));
  }
  TermId binder(TermKind kind, TypeId variable, TermId body) {
    const TypeId type =
        kind == TermKind::lambda ? signature.types.function(variable, type_of(body)) : kBooleanType;
    return make(kind, type, std::span(&body, 1), 0, variable);
  }
  // The parts are the function and its arguments.
  TermId application(std::span<const TermId> parts) {
    if (parts.size() == 1) return parts[0];
    const TypeId type = signature.types.result(type_of(parts[0]), parts.size() - 1);
    return make(TermKind::application, type, parts);
  }
  [[nodiscard]] TypeId type_of(TermId term) const { return terms[term].type; }

  Signature signature;
  Terms terms;
};

}  // namespace hammer::typed
