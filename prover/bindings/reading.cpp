// Problems as Python sees them, and the reader that makes them.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <limits>

#include "prover/bindings/module.hpp"
#include "prover/formulas/mentions.hpp"
#include "prover/formulas/reader.hpp"
#include "prover/formulas/slips.hpp"
#include "prover/formulas/symbols.hpp"
#include "prover/formulas/walk.hpp"
#include "prover/typed/numbers.hpp"

namespace hammer::bindings {
namespace {

using namespace formulas;

// clang-format off
constexpr const char* kKindNames[] = {
  "variable", "application", "atom", "equality", "distinct", "truth", "falsity", "negation",
  "conjunction", "disjunction", "implication", "equivalence", "forall", "exists",
};
// clang-format on
constexpr const char* kLanguageNames[] = {"fof", "cnf", "tff", "thf"};
constexpr const char* kErrorKindNames[] = {"syntax",     "unsupported", "invalid",
                                           "undeclared", "clash",       "default_type"};
constexpr size_t kDefaultCacheBytes = size_t{64} << 20;

struct ProblemBuilder {
  explicit ProblemBuilder(const Problem* base) : problem(base != nullptr ? *base : Problem()) {}
  Problem problem;
};

nb::str to_str(std::string_view text) { return nb::str(text.data(), text.size()); }
std::string_view role_of(const AnnotatedFormula& formula) {
  return kRoleNames[static_cast<size_t>(formula.role)];
}

template <class Describe>
nb::list each_formula(const Problem& problem, Describe describe) {
  nb::list result;
  for (const AnnotatedFormula& formula : problem.formulas) result.append(describe(formula));
  return result;
}

template <class Test>
nb::list indexes_where(const Problem& problem, Test test) {
  nb::list result;
  for (size_t index = 0; index < problem.formulas.size(); ++index) {
    if (test(problem.formulas[index])) result.append(index);
  }
  return result;
}

nb::tuple describe_formula(const Problem& problem, size_t index) {
  const AnnotatedFormula& formula = problem.formulas.at(index);
  return nb::make_tuple(problem.name(formula), role_of(formula),
                        kLanguageNames[static_cast<size_t>(formula.language)],
                        problem.files[formula.origin.file], formula.origin.line);
}

nb::tuple type_of(const Signature& signature, SymbolId symbol) {
  nb::list arguments;
  for (const SortId sort : signature.argument_sorts(symbol)) {
    arguments.append(sort_name(signature, sort));
  }
  return nb::make_tuple(arguments, sort_name(signature, signature.symbols[symbol].sort));
}

Numbering<SymbolId> symbols_in(const Problem& problem, const Numbering<NodeId>& nodes) {
  Numbering<SymbolId> symbols;
  for (const NodeId id : nodes.ids()) {
    if (has_symbol(problem.nodes[id])) symbols.add(problem.nodes[id].symbol());
  }
  return symbols;
}

nb::list symbols_of(const Problem& problem, size_t index) {
  Numbering<NodeId> nodes;
  walk(problem.nodes, problem.formulas.at(index).root, nodes);
  const Numbering<SymbolId> symbols = symbols_in(problem, nodes);
  nb::list names;
  for (const SymbolId symbol : symbols.ids()) names.append(problem.signature.name(symbol));
  return names;
}

nb::tuple node_row(const Problem& problem, NodeId id, Numbering<NodeId>& rows) {
  const Node& node = problem.nodes[id];
  std::string_view name = "";
  SortId sort = kBoolean;
  if (node.kind == Kind::variable || has_symbol(node)) {
    name = has_symbol(node) ? problem.signature.name(node.symbol())
                            : problem.signature.variable_name(node.variable());
    sort = problem.sort_of(id);
  }
  nb::list children;
  for (const NodeId child : problem.nodes.children(id)) children.append(rows.add(child));
  return nb::make_tuple(kKindNames[static_cast<size_t>(node.kind)], name,
                        sort_name(problem.signature, sort), nb::tuple(children));
}

nb::tuple export_formulas(const Problem& problem, const std::vector<size_t>& indexes) {
  Numbering<NodeId> nodes;
  nb::list roots;
  for (const size_t index : indexes) {
    roots.append(walk(problem.nodes, problem.formulas.at(index).root, nodes));
  }
  nb::list rows;
  for (const NodeId id : nodes.ids()) rows.append(node_row(problem, id, nodes));
  const Numbering<SymbolId> symbols = symbols_in(problem, nodes);
  nb::dict types;
  for (const SymbolId symbol : symbols.ids()) {
    types[to_str(problem.signature.name(symbol))] = type_of(problem.signature, symbol);
  }
  return nb::make_tuple(rows, roots, types);
}

// Children have smaller ids than their parents, so one pass downwards finds the nodes in use.
void add_node_figures(const Problem& problem, nb::dict& figures) {
  std::vector<uint8_t> used(problem.nodes.size());
  std::vector<uint8_t> used_symbols(problem.signature.symbols.size());
  for (const AnnotatedFormula& formula : problem.formulas) used[formula.root] = 1;
  size_t kinds[std::size(kKindNames)] = {};
  for (NodeId id = problem.nodes.end(); id-- > 0;) {
    if (used[id] == 0) continue;
    const Node& node = problem.nodes[id];
    ++kinds[static_cast<size_t>(node.kind)];
    if (has_symbol(node)) used_symbols[node.head] = 1;
    for (const NodeId child : problem.nodes.children(id)) used[child] = 1;
  }
  const auto count = [&](Kind kind) { return kinds[static_cast<size_t>(kind)]; };
  figures["nodes"] = std::ranges::count(used, 1);
  figures["equalities"] = count(Kind::equality);
  figures["quantifiers"] = count(Kind::forall) + count(Kind::exists);
  figures["equivalences"] = count(Kind::equivalence);

  size_t functions = 0, constants = 0, predicates = 0, objects = 0;
  uint32_t max_arity = 0;
  for (SymbolId id{0}; id < used_symbols.size(); ++id) {
    if (used_symbols[id] == 0) continue;
    const Symbol& symbol = problem.signature.symbols[id];
    max_arity = std::max(max_arity, symbol.arity);
    if (symbol.kind == SymbolKind::distinct_object) ++objects;
    size_t& terms = symbol.arity == 0 ? constants : functions;
    ++(symbol.kind == SymbolKind::predicate ? predicates : terms);
  }
  figures["functions"] = functions;
  figures["constants"] = constants;
  figures["predicates"] = predicates;
  figures["distinct_objects"] = objects;
  figures["max_arity"] = max_arity;
}

nb::dict figures(const Problem& problem) {
  const auto& formulas = problem.formulas;
  size_t size = 0;
  uint32_t largest = 0;
  for (const AnnotatedFormula& formula : formulas) {
    size += formula.size;
    largest = std::max(largest, formula.size);
  }
  nb::dict result;
  result["formulas"] = formulas.size();
  result["conjectures"] = std::ranges::count_if(formulas, &AnnotatedFormula::to_be_proved);
  result["clauses"] = std::ranges::count(formulas, Language::cnf, &AnnotatedFormula::language);
  result["with_numerals"] = std::ranges::count_if(formulas, &AnnotatedFormula::has_numerals);
  result["size"] = size;
  result["largest"] = largest;
  result["sorts"] = problem.signature.sort_names.size();
  add_node_figures(problem, result);
  return result;
}

nb::list spans(const Problem& problem) {
  nb::list result;
  const auto add = [&](const Origin& origin) {
    result.append(nb::make_tuple(origin.file, origin.begin, origin.end));
  };
  for (const Origin& origin : problem.declarations) add(origin);
  for (const AnnotatedFormula& formula : problem.formulas) add(formula.origin);
  return result;
}

nb::tuple slips_of(const Problem& problem, std::vector<Place> free_variables,
                   const Control& control) {
  Slips slips;
  {
    const nb::gil_scoped_release released;
    slips = find_slips(problem, std::move(free_variables), control);
  }
  nb::list lone;
  for (const LoneSymbol& symbol : slips.lone_symbols) {
    lone.append(nb::make_tuple(symbol.conjecture, symbol.name, symbol.is_constant, symbol.nearest));
  }
  return nb::make_tuple(slips.lacks_goal, slips.free_variables, slips.namesakes, lone);
}

nb::tuple constructs_of(const Problem& problem) {
  const Constructs found = find_constructs(problem);
  return nb::make_tuple(found.number, found.distinct_object, found.polymorphic_premise,
                        found.compound_value);
}

bool has_arithmetic(const Problem& problem) {
  return problem.theory && std::ranges::any_of(typed::kNumberTypes, [&](std::string_view name) {
           return problem.theory->signature.types.constructor_names.find(name).has_value();
         });
}

void bind_problem(nb::module_& module) {
  nb::class_<Problem>(module, "Problem")
      .def("__init__",
           [](Problem* memory, ProblemBuilder& builder) {
             new (memory) Problem(std::exchange(builder.problem, Problem()));
           })
      .def("__len__", [](const Problem& self) { return self.formulas.size(); })
      .def_prop_ro("needs_translation", [](const Problem& self) { return self.theory.has_value(); })
      .def_prop_ro("has_arithmetic", has_arithmetic)
      .def("names",
           [](const Problem& self) {
             return each_formula(self, [&](const auto& formula) { return self.name(formula); });
           })
      .def("roles", [](const Problem& self) { return each_formula(self, role_of); })
      .def("formula", describe_formula, nb::arg("index"))
      .def("find",
           [](const Problem& self, std::string_view name) {
             const auto id = self.formula_names.find(name);
             return indexes_where(self, [&](const auto& each) { return each.origin.name == id; });
           })
      .def("conjectures",
           [](const Problem& self) {
             return indexes_where(self, [](const auto& each) { return each.to_be_proved(); });
           })
      .def("has_name",
           [](const Problem& self, std::string_view name) {
             return self.formula_names.find(name).has_value();
           })
      .def_prop_ro("symbol_count",
                   [](const Problem& self) { return self.signature.symbols.size(); })
      .def("symbol_names",
           [](const Problem& self) {
             nb::list names;
             const NameTable& symbols = self.signature.symbol_names;
             for (uint32_t symbol = 0; symbol < symbols.size(); ++symbol)
               names.append(symbols[symbol]);
             return names;
           })
      .def("symbols_of", symbols_of, nb::arg("index"))
      .def("symbol_type",
           [](const Problem& self, std::string_view name) -> nb::object {
             const auto symbol = self.signature.symbol_names.find(name);
             if (!symbol) return nb::none();
             return type_of(self.signature, SymbolId{*symbol});
           })
      .def("signature",
           [](const Problem& self) {
             nb::dict types;
             for (SymbolId symbol{0}; symbol < self.signature.symbols.size(); ++symbol) {
               types[to_str(self.signature.name(symbol))] = type_of(self.signature, symbol);
             }
             return types;
           })
      .def("sorts",
           [](const Problem& self) {
             nb::list names;
             const NameTable& sorts = self.signature.sort_names;
             for (SortId sort{0}; sort < sorts.size(); ++sort) names.append(sorts[sort]);
             return names;
           })
      .def("export", export_formulas, nb::arg("indexes"))
      .def("figures", figures)
      .def("slips", slips_of, nb::arg("free_variables"), nb::arg("control"))
      .def("constructs", constructs_of)
      .def("span",
           [](const Problem& self, size_t index) {
             const Origin& origin = self.formulas.at(index).origin;
             return nb::make_tuple(origin.file, origin.begin, origin.end);
           })
      .def("spans", spans);
}

nb::object mention_in(const nb::bytes& text, std::string_view name, uint32_t begin, uint32_t end,
                      bool only_declarations, std::optional<uint32_t> except,
                      const Control& control) {
  std::optional<Mention> found;
  const std::string_view data = view(text);
  {
    const nb::gil_scoped_release released;
    found =
        find_mention(data, name, begin, end, only_declarations, except.value_or(kNone), control);
  }
  if (!found) return nb::none();
  return nb::make_tuple(found->offset, found->declares);
}

nb::list free_variables_of(const TextReader& reader) {
  nb::list found;
  for (const uint32_t offset : reader.free_variables()) found.append(offset);
  return found;
}

nb::object read_on(TextReader& reader, const Control& control) {
  std::optional<Include> include;
  {
    const nb::gil_scoped_release released;
    include = reader.read(control);
  }
  if (!include) return nb::none();
  return nb::make_tuple(include->file, include->selection, include->offset);
}

nb::list syntax_items(const nb::bytes& text, const Control* given) {
  const Control unlimited(std::numeric_limits<double>::infinity());
  const Control& control = given != nullptr ? *given : unlimited;
  std::vector<nb::str> labels;
  for (const char* label : parsers::kLabelNames) labels.emplace_back(label);
  parsers::Parser parser(view(text));
  nb::list items;
  while (parser.at_statement(control)) {
    const parsers::Statement& statement = parser.parse(control);
    for (const parsers::Item& item : statement.items) {
      const nb::str& label = labels[static_cast<size_t>(item.label)];
      items.append(item.is_token() ? nb::make_tuple(label, statement.spelling(item))
                                   : nb::make_tuple(label, item.size));
    }
  }
  return items;
}

void bind_reading_error(nb::module_& module) {
  PyObject* type = PyErr_NewException("hammer._prover.ReadingError", PyExc_Exception, nullptr);
  module.attr("ReadingError") = nb::handle(type);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* python_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const parsers::ReadingError& error) {
          const nb::tuple arguments =
              nb::make_tuple(kErrorKindNames[static_cast<size_t>(error.kind)], error.what(),
                             error.offset, error.statement, error.name);
          PyErr_SetObject(static_cast<PyObject*>(python_type), arguments.ptr());
        }
      },
      type);
}

}  // namespace

