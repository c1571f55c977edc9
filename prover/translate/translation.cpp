#include "prover/translate/translation.hpp"

#include <algorithm>
#include <map>

#include "prover/formulas/walk.hpp"
#include "prover/translate/encoding.hpp"
#include "prover/translate/guesses.hpp"
#include "prover/translate/patterns.hpp"
#include "prover/translate/printing.hpp"
#include "prover/typed/numbers.hpp"

namespace hammer::translate {
namespace {

using formulas::Role;

// A term, its entries in the tables of the passes, and its first-order node.
constexpr size_t kBytesPerTerm = 400;
// A translation that blows up should fail early, and leave the time to the other slices.
constexpr size_t kSpareTerms = 400'000;
constexpr size_t kTermsPerInputTerm = 8;
constexpr uint32_t kSmallValue = 14;

Standing standing_of(const formulas::AnnotatedFormula& formula) {
  if (formula.role == Role::negated_conjecture) return Standing::goal;
  return formula.role == Role::hypothesis ? Standing::hypothesis : Standing::premise;
}

// 0 if the formula is never unfolded.
uint32_t largest_value(const formulas::AnnotatedFormula& formula, DefinitionUnfolding unfolding) {
  if (unfolding == DefinitionUnfolding::none || formula.role == Role::negated_conjecture) return 0;
  if (formula.role == Role::definition || unfolding == DefinitionUnfolding::all) return UINT32_MAX;
  return unfolding == DefinitionUnfolding::small ? kSmallValue : 0;
}

void append(std::vector<FactId>& facts, const std::vector<FactId>& more) {
  facts.insert(facts.end(), more.begin(), more.end());
}

}  // namespace

Translation::Translation(const formulas::Problem& problem, std::span<const uint32_t> selected,
                         const Options& options, size_t memory, const Control& control)
    : options_(options),
      calculus_(problem.theory->signature,
                std::min(memory / kBytesPerTerm,
                         kSpareTerms + kTermsPerInputTerm * problem.theory->terms.size())),
      complete_(selected.size() == problem.formulas.size()) {
  calculus_.watch(&control);
  std::vector<FactId> all = decomposed(monomorphic_facts(problem, selected));
  add_builtin_axioms(all);
  const std::vector<FactId> guessed = guessed_instances(calculus_, facts_, all, options_);
  const std::vector<TermId> lambdas = guessed_lambdas(calculus_, facts_, all, options_);
  append(all, decomposed(pattern_instances(calculus_, facts_, all, options_)));
  append(all, decomposed(guessed));

  std::vector<FactId> cases;
  for (const FactId fact : all) {
    append(cases, boolean_instances(calculus_, facts_, fact, options_.boolean_cases));
  }
  all = decomposed(cases);

  Lifting& lifting = lifting_.emplace(calculus_, facts_, all, options_);
  for (const FactId fact : all) lifting.add(fact);
  for (const TermId lambda : lambdas) lifting.define(lambda);
  Encoding(calculus_, facts_, lifting, output_, options_).run();

  // A first-order model need not have all the functions, tuples or numbers of the problem.
  const typed::Types& types = calculus_.types();
  complete_ = complete_ && std::ranges::none_of(output_.sort_types, [&](TypeId type) {
                return types.is_function(type) || types.is_tuple(type) ||
                       typed::is_number_type(types.constructor_names[types[type].head]);
              });
  calculus_.watch(nullptr);
}

FactId Translation::input(const formulas::Problem& problem, uint32_t index) {
  const formulas::AnnotatedFormula& formula = problem.formulas[index];
  Fact fact{FactRule::input, standing_of(formula),
            calculus_.import(problem.theory->terms, formula.typed.root)};
  fact.input = index;
  return facts_.add(std::move(fact));
}

// It is kNone if there is no conjecture.
FactId Translation::negated_conjecture(const formulas::Problem& problem) {
  typed::Types& types = calculus_.types();
  Fact negation{FactRule::negation, Standing::goal, kNoTerm};
  std::vector<TermId> parts;
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    if (!problem.formulas[index].to_be_proved()) continue;
    const uint32_t count = problem.formulas[index].typed.type_variables;
    for (uint32_t position = 0; position < count; ++position) {
      const std::string name =
          calculus_.fresh_name("type" + std::to_string(negation.types.size() + 1));
      types.constructor_arities.push_back(0);
      negation.types.push_back(
          types.make(typed::TypeKind::constructor, types.constructor_names.intern(name), {}));
    }
    negation.parents.push_back(input(problem, index));
    parts.push_back(calculus_.instantiate_types(facts_.formula(negation.parents.back()),
                                                std::span(negation.types).last(count)));
  }
  if (parts.empty()) return kNone;
  negation.formula = calculus_.negation(calculus_.join(TermKind::conjunction, parts));
  return facts_.add(std::move(negation));
}

