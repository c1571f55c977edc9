// The model finder's grounding. Python chooses the sizes, and runs the SAT solver.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <utility>

#include "prover/bindings/module.hpp"
#include "prover/finite/grounding.hpp"

namespace hammer::bindings {
namespace {

using finite::Grounding;
using finite::SortedClauses;

// One clause at a time, since a list of them all would keep Python's garbage collector busy.
size_t hand_over(Grounding& grounding, const nb::callable& add_clause) {
  const std::vector<finite::SatLiteral> output = std::exchange(grounding.flattening().output, {});
  size_t count = 0;
  for (auto start = output.begin(); start != output.end(); ++count) {
    const auto end = std::find(start, output.end(), 0);
    const auto clause = nb::steal(PyTuple_New(end - start));
    if (!clause) throw nb::python_error();
    for (Py_ssize_t position = 0; start != end; ++position) {
      PyTuple_SET_ITEM(clause.ptr(), position, nb::int_(*start++).release().ptr());
    }
    add_clause(clause);
    ++start;
  }
  return count;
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
             rows.reserve(self.sorts.size());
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
      .def("hand_over", hand_over)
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
