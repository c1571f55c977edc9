// The types of rank-1 polymorphic higher-order logic. Equal types have one id.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "prover/base/intern.hpp"

namespace hammer::typed {

enum TypeId : uint32_t {};

inline constexpr TypeId kIndividualType{0};  // $i
inline constexpr TypeId kBooleanType{1};     // $o
inline constexpr TypeId kEmptyList{2};       // The type arguments of a monomorphic constant.
inline constexpr TypeId kNoType{UINT32_MAX};

enum class TypeKind : uint8_t {
  variable,     // head: its position among the type variables of its formula or declaration.
  constructor,  // head: the constructor's number.
  function,     // Children: the domain and the range.
  tuple,        // It also serves as a list of types.
};

struct Type {
  TypeKind kind;
  bool ground;
  uint32_t head;
  uint32_t first_child;
  uint32_t arity;
  uint32_t size;  // As a tree, up to kLargestCountedSize.
};

inline constexpr uint32_t kLargestCountedSize = uint32_t{1} << 30;

class Types {
 public:
  Types();

  TypeId make(TypeKind kind, uint32_t head, std::span<const TypeId> children);
  TypeId variable(uint32_t position) { return make(TypeKind::variable, position, {}); }
  TypeId tuple(std::span<const TypeId> parts) { return make(TypeKind::tuple, 0, parts); }
  TypeId function(TypeId domain, TypeId range);
  TypeId function(std::span<const TypeId> domains, TypeId range);

  // By value, as making a type moves the others.
  [[nodiscard]] Type operator[](TypeId id) const { return types_[id]; }
  [[nodiscard]] TypeId child(TypeId id, uint32_t position) const {
    return children_[types_[id].first_child + position];
  }
  [[nodiscard]] std::vector<TypeId> children(TypeId id) const;
  [[nodiscard]] bool is_function(TypeId id) const { return types_[id].kind == TypeKind::function; }
  [[nodiscard]] bool is_tuple(TypeId id) const { return types_[id].kind == TypeKind::tuple; }
  [[nodiscard]] TypeId domain(TypeId function) const { return child(function, 0); }
  [[nodiscard]] TypeId range(TypeId function) const { return child(function, 1); }
  // The types of all the arguments that a term of this type takes.
  [[nodiscard]] std::vector<TypeId> domains(TypeId id) const;
  // The type that is left after this many arguments.
  [[nodiscard]] TypeId result(TypeId id, size_t arguments) const;

  TypeId substitute(TypeId id, std::span<const TypeId> values);
  // Extends the values, of which kNoType marks the unset. On failure some may have been set.
  bool match(TypeId pattern, TypeId target, std::span<TypeId> values) const;

  // In THF. A type variable without a name in the list is printed as `A` and its position.
  [[nodiscard]] std::string text(TypeId id, std::span<const std::string> variables = {}) const;
  // The same, in brackets unless it is one word.
  [[nodiscard]] std::string operand_text(TypeId id,
                                         std::span<const std::string> variables = {}) const;

  NameTable constructor_names;
  std::vector<uint32_t> constructor_arities;

 private:
  std::vector<Type> types_;
  std::vector<TypeId> children_;
  IdTable ids_;
};

}  // namespace hammer::typed
