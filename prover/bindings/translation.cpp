// The translation of typed problems, and its justification for a proof.
#include "prover/translate/translation.hpp"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/without_gil.hpp"
#include "prover/translate/printing.hpp"

namespace hammer::bindings {
namespace {

using translate::Justification;
using translate::Translation;

constexpr const char* kRuleNames[] = {
    "input", "axiom", "distinct_objects", "negate_conjecture", "instantiate", "split", "skolemize"};

nb::object index_or_none(uint32_t index) { return index == kNone ? nb::none() : nb::cast(index); }

nb::tuple justify(Translation& translation, const std::vector<uint32_t>& formulas,
                  const Control& control) {
  Justification made;
  {
    const nb::gil_scoped_release released;
    made = translation.justify(formulas, control);
  }
  nb::list steps, restated;
  for (const translate::PrintedStep& step : made.steps) {
    steps.append(nb::make_tuple(kRuleNames[static_cast<size_t>(step.rule)], step.formula,
                                step.parents, step.types, step.terms, step.variables,
                                index_or_none(step.input), step.axiom));
  }
  for (const uint32_t step : made.restated) restated.append(index_or_none(step));
  return nb::make_tuple(made.declarations, steps, restated, made.sorts, made.symbols);
}

}  // namespace

void bind_translation(nb::module_& module) {
  const nb::exception<translate::TextTooLarge> too_large(module, "TextTooLarge");
  nb::class_<Translation>(module, "Translation")
      .def(nb::new_([](const formulas::Problem& problem, const std::vector<uint32_t>& selected,
                       const Options& options, size_t bytes, const Control& control) {
        if (!problem.theory) throw std::invalid_argument("the problem is first-order");
        return without_gil([&] { return Translation(problem, selected, options, bytes, control); });
      }))
      .def_prop_ro("first_order", &Translation::first_order)
      .def_prop_ro("complete", &Translation::complete)
      .def("justify", justify);
}

}  // namespace hammer::bindings
