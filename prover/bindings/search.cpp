// The search, and what is read from a finished one.
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/without_gil.hpp"
#include "prover/elaborate/elaborate.hpp"
#include "prover/elaborate/examples.hpp"

namespace hammer::bindings {
namespace {

class PythonSolver : public splitting::SatSolver {
 public:
  explicit PythonSolver(nb::object solver) : solver_(std::move(solver)) {}

  std::optional<std::vector<int32_t>> solve(
      std::span<const splitting::PropositionalClause> added) override {
    const nb::gil_scoped_acquire gil;
    try {
      return nb::cast<std::optional<std::vector<int32_t>>>(
          solver_.attr("solve")(std::vector(added.begin(), added.end())));
    } catch (const nb::python_error& error) {
      if (error.matches(nb::module_::import_("hammer._prover").attr("Interrupted"))) {
        throw Interrupted();
      }
      throw;
    }
  }

 private:
  nb::object solver_;
};

saturation::Guidance guidance_of(std::string_view guidance, const guidance::Model* model,
                                 const guidance::Watchlists* watchlists) {
  if (guidance == "none") return {GuidanceMode::none, nullptr, watchlists};
  if (model == nullptr || (guidance != "solo" && guidance != "coop")) {
    throw std::invalid_argument("guidance must be none, or solo or coop with a model");
  }
  return {guidance == "solo" ? GuidanceMode::solo : GuidanceMode::coop, model, watchlists};
}

struct Search {
  Search(const cnf::ClauseSet& clauses, const Options& options, nb::object sat_solver,
         std::string_view guidance, const guidance::Model* model,
         const guidance::Watchlists* watchlists)
      : solver(std::move(sat_solver)), owner(without_gil([&] {
          return saturation::Saturation(clauses, options, solver,
                                        guidance_of(guidance, model, watchlists));
        })) {}

  PythonSolver solver;
  std::shared_ptr<saturation::Saturation> owner;
  saturation::Saturation& saturation = *owner;
};

std::string_view run(Search& search, Control& control, uint64_t work, uint64_t given,
                     size_t memory) {
  static constexpr std::array kOutcomes = {"refuted",     "saturated", "gave_up",   "work_limit",
                                           "given_limit", "stopped",   "memory_out"};
  return kOutcomes.at(static_cast<size_t>(search.saturation.run(control, {work, given, memory})));
}

std::map<std::string_view, uint64_t> statistics(Search& search) {
  saturation::Saturation& saturation = search.saturation;
  const saturation::Statistics& counts = saturation.statistics();
  const splitting::Assignment& assignment = saturation.splitter().assignment();
  return {{"generated", counts.generated},
          {"kept", counts.kept},
          {"processed", counts.processed},
          {"given", counts.given},
          {"collections", counts.collections},
          {"split_clauses", assignment.clauses().size()},
          {"solver_calls", assignment.solver_calls()},
          {"work", saturation.space().work.spent() / 1000},
          {"memory", saturation.memory()}};
}

std::vector<splitting::PropositionalClause> propositional_clauses(const Search& search) {
  if (search.saturation.empty_clause() != nullptr) return {};
  return search.saturation.splitter().assignment().clauses();
}

std::vector<std::pair<uint32_t, uint32_t>> watch_progress(const Search& search) {
  const guidance::Watcher* watcher = search.saturation.view().watcher;
  if (watcher == nullptr) return {};
  return watcher->progress();
}

nb::tuple link_tuple(const elaborate::Derivation::Link& link) {
  using Kind = elaborate::Derivation::Link::Kind;
  const nb::tuple path(nb::cast(link.path));
  switch (link.kind) {
    case Kind::instantiate:
      return nb::make_tuple("instantiate", link.parent, link.substitution);
    case Kind::resolve:
      return nb::make_tuple("resolve", link.parent, link.substitution, link.pivot);
    case Kind::rewrite:
      return nb::make_tuple("rewrite", link.parent, link.substitution, link.pivot,
                            link.right_to_left, link.literal, path);
    case Kind::rewrite_next:
      return nb::make_tuple("rewrite_next", link.parent, link.pivot, link.right_to_left,
                            link.literal, link.up, path);
    case Kind::rewrite_assuming:
      return nb::make_tuple("rewrite_assuming", link.term, link.literal, path);
    default:
      return nb::make_tuple("reflexivity");
  }
}

// A long conversion must hold up no other thread, and must stop when it is told to.
class Pause {
 public:
  explicit Pause(const Control& control) : control_(control) {}