std::vector<FactId> Translation::monomorphic_facts(const formulas::Problem& problem,
                                                   std::span<const uint32_t> selected) {
  std::vector<bool> is_selected(problem.formulas.size());
  for (const uint32_t index : selected) is_selected.at(index) = true;
  // Selection does not know what definitions and class facts are needed for, so all are at hand.
  struct Source {
    PolymorphicPremise premise;
    bool is_selected;
    bool is_class_fact;
  };
  Definitions definitions(calculus_, facts_);
  std::vector<Source> sources;
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    const formulas::AnnotatedFormula& formula = problem.formulas[index];
    if (formula.to_be_proved()) continue;
    calculus_.step();
    const bool of_classes =
        formula.role == Role::axiom && is_class_fact(*problem.theory, formula.typed.root);
    const uint32_t largest = largest_value(formula, options_.unfolding);
    if (!is_selected[index] && !of_classes && (formula.role != Role::definition || largest == 0)) {
      continue;
    }
    const PolymorphicPremise premise{input(problem, index), formula.typed.type_variables};
    sources.push_back({premise, is_selected[index], of_classes});
    if (largest > 0) definitions.offer(premise.input, premise.type_variables, largest);
  }

  std::vector<FactId> monomorphic;
  std::vector<PolymorphicPremise> polymorphic, class_facts;
  if (const FactId goal = negated_conjecture(problem); goal != kNone) {
    monomorphic.push_back(definitions.instantiate(goal, {}));
  }
  for (const auto& [premise, chosen, of_classes] : sources) {
    if (definitions.is_unfolded(premise.input) || !(chosen || of_classes)) continue;
    if (of_classes && (!chosen || premise.type_variables > 0)) {
      class_facts.push_back(premise);
    } else if (premise.type_variables > 0) {
      polymorphic.push_back(premise);
    } else {
      monomorphic.push_back(definitions.instantiate(premise.input, {}));
    }
  }
  if (!polymorphic.empty() || !class_facts.empty()) complete_ = false;
  append(monomorphic, monomorphise(calculus_, facts_, definitions, monomorphic, polymorphic,
                                   class_facts, options_));
  return monomorphic;
}

std::vector<FactId> Translation::decomposed(std::span<const FactId> facts) {
  std::vector<FactId> parts;
  const bool pointwise = options_.function_equations != FunctionEquations::unapplied;
  for (const FactId fact : facts) facts_.decompose(fact, pointwise, parts);
  return parts;
}

