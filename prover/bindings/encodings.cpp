// What is known and done about problems that encode typed higher-order logic.
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/without_gil.hpp"
#include "prover/clausify/guard_erasure.hpp"
#include "prover/formulas/soft_types.hpp"
#include "prover/formulas/symbol_roles.hpp"

namespace hammer::bindings {
namespace {

using NamedRoles = std::map<std::string, std::string_view>;

template <class NameOf>
NamedRoles named_roles(const cnf::SymbolRoles& found, NameOf name_of) {
  static constexpr std::string_view kNames[] = {"plain", "apply", "truth", "guard"};
  NamedRoles named;
  for (uint32_t symbol = 0; symbol < found.roles.size(); ++symbol) {
    if (found[symbol] == cnf::SymbolRole::plain) continue;
    named.emplace(name_of(symbol), kNames[static_cast<size_t>(found[symbol])]);
  }
  return named;
}

}  // namespace

void bind_encodings(nb::module_& module) {
  constexpr size_t kSampledNodes = 60'000;
  const nb::call_guard<nb::gil_scoped_release> released;
  module.def(
      "is_applicative",
      [](const formulas::Problem& problem) {
        return formulas::find_roles(problem, kSampledNodes).applicative;
      },
      released);
  module.def("has_soft_types", formulas::has_soft_types, released);
  module.def(
      "symbol_roles",
      [](const formulas::Problem& problem) {
        return named_roles(formulas::find_roles(problem),
                           [&](uint32_t id) { return problem.signature.name(SymbolId{id}); });
      },
      released);
  module.def(
      "symbol_roles",
      [](const cnf::ClauseSet& set) {
        return named_roles(cnf::find_roles(set), [&](uint32_t id) { return set.symbols[id].name; });
      },
      released);
  using clausify::GuardEraser;
  nb::class_<GuardEraser>(module, "GuardEraser")
      .def(nb::init<const cnf::ClauseSet&>(), nb::keep_alive<1, 2>(), released)
      .def("has_guards", &GuardEraser::has_guards)
      .def(
          "erased",
          [](const GuardEraser& self, const Options& options, const std::vector<uint32_t>& intact) {
            std::vector<uint32_t> origins;
            auto clauses = without_gil([&] {
              GuardEraser::Erased erased = self.erased(options, intact);
              origins = std::move(erased.origins);
              return std::move(erased.clauses);
            });
            return std::pair(std::move(clauses), std::move(origins));
          })
      .def(
          "with_typings",
          [](const GuardEraser& self, const std::vector<GuardEraser::Instance>& used,
             bool subtyping) {
            return without_gil([&] { return self.with_typings(used, subtyping); });
          },
          nb::arg("used"), nb::arg("subtyping"));
}

}  // namespace hammer::bindings
