// Runs chosen rules on input clauses, outside any search. The tests in tests/prover/rules use it.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/module.hpp"
#include "prover/rules/literal_selection.hpp"
#include "prover/saturation/input.hpp"
#include "prover/splitting/splitter.hpp"
#include "prover/typed/numbers.hpp"

namespace hammer::bindings {
namespace {

using namespace terms;

std::vector<rules::RuleRow> rows_named(const std::vector<std::string>& names) {
  std::vector<rules::RuleRow> rows;
  for (const rules::RuleRow& row : rules::rule_table()) {
    if (std::ranges::count(names, row.name) > 0) rows.push_back(row);
  }
  if (rows.size() != names.size()) throw std::invalid_argument("a rule is unknown or repeated");
  return rows;
}

rules::Stage stage_of(bool given) { return given ? rules::Stage::given : rules::Stage::generated; }

// Splitting a clause only records its propositional clause, and asks for no model.
class NoSolver : public splitting::SatSolver {
  std::optional<std::vector<int32_t>> solve(
      std::span<const splitting::PropositionalClause>) override {
    throw std::logic_error("a rule runner has no SAT solver");
  }
};

class RuleRunner {
 public:
  RuleRunner(const cnf::ClauseSet& clauses, const Options& options,
             const std::vector<std::string>& names)
      : space_(clauses, options),
        calculus_({space_, store_, [](const Clause&) { return true; },
                   [this](ClauseBuilder& clause) { return collect(clause); }},
                  rows_named(names)) {}

  void add_input(size_t index) { calculus_.note_input(input_.at(index)); }

  void add_passive(size_t index) {
    input_.at(index)->state = ClauseState::passive;
    calculus_.note_passive(input_[index]);
  }

  void activate(size_t index) {
    Clause* clause = input_.at(index);
    selector_.select(*clause);
    clause->state = ClauseState::active;
    calculus_.update(true, clause);
  }

  std::vector<std::string> generate(size_t index) {
    activate(index);
    calculus_.generate(*input_[index]);
    return std::exchange(conclusions_, {});
  }

  std::optional<std::string> simplify(size_t index, bool given) {
    builder_.start_copy(*input_.at(index));
    if (!calculus_.simplify(builder_, stage_of(given))) return std::nullopt;
    return text(builder_.literals);
  }

  std::vector<int32_t> find_simplified(size_t index) {
    std::vector<int32_t> indexes;
    for (const Clause* clause : calculus_.find_simplified(*input_.at(index))) {
      indexes.push_back(clause->input_index());
    }
    return indexes;
  }

  std::vector<std::pair<int32_t, std::string>> split(size_t index, bool given) {
    std::vector<std::pair<int32_t, std::string>> components;
    builder_.start_copy(*input_.at(index));
    if (!splitter_.split(builder_, stage_of(given))) return components;
    for (const int32_t literal : splitter_.assignment().clauses().back()) {
      components.emplace_back(literal, text(splitter_.meaning(std::abs(literal))));
    }
    return components;
  }

  [[nodiscard]] bool complete() const { return space_.complete; }

 private:
  bool collect(ClauseBuilder& clause) {
    if (calculus_.simplify(clause, rules::Stage::generated))
      conclusions_.push_back(text(clause.literals));
    return true;
  }

  [[nodiscard]] std::string text(const Term* term) const {
    if (term->is_variable()) return "X" + std::to_string(term->variable());
    std::string result(typed::written_name(space_.input.symbols[term->head].name));
    for (uint32_t index = 0; index < term->arity; ++index) {
      result += (index == 0 ? "(" : ",") + text(term->argument(index));
    }
    return term->arity == 0 ? result : result + ")";
  }

  [[nodiscard]] std::string text(std::span<const Literal> literals) const {
    std::string result;
    for (const Literal literal : literals) {
      const Term* atom = literal.atom();
      if (!result.empty()) result += " | ";
      if (literal.is_equation()) {
        result += text(atom->argument(0)) + (literal.positive() ? " = " : " != ");
        result += text(atom->argument(1));
      } else {
        result += (literal.positive() ? "" : "~") + text(atom);
      }
    }
    return result.empty() ? "$false" : result;
  }

  rules::Workspace space_;
  ClauseStore store_{space_.bank, space_.arena, space_.work};
  rules::Calculus calculus_;
  rules::LiteralSelector selector_{space_, calculus_};
  NoSolver solver_;
  splitting::Splitter splitter_{space_, store_, solver_};
  std::vector<Clause*> input_ = saturation::load_input(space_, store_);
  ClauseBuilder builder_;
  std::vector<std::string> conclusions_;
};

}  // namespace

void bind_rules(nb::module_& module) {
  module.def("rule_names", [] {
    std::vector<std::string_view> names;
    for (const rules::RuleRow& row : rules::rule_table()) names.push_back(row.name);
    return names;
  });
  nb::class_<RuleRunner>(module, "RuleRunner")
      .def(nb::init<const cnf::ClauseSet&, const Options&, const std::vector<std::string>&>(),
           nb::keep_alive<1, 2>())
      .def("add_input", &RuleRunner::add_input)
      .def("add_passive", &RuleRunner::add_passive)
      .def("activate", &RuleRunner::activate)
      .def("generate", &RuleRunner::generate)
      .def("simplify", &RuleRunner::simplify)
      .def("find_simplified", &RuleRunner::find_simplified)
      .def("split", &RuleRunner::split)
      .def_prop_ro("complete", &RuleRunner::complete);
}

}  // namespace hammer::bindings
