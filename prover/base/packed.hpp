// Arrays of plain values as bytes, which is how they cross to Python and lie in a bundle.
#pragma once

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hammer {

static_assert(std::endian::native == std::endian::little, "bundles are little-endian");

template <class Value>
std::vector<Value> unpack(std::string_view bytes, const std::string& what) {
  if (bytes.size() % sizeof(Value) != 0) throw std::invalid_argument(what + " are cut short");
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::ranges::copy(bytes, reinterpret_cast<char*>(values.data()));
  return values;
}

}  // namespace hammer
