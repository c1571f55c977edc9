// Objects that grow with the problem. Making or freeing one can take a second, and no other thread
// could answer at a deadline meanwhile if this one held Python's global lock.
#pragma once

#include <nanobind/stl/shared_ptr.h>

#include <memory>
#include <optional>

#include "prover/bindings/module.hpp"

namespace hammer::bindings {

// Call it with the lock held. `make` returns the object, and must not touch Python.
template <class Make>
auto without_gil(Make make) {
  using Value = decltype(make());
  const auto free = [](Value* value) {
    {
      std::optional<nb::gil_scoped_release> released;
      if (PyGILState_Check() != 0) released.emplace();
      value->~Value();
    }
    // Until the lock is back, nanobind still knows the dying object by this address.
    ::operator delete(value);
  };
  const nb::gil_scoped_release released;
  return std::shared_ptr<Value>(new Value(make()), free);
}

}  // namespace hammer::bindings