void bind_reading(nb::module_& module) {
  bind_problem(module);
  bind_reading_error(module);
  nb::class_<FormulaCache>(module, "FormulaCache")
      .def(nb::init<size_t>(), nb::arg("capacity") = kDefaultCacheBytes)
      .def("statistics", [](const FormulaCache& self) {
        const FormulaCache::Statistics statistics = self.statistics();
        nb::dict result;
        result["hits"] = statistics.hits;
        result["misses"] = statistics.misses;
        result["formulas"] = statistics.formulas;
        result["bytes"] = statistics.bytes;
        return result;
      });
  nb::class_<ProblemBuilder>(module, "ProblemBuilder")
      .def(nb::init<const Problem*>(), nb::arg("base").none(),
           nb::call_guard<nb::gil_scoped_release>())
      .def("mark",
           [](const ProblemBuilder& self) {
             return std::pair(self.problem.formulas.size(), self.problem.declarations.size());
           })
      .def("select", [](ProblemBuilder& self, std::pair<size_t, size_t> mark,
                        const std::vector<std::string>& names) {
        const nb::gil_scoped_release released;
        return formulas::select(self.problem, mark.first, mark.second, names);
      });
  nb::class_<TextReader>(module, "TextReader")
      .def(
          "__init__",
          [](TextReader* memory, ProblemBuilder& builder, const nb::bytes& text, std::string file,
             FormulaCache* cache) {
            new (memory) TextReader(builder.problem, view(text), std::move(file), cache);
          },
          nb::arg("builder"), nb::arg("text"), nb::arg("file"), nb::arg("cache").none(),
          nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>(), nb::keep_alive<1, 5>())
      .def("read", read_on, nb::arg("control"))
      .def("free_variables", free_variables_of);
  module.def("find_mention", mention_in, nb::arg("text"), nb::arg("name"), nb::arg("begin"),
             nb::arg("end"), nb::arg("only_declarations"), nb::arg("but").none(),
             nb::arg("control"));
  module.def("syntax_items", syntax_items, nb::arg("text"), nb::arg("control") = nb::none());
  module.def("token_at", [](const nb::bytes& text, uint32_t offset) {
    return to_str(parsers::token_at(view(text), offset));
  });
}

}  // namespace hammer::bindings
