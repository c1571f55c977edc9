// Profiles of problems, the memory of proofs, and the trees that rank premises with them.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/without_gil.hpp"
#include "prover/premises/ranking.hpp"

namespace hammer::bindings {
namespace {

using premises::Memory;
using premises::Profile;
using premises::Ranking;
using premises::RankingStage;
using Stages = std::vector<const RankingStage*>;

nb::tuple premise_rows(const Memory& memory, const Stages& stages, const Profile& profile,
                       const Control& control) {
  std::vector<uint32_t> rows;
  std::vector<float> places;
  std::vector<uint16_t> cells;
  {
    const nb::gil_scoped_release released;
    const Ranking ranking(memory, stages, profile, control);
    const Ranking::Input input = ranking.next_input();
    rows.assign(input.rows.begin(), input.rows.end());
    cells.reserve(rows.size() * input.columns.size());
    for (const uint32_t row : rows) {
      places.push_back(input.places[row]);
      for (const auto& column : input.columns) cells.push_back(premises::quantised(column[row]));
    }
  }
  return nb::make_tuple(rows, places, nb::bytes(cells.data(), cells.size() * sizeof(uint16_t)));
}

std::pair<std::vector<uint32_t>, std::vector<float>> rank_premises(const Memory& memory,
                                                                   const Stages& stages,
                                                                   const Profile& profile,
                                                                   const Control& control) {
  const Ranking ranking(memory, stages, profile, control);
  std::vector<uint32_t> formulas;
  std::vector<float> margins;
  for (const uint32_t row : ranking.order()) {
    formulas.push_back(profile.formulas[row]);
    margins.push_back(ranking.margins().at(row));
  }
  return {std::move(formulas), std::move(margins)};
}

}  // namespace

void bind_premises(nb::module_& module) {
  nb::class_<Profile>(module, "PremiseProfile")
      .def(nb::new_([](const formulas::Problem& problem, const Control& control, bool structure) {
             return without_gil([&] { return Profile(problem, control, structure); });
           }),
           nb::arg("problem"), nb::arg("control"), nb::arg("structure") = false)
      .def("__len__", &Profile::size)
      .def_ro("goal_key", &Profile::goal_key)
      .def_ro("goal_features", &Profile::goal_features)
      .def_ro("formulas", &Profile::formulas)
      .def_ro("keys", &Profile::keys);
  nb::class_<Memory>(module, "ProofMemory")
      .def("__init__", [](Memory* self, const nb::bytes& data, bool earlier_only) {
        new (self) Memory(view(data), earlier_only);
      });
  nb::class_<RankingStage>(module, "PremiseTrees")
      .def("__init__", [](RankingStage* self, const nb::bytes& columns, const nb::bytes& forest) {
        new (self) RankingStage(view(columns), view(forest));
      });
  module.def("premise_rows", premise_rows);
  module.def("rank_premises", rank_premises, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace hammer::bindings
