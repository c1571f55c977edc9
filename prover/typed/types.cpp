#include "prover/typed/types.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace hammer::typed {

Types::Types() {
  for (const char* name : {"$i", "$o"}) {
    constructor_arities.push_back(0);
    make(TypeKind::constructor, constructor_names.intern(name), {});
  }
  tuple({});
}

TypeId Types::make(TypeKind kind, uint32_t head, std::span<const TypeId> children) {
  uint64_t hash = hash_append(head, static_cast<uint64_t>(kind));
  for (const TypeId child : children) hash = hash_append(hash, child);
  const auto fresh = static_cast<uint32_t>(types_.size());
  const uint32_t id = ids_.intern(hash_combine(hash, 0), fresh, [&](uint32_t old) {
    const Type& type = types_[old];
    return type.kind == kind && type.head == head &&
           std::ranges::equal(children, std::span(children_).subspan(type.first_child, type.arity));
  });
  if (id != fresh) return TypeId{id};
  Type type{kind,
            kind != TypeKind::variable,
            head,
            static_cast<uint32_t>(children_.size()),
            static_cast<uint32_t>(children.size()),
            1};
  for (const TypeId child : children) {
    type.ground = type.ground && types_[child].ground;
    type.size = std::min(type.size + types_[child].size, kLargestCountedSize);
    children_.push_back(child);
  }
  types_.push_back(type);
  return TypeId{id};
}

TypeId Types::function(TypeId domain, TypeId range) {
  return make(TypeKind::function, 0, std::array{domain, range});
}

TypeId Types::function(std::span<const TypeId> domains, TypeId range) {
  for (const TypeId domain : std::views::reverse(domains)) range = function(domain, range);
  return range;
}

std::vector<TypeId> Types::children(TypeId id) const {
  const auto own = std::span(children_).subspan(types_[id].first_child, types_[id].arity);
  return {own.begin(), own.end()};
}

std::vector<TypeId> Types::domains(TypeId id) const {
  std::vector<TypeId> found;
  for (; is_function(id); id = range(id)) found.push_back(domain(id));
  return found;
}

TypeId Types::result(TypeId id, size_t arguments) const {
  for (; arguments > 0; --arguments) id = range(id);
  return id;
}

TypeId Types::substitute(TypeId id, std::span<const TypeId> values) {
  const Type type = types_[id];
  if (type.ground || values.empty()) return id;
  if (type.kind == TypeKind::variable) return values[type.head];
  std::vector<TypeId> parts = children(id);
  for (TypeId& part : parts) part = substitute(part, values);
  return make(type.kind, type.head, parts);
}

bool Types::match(TypeId pattern, TypeId target, std::span<TypeId> values) const {
  const Type& type = types_[pattern];
  if (type.ground) return pattern == target;
  if (type.kind == TypeKind::variable) {
    if (values[type.head] == kNoType) values[type.head] = target;
    return values[type.head] == target;
  }
  const Type& other = types_[target];
  if (type.kind != other.kind || type.head != other.head || type.arity != other.arity) return false;
  for (uint32_t position = 0; position < type.arity; ++position) {
    if (!match(child(pattern, position), child(target, position), values)) return false;
  }
  return true;
}

std::string Types::text(TypeId id, std::span<const std::string> variables) const {
  const Type& type = types_[id];
  std::string result;
  switch (type.kind) {
    case TypeKind::variable:
      return type.head < variables.size() ? variables[type.head] : "A" + std::to_string(type.head);
    case TypeKind::constructor:
      result = constructor_names[type.head];
      for (const TypeId part : children(id)) result += " @ " + operand_text(part, variables);
      return result;
    case TypeKind::function:
      for (; is_function(id); id = range(id)) result += operand_text(domain(id), variables) + " > ";
      return result + operand_text(id, variables);
    case TypeKind::tuple:
      for (const TypeId part : children(id)) {
        result += (result.empty() ? "" : ",") + text(part, variables);
      }
      return "[" + result + "]";
  }
  return result;
}

std::string Types::operand_text(TypeId id, std::span<const std::string> variables) const {
  const std::string bare = text(id, variables);
  return types_[id].arity == 0 || is_tuple(id) ? bare : "(" + bare + ")";
}

}  // namespace hammer::typed