void Translation::add_builtin_axioms(std::vector<FactId>& all) {
  std::vector<TermId> selectors, objects;
  std::unordered_set<TermId> seen;
  const typed::Signature& signature = calculus_.signature();
  for (const FactId fact : all) {
    calculus_.walk(facts_.formula(fact), seen, [&](TermId id) {
      const Term term = calculus_[id];
      if (term.kind != TermKind::constant) return true;
      if (term.head <= typed::kDescription) selectors.push_back(id);
      if (signature.is_distinct_object(term.head)) objects.push_back(id);
      return false;
    });
  }
  for (const TermId selector : selectors) {
    const Term term = calculus_[selector];
    all.push_back(facts_.instantiate(facts_.selection_axiom(term.head),
                                     calculus_.types().children(term.detail), {}, {}));
  }
  // An object that unfolding has removed still needs an element of its own.
  size_t object_count = 0;
  for (uint32_t number = 0; number < signature.constants.size(); ++number) {
    if (signature.is_distinct_object(number)) ++object_count;
  }
  if (object_count > objects.size()) complete_ = false;
  std::map<TypeId, std::vector<TermId>> by_type;
  for (const TermId object : objects) by_type[calculus_.type_of(object)].push_back(object);
  for (const auto& [type, alike] : by_type) add_distinctness(alike, all);
}

void Translation::add_distinctness(std::span<const TermId> objects, std::vector<FactId>& all) {
  if (objects.size() > typed::kLongestPairedList) {
    const TermId differ = calculus_.distinct(objects);
    return all.push_back(facts_.add({FactRule::distinct_objects, Standing::premise, differ}));
  }
  for (size_t second = 0; second < objects.size(); ++second) {
    for (const TermId first : objects.first(second)) {
      const TermId differ = calculus_.negation(calculus_.equality(first, objects[second]));
      all.push_back(facts_.add({FactRule::distinct_objects, Standing::premise, differ}));
    }
  }
}

Justification Translation::justify(std::span<const uint32_t> formulas, const Control& control) {
  const std::scoped_lock lock(mutex_);
  calculus_.watch(&control);
  calculus_.renew_budget();
  const formulas::Problem& problem = *output_.problem;
  std::set<FactId> needed;
  formulas::Numbering<NodeId> nodes;
  for (const uint32_t index : formulas) {
    walk(problem.nodes, problem.formulas.at(index).root, nodes);
    for (std::vector pending{output_.facts[index]}; !pending.empty();) {
      const FactId fact = pending.back();
      pending.pop_back();
      if (fact != kNone && needed.insert(fact).second) append(pending, facts_[fact].parents);
    }
  }

  Justification result;
  Printer printer(calculus_);
  std::unordered_map<FactId, uint32_t> positions{{kNone, kNone}};
  for (const FactId id : needed) {
    const Fact& fact = facts_[id];
    positions[id] = static_cast<uint32_t>(result.steps.size());
    PrintedStep step{fact.rule, "", {}, {}, {}, fact.variables, fact.input, fact.axiom};
    for (const FactId parent : fact.parents) step.parents.push_back(positions.at(parent));
    for (const TypeId type : fact.types) step.types.push_back(printer.text(type));
    for (const TermId term : fact.terms) step.terms.push_back(printer.text(term));
    if (fact.rule == FactRule::input) {
      printer.declare_constants(fact.formula);
    } else if (fact.rule != FactRule::axiom) {
      step.formula = printer.text(fact.formula);
    }
    result.steps.push_back(std::move(step));
  }
  for (const uint32_t index : formulas)
    result.restated.push_back(positions.at(output_.facts[index]));

  std::set<SymbolId> symbols;
  std::set<SortId> sorts;
  for (const NodeId id : nodes.ids()) {
    const formulas::Node& node = problem.nodes[id];
    if (has_symbol(node)) symbols.insert(node.symbol());
    if (node.kind == formulas::Kind::variable || node.kind == formulas::Kind::application) {
      sorts.insert(problem.sort_of(id));
    }
  }
  for (const SortId sort : sorts) {
    result.sorts.emplace_back(problem.signature.sort_names[sort],
                              printer.text(output_.sort_types[sort]));
  }
  for (const SymbolId symbol : symbols) {
    if (typed::is_interpreted(problem.signature.name(symbol))) continue;
    result.symbols.emplace_back(problem.signature.name(symbol),
                                printer.text(lifting_->meaning(output_.entries[symbol].term)));
  }
  result.declarations = printer.declarations();
  return result;
}

}  // namespace hammer::translate
