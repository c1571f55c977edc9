// Control, and the tables of options as Python sees them.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <sstream>

#include "prover/base/control.hpp"
#include "prover/base/options.hpp"
#include "prover/bindings/module.hpp"
#include "prover/passive/weight_table.hpp"

namespace hammer::bindings {
namespace {

using QueueRow = std::tuple<int, std::string, std::string, std::vector<double>>;

template <class Value>
std::vector<Value> split(std::string_view list) {
  std::string text(list);
  std::ranges::replace(text, ',', ' ');
  std::istringstream stream(text);
  std::vector<Value> values;
  for (Value value; stream >> value;) values.push_back(value);
  return values;
}

template <class Enum>
Enum choose(std::string_view choices, const std::string& value) {
  const auto names = split<std::string>(choices);
  const auto found = std::ranges::find(names, value);
  if (found == names.end()) throw std::invalid_argument("unknown choice " + value);
  return static_cast<Enum>(found - names.begin());
}

nb::list option_table() {
  nb::list rows;
#define FLAG_ROW(name, initial, help) \
  rows.append(nb::make_tuple(#name, initial, nb::none(), std::vector{false, true}, help));
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define NUMBER_ROW(type, name, initial, least, greatest, samples, help)                         \
  rows.append(nb::make_tuple(#name, type{initial}, nb::make_tuple(type{least}, type{greatest}), \
                             split<type>(samples), help));
// NOLINTEND(bugprone-macro-parentheses)
#define CHOICE_ROW(Enum, name, initial, help, ...) \
  rows.append(nb::make_tuple(#name, #initial, nb::none(), split<std::string>(#__VA_ARGS__), help));
  HAMMER_OPTIONS(FLAG_ROW, NUMBER_ROW, CHOICE_ROW)
  return rows;
}

nb::list priority_table() {
  nb::list rows;
#define PRIORITY_ROW(name, help) rows.append(nb::make_tuple(#name, help));
  HAMMER_PRIORITIES(PRIORITY_ROW)
  return rows;
}

nb::list weight_rows() {
  nb::list rows;
  for (const passive::WeightRow& row : passive::weight_table()) {
    nb::list parameters;
    for (const passive::WeightParameter& parameter : row.parameters) {
      parameters.append(
          nb::make_tuple(parameter.name, parameter.initial, split<double>(parameter.samples)));
    }
    rows.append(nb::make_tuple(row.name, row.help, parameters));
  }
  return rows;
}

QueueSpec read_queue(const QueueRow& queue) {
#define PRIORITY_WORD(name, help) #name " "
  const auto& [picks, priority, weight, parameters] = queue;
  const auto row = std::ranges::find(passive::weight_table(), weight, &passive::WeightRow::name);
  if (picks < 1 || row == passive::weight_table().end() ||
      row->parameters.size() != parameters.size()) {
    throw std::invalid_argument("bad queue " + weight);
  }
  return {picks, choose<Priority>(HAMMER_PRIORITIES(PRIORITY_WORD), priority), weight, parameters};
}

void read_options(Options* memory, const nb::dict& values, const std::vector<QueueRow>& queues) {
  Options options;
#define READ_NUMBER(type, name, ...) \
  if (values.contains(#name)) options.name = nb::cast<type>(values[#name]);
#define READ_FLAG(name, ...) READ_NUMBER(bool, name, )
#define READ_CHOICE(Enum, name, initial, help, ...) \
  if (values.contains(#name))                       \
    options.name = choose<Enum>(#__VA_ARGS__, nb::cast<std::string>(values[#name]));
  HAMMER_OPTIONS(READ_FLAG, READ_NUMBER, READ_CHOICE)
  for (const QueueRow& queue : queues) options.queues.push_back(read_queue(queue));
  new (memory) Options(std::move(options));
}

}  // namespace

void bind_base(nb::module_& module) {
  const nb::exception<Interrupted> interrupted(module, "Interrupted");
  nb::class_<Control>(module, "Control")
      .def(nb::init<double>(), nb::arg("seconds"))
      .def("cancel", &Control::cancel)
      .def_prop_ro("cancelled", &Control::cancelled)
      .def_prop_ro("stopped", &Control::stopped)
      .def_prop_ro("seconds_left", &Control::seconds_left)
      .def_prop_ro("generated", [](const Control& self) { return self.generated.load(); })
      .def_prop_ro("processed", [](const Control& self) { return self.processed.load(); });
  nb::class_<Options>(module, "Options")
      .def("__init__", read_options, nb::arg("values"), nb::arg("queues"));
  module.def("option_table", option_table);
  module.def("priority_table", priority_table);
  module.def("weight_table", weight_rows);
  module.attr("WEIGHT_PARAMETER_BOUND") = passive::kWeightParameterBound;
}

}  // namespace hammer::bindings
