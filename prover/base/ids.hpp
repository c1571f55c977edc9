// The ids of a problem's sorts, symbols, variables and nodes.
//
// Each converts to a number, so it can index a vector. Nothing converts to one implicitly, so
// passing a sort where a symbol belongs does not compile.
#pragma once

#include <concepts>
#include <cstdint>

namespace hammer {

// Stands for a missing index.
inline constexpr uint32_t kNone = UINT32_MAX;

enum SortId : uint32_t {};
enum SymbolId : uint32_t {};
enum VariableId : uint32_t {};
enum NodeId : uint32_t {};

template <class Id>
concept IdType = std::same_as<Id, SortId> || std::same_as<Id, SymbolId> ||
                 std::same_as<Id, VariableId> || std::same_as<Id, NodeId>;

template <IdType Id>
constexpr Id& operator++(Id& id) {
  return id = Id{id + 1};
}

template <IdType Id>
constexpr Id operator--(Id& id, int) {
  const Id before = id;
  id = Id{id - 1};
  return before;
}

}  // namespace hammer
