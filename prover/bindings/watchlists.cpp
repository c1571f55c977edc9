// Hints and watchlists as Python sees them.
#include "prover/watchlists/watchlists.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <numeric>

#include "prover/bindings/module.hpp"
#include "prover/watchlists/goal.hpp"
#include "prover/watchlists/hint_file.hpp"
#include "prover/watchlists/sources.hpp"

namespace hammer::bindings {
namespace {

using watchlists::HintList;
using watchlists::Hints;
using watchlists::IndexedWatchlists;

template <class Enum>
Enum named(std::initializer_list<std::string_view> names, const std::string& name) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) throw std::invalid_argument("unknown choice " + name);
  return static_cast<Enum>(found - names.begin());
}

Hints join(const std::vector<const Hints*>& parts) {
  Hints joined;
  for (const Hints* part : parts) {
    std::vector<uint32_t> lists(part->lists().size());
    std::iota(lists.begin(), lists.end(), 0);
    joined.copy_lists(*part, lists);
  }
  return joined;
}

template <class Field>
nb::list per_list(const Hints& hints, Field field) {
  nb::list values;
  for (const HintList& list : hints.lists()) values.append(field(list));
  return values;
}

void make_watchlists(IndexedWatchlists* memory, const Hints& hints,
                     const std::vector<uint32_t>& chosen, const Control& control,
                     const std::string& mode, const std::string& matching, bool any_skolem,
                     float inheritance) {
  std::vector<uint32_t> sorted = chosen;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end() ||
      (!sorted.empty() && sorted.back() >= hints.lists().size())) {
    throw std::invalid_argument("a chosen list is repeated or does not exist");
  }
  const watchlists::WatchSettings settings{
      .mode = named<watchlists::Mode>({"static", "dynamic", "observe"}, mode),
      .matching = named<watchlists::Matching>({"exact", "approximate", "scan"}, matching),
      .any_skolem = any_skolem,
      .inheritance = inheritance};
  const nb::gil_scoped_release released;
  new (memory) IndexedWatchlists(hints, chosen, settings, control);
}

}  // namespace

void bind_watchlists(nb::module_& module) {
  nb::class_<Hints>(module, "Hints")
      .def("__init__",
           [](Hints* memory, const nb::bytes& data) {
             const std::string_view bytes = view(data);
             const nb::gil_scoped_release released;
             new (memory) Hints(watchlists::read_hints(bytes));
           })
      .def_static("from_examples", watchlists::hints_of_proof)
      .def_static("from_problem",
                  [](std::string name, const formulas::Problem& file) {
                    auto [hints, unusable, refutation] = [&] {
                      const nb::gil_scoped_release released;
                      return watchlists::hints_of_file(std::move(name), file);
                    }();
                    return nb::make_tuple(std::move(hints), unusable, refutation);
                  })
      .def_static("join", join, nb::call_guard<nb::gil_scoped_release>())
      .def("to_bytes",
           [](const Hints& self) {
             const std::string bytes = watchlists::write_hints(self);
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("names",
           [](const Hints& self) {
             return per_list(self, [](const HintList& list) {
               return nb::str(list.name.data(), list.name.size());
             });
           })
      .def("sizes",
           [](const Hints& self) {
             return per_list(self, [](const HintList& list) { return list.clauses.size(); });
           })
      .def("goals",
           [](const Hints& self) {
             return per_list(self, [](const HintList& list) { return list.goal; });
           })
      .def_prop_ro("distinct_clauses", &Hints::clause_count);
  module.def("goal_features", watchlists::goal_features, nb::call_guard<nb::gil_scoped_release>());

  const nb::class_<guidance::Watchlists> interface(module, "WatchlistsInterface");
  nb::class_<IndexedWatchlists, guidance::Watchlists>(module, "Watchlists")
      .def("__init__", make_watchlists, nb::arg("hints"), nb::arg("chosen"), nb::arg("control"),
           nb::arg("mode") = "dynamic", nb::arg("matching") = "exact",
           nb::arg("any_skolem") = false, nb::arg("inheritance") = 0.0F);
}

}  // namespace hammer::bindings
