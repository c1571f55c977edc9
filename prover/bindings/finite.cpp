// The model finder's grounding. Python chooses the sizes, and runs the SAT solver.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/module.hpp"
#include "prover/finite/grounding.hpp"

namespace hammer::bindings {
namespace {

using finite::Grounding;
using finite::SortedClauses;

nb::list take_sat_clauses(Grounding& grounding) {
  std::vector<finite::SatLiteral>& output = grounding.flattening().output;
  nb::list clauses, clause;
  for (const finite::SatLiteral literal : output) {
    if (literal != 0) {
      clause.append(nb::int_(literal));
    } else {
      clauses.append(std::exchange(clause, nb::list()));
    }
  }
  output.clear();
  return clauses;
}

}  // namespace

void bind_finite(nb::module_& module) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  nb::class_<SortedClauses>(module, "SortedClauses")
      .def(nb::init<const cnf::ClauseSet&, const std::vector<uint32_t>&, const Control&>(),
           Released())
      .def("sorts",
           [](const SortedClauses& self) {
             std::vector<std::pair<uint32_t, bool>> rows;
             for (const auto [declared, monotonic] : self.sorts) {
               rows.emplace_back(declared, monotonic);
             }
             return rows;
           })
      .def("argument_sorts", [](const SortedClauses& self, size_t symbol) {
        return self.symbols.at(symbol).argument_sorts;
      });
  nb::class_<Grounding>(module, "Grounding")
      .def(nb::init<const SortedClauses&, std::vector<uint32_t>, const std::vector<uint32_t>&,
                    const Control&>(),
           nb::keep_alive<1, 2>(), nb::keep_alive<1, 5>())
      .def_static("assumption", &finite::Flattening::assumption)
      .def("ground", &Grounding::ground, Released())
      .def(
          "propose",
          [](Grounding& self, const std::vector<finite::SatLiteral>& model) {
            self.propose(model);
          },
          Released())
      .def("refine", &Grounding::refine, Released())
      .def("take_clauses", take_sat_clauses)
      .def("ranges", &Grounding::ranges)
      .def("value",
           [](const Grounding& self, uint32_t symbol, const finite::Elements& arguments) {
             return self.candidate().get(symbol, arguments);
           })
      .def_prop_ro("work", &Grounding::work)
      .def_prop_ro("clause_count", [](Grounding& self) { return self.flattening().clause_count; })
      .def_prop_ro("variable_count",
                   [](Grounding& self) { return self.flattening().variable_count; });
}

}  // namespace hammer::bindings
