#pragma once

#include <nanobind/nanobind.h>

#include <string_view>

#include "prover/cnf/clause_set.hpp"

namespace hammer::bindings {

namespace nb = nanobind;

inline std::string_view view(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

void bind_base(nb::module_& module);
void bind_reading(nb::module_& module);
void bind_clausifying(nb::module_& module);
void bind_translation(nb::module_& module);
void bind_premises(nb::module_& module);
void bind_guidance(nb::module_& module);
void bind_watchlists(nb::module_& module);
void bind_rules(nb::module_& module);
void bind_search(nb::module_& module);
void bind_finite(nb::module_& module);
void bind_encodings(nb::module_& module);

nb::tuple symbol_row(const cnf::ClauseSymbol& symbol);

}  // namespace hammer::bindings
