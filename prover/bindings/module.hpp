#pragma once

#include <nanobind/nanobind.h>

namespace hammer {

namespace nb = nanobind;

void bind_base(nb::module_& module);
void bind_reading(nb::module_& module);
void bind_clausifying(nb::module_& module);
void bind_premises(nb::module_& module);
void bind_guidance(nb::module_& module);
void bind_watchlists(nb::module_& module);
void bind_search(nb::module_& module);

}  // namespace hammer
