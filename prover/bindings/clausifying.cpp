// The clausifier, its clause sets, and the recipes from which Python derives a clause in a proof.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/without_gil.hpp"
#include "prover/clausify/clausifier.hpp"
#include "prover/clausify/unfolding.hpp"

namespace hammer::bindings {
namespace {

void append_term(const cnf::ClauseSet& set, uint32_t root, std::string& text) {
  std::vector<std::pair<uint32_t, size_t>> frames{{root, 0}};
  while (!frames.empty()) {
    const auto [id, done] = frames.back();
    const int32_t head = set.nodes[id].head;
    const auto arguments = set.arguments_of(id);
    if (done == 0) text += head < 0 ? "X" + std::to_string(~head) : set.symbols[head].name;
    if (done < arguments.size()) {
      text += done == 0 ? '(' : ',';
      ++frames.back().second;
      frames.emplace_back(arguments[done], 0);
    } else {
      if (done > 0) text += ')';
      frames.pop_back();
    }
  }
}

std::string clause_text(const cnf::ClauseSet& set, size_t index) {
  std::string text;
  for (const auto& [atom, positive] : set.clauses.at(index).literals) {
    if (!text.empty()) text += " | ";
    if (set.symbols[set.nodes[atom].head].kind == cnf::ClauseSymbolKind::equality) {
      append_term(set, set.arguments_of(atom)[0], text);
      text += positive ? " = " : " != ";
      append_term(set, set.arguments_of(atom)[1], text);
    } else {
      if (!positive) text += '~';
      append_term(set, atom, text);
    }
  }
  return text.empty() ? "$false" : text;
}

using Literals = std::vector<std::pair<bool, std::vector<int32_t>>>;

Literals clause_literals(const cnf::ClauseSet& set, size_t index) {
  Literals literals;
  for (const auto& [atom, positive] : set.clauses.at(index).literals) {
    std::vector<int32_t>& heads = literals.emplace_back(positive, std::vector<int32_t>{}).second;
    for (std::vector<uint32_t> stack{atom}; !stack.empty();) {
      const auto arguments = set.arguments_of(stack.back());
      heads.push_back(set.nodes[stack.back()].head);
      stack.pop_back();
      stack.insert(stack.end(), arguments.rbegin(), arguments.rend());
    }
  }
  return literals;
}

nb::dict distinct_lists(const cnf::ClauseSet& set) {
  nb::dict lists;
  for (const auto& [constants, sample] : set.distinct_lists)
    lists[nb::int_(sample)] = nb::cast(constants);
  return lists;
}

std::optional<uint32_t> unless_none(uint32_t index) {
  return index == kNone ? std::nullopt : std::optional(index);
}

const clausify::Provenance& provenance_of(const cnf::ClauseSet& set) {
  if (!set.provenance) throw std::logic_error("these clauses come from unfolding");
  return *set.provenance;
}

nb::object extraction_row(const cnf::ClauseSet& set, size_t index) {
  static constexpr const char* kHints[] = {"branch", "pair", "bind", "use", "witness"};
  if (index >= provenance_of(set).origins.size()) return nb::none();
  const auto [part, position] = set.provenance->origins[index];
  const clausify::FormulaClauses& source = *set.provenance->parts[part].clauses;
  const clausify::FormulaClause& clause = source.clauses[position];
  nb::list hints;
  for (uint32_t i = clause.last_hint; i != kNone; i = source.hints[i].previous) {
    const clausify::ExtractionHint& hint = source.hints[i];
    hints.append(nb::make_tuple(kHints[static_cast<int>(hint.kind)], hint.first, hint.second));
  }
  hints.reverse();
  const auto binds = std::span(source.binds).subspan(clause.first_bind, clause.variable_count);
  return nb::make_tuple(part, unless_none(clause.definition), hints,
                        std::vector(binds.begin(), binds.end()));
}

nb::tuple recipe_row(const cnf::ClauseSet& set, size_t index) {
  const clausify::Part& part = provenance_of(set).parts.at(index);
  const clausify::FormulaClauses& source = *part.clauses;
  const formulas::Signature& signature = set.provenance->problem->signature;
  nb::list variables;
  for (const VariableId id : source.variables) {
    variables.append(nb::make_tuple(signature.variable_name(id),
                                    signature.sort_names[signature.variables[id].sort]));
  }
  nb::list places;
  for (const auto& [parent, position] : source.places) {
    places.append(nb::make_tuple(unless_none(parent), position));
  }
  nb::list symbols;
  for (uint32_t i = 0; i < source.symbols.size(); ++i) {
    const auto [introduction, sort, key] = source.symbols[i];
    symbols.append(nb::make_tuple(set.provenance->fresh_symbol(part, i).name,
                                  sort == formulas::kBoolean ? "$o" : signature.sort_names[sort],
                                  introduction));
  }
  nb::list introductions;
  for (const clausify::Introduction& each : source.introductions) {
    introductions.append(nb::make_tuple(uint32_t{each.subformula}, each.witnesses, each.arguments,
                                        each.first_symbol, each.symbol_count));
  }
  const bool negated = set.provenance->problem->formulas[part.formula].to_be_proved();
  return nb::make_tuple(negated, source.moves, variables, places, symbols, introductions);
}

}  // namespace

nb::tuple symbol_row(const cnf::ClauseSymbol& symbol) {
  static constexpr const char* kKinds[] = {"function", "predicate", "equality"};
  static constexpr const char* kOrigins[] = {"input", "skolem", "definition"};
  return nb::make_tuple(symbol.name, kKinds[static_cast<int>(symbol.kind)],
                        kOrigins[static_cast<int>(symbol.origin)], symbol.sort,
                        symbol.argument_sorts);
}

void bind_clausifying(nb::module_& module) {
  nb::class_<clausify::Unfolding>(module, "Unfolding")
      .def_ro("before", &clausify::Unfolding::before)
      .def_ro("definitions", &clausify::Unfolding::definitions)
      .def_ro("origins", &clausify::Unfolding::origins);
  nb::class_<cnf::ClauseSet>(module, "ClauseSet")
      .def_ro("unfolding", &cnf::ClauseSet::unfolding)
      .def_ro("complete", &cnf::ClauseSet::complete)
      .def_ro("sorts", &cnf::ClauseSet::sorts)
      .def_prop_ro("symbol_count", [](const cnf::ClauseSet& self) { return self.symbols.size(); })
      .def("symbol",
           [](const cnf::ClauseSet& self, size_t i) { return symbol_row(self.symbols.at(i)); })
      .def("symbol_key",
           [](const cnf::ClauseSet& self, size_t i) { return self.symbols.at(i).key; })
      .def("__len__", [](const cnf::ClauseSet& self) { return self.clauses.size(); })
      .def("source",
           [](const cnf::ClauseSet& self, size_t i) { return self.clauses.at(i).formula; })
      .def("level",
           [](const cnf::ClauseSet& self, size_t i) { return self.clauses.at(i).sine_level; })
      .def("distinct_lists", distinct_lists)
      .def("text", clause_text)
      .def("literals", clause_literals)
      .def("extraction", extraction_row)
      .def("recipe", recipe_row);
  nb::class_<clausify::Clausifier>(module, "Clausifier")
      .def(nb::new_([](const std::shared_ptr<const formulas::Problem>& problem) {
             return without_gil([&] { return clausify::Clausifier(problem); });
           }),
           nb::arg("problem"))
      .def(
          "premises",
          [](clausify::Clausifier& self, const Options& options, const Control& control,
             const std::vector<uint32_t>& ranking) {
            return self.premises(options, control, ranking);
          },
          nb::call_guard<nb::gil_scoped_release>())
      .def(
          "clauses",
          [](clausify::Clausifier& self, const Options& options, const Control& control,
             const std::optional<std::vector<uint32_t>>& ranking) {
            return without_gil([&] {
              return ranking ? self.clauses(options, control, *ranking)
                             : self.clauses(options, control);
            });
          },
          nb::arg("options"), nb::arg("control"), nb::arg("ranking") = nb::none());
}

}  // namespace hammer::bindings