  void step() {
    if (++steps_ % 16384 != 0) return;
    const nb::gil_scoped_release released;
    control_.poll();
  }

 private:
  const Control& control_;
  size_t steps_ = 0;
};

nb::object step_detail(const elaborate::Derivation::Row& step, Pause& pause) {
  if (!step.parts.empty()) return nb::make_tuple(step.source, step.parts);
  if (step.links.empty()) return nb::int_(step.source);
  nb::list links;
  for (const elaborate::Derivation::Link& link : step.links) {
    pause.step();
    links.append(link_tuple(link));
  }
  return links;
}

// Converted once, as Python reads each field many times.
struct PythonDerivation {
  nb::list terms;
  nb::object components;
  nb::list steps;
  nb::object roots;
  nb::dict added_symbols;
};

PythonDerivation derivation(Search& search, const std::vector<size_t>& core,
                            const Control& control) {
  elaborate::Derivation native;
  {
    const nb::gil_scoped_release released;
    native = elaborate::elaborate(search.saturation, core, control);
  }
  PythonDerivation result{{}, nb::cast(native.components), {}, nb::cast(native.roots), {}};
  for (const auto& [head, symbol] : native.added_symbols) {
    result.added_symbols[nb::int_(head)] = symbol_row(symbol);
  }
  Pause pause(control);
  for (const auto& [sort, head, arguments] : native.terms) {
    pause.step();
    result.terms.append(nb::make_tuple(sort, head, nb::tuple(nb::cast(arguments))));
  }
  for (const elaborate::Derivation::Row& step : native.steps) {
    control.poll();
    pause.step();
    result.steps.append(nb::make_tuple(step.rule, step.literals, step_detail(step, pause)));
  }
  return result;
}

}  // namespace

void bind_search(nb::module_& module) {
  const nb::class_<guidance::TrainingExamples> examples(module, "TrainingExamples");
  nb::class_<PythonDerivation>(module, "Derivation")
      .def_ro("terms", &PythonDerivation::terms)
      .def_ro("added_symbols", &PythonDerivation::added_symbols)
      .def_ro("components", &PythonDerivation::components)
      .def_ro("steps", &PythonDerivation::steps)
      .def_ro("roots", &PythonDerivation::roots);
  nb::class_<Search>(module, "Search")
      .def(nb::init<const cnf::ClauseSet&, const Options&, nb::object, std::string_view,
                    const guidance::Model*, const guidance::Watchlists*>(),
           nb::arg("clauses"), nb::arg("options"), nb::arg("sat_solver"),
           nb::arg("guidance") = "none", nb::arg("model").none() = nb::none(),
           nb::arg("watchlists").none() = nb::none(), nb::keep_alive<1, 2>(),
           nb::keep_alive<1, 6>(), nb::keep_alive<1, 7>())
      .def("run", run, nb::arg("control"), nb::arg("work_limit") = 0, nb::arg("given_limit") = 0,
           nb::arg("memory_limit") = 0, nb::call_guard<nb::gil_scoped_release>())
      .def("statistics", statistics)
      .def("propositional_clauses", propositional_clauses)
      .def("derivation", derivation, nb::arg("core"), nb::arg("control"))
      .def(
          "training_examples",
          [](const Search& search, const std::vector<size_t>& core, size_t passive) {
            return elaborate::training_examples(search.saturation, core, passive);
          },
          nb::arg("core"), nb::arg("unpicked"), nb::keep_alive<0, 1>())
      .def("watch_progress", watch_progress);
}

}  // namespace hammer::bindings
