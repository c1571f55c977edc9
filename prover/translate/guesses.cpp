#include "prover/translate/guesses.hpp"

#include <algorithm>
#include <array>

#include "prover/translate/patterns.hpp"

namespace hammer::translate {
namespace {

constexpr uint32_t kLargestAbstraction = 300;
constexpr size_t kAbstractionsPerType = 32;
constexpr size_t kMostParameters = 4;

class Guesses {
 public:
  Guesses(Calculus& calculus, const Facts& facts, std::span<const FactId> given,
          const Options& options)
      : calculus_(calculus), types_(calculus.types()), options_(options) {
    for (const FactId fact : given) {
      if (facts[fact].standing == Standing::goal) goal_.push_back(facts.formula(fact));
    }
  }

  // The likeliest come first.
  const std::vector<TermId>& of(TypeId type) {
    if (const auto found = guesses_.find(type); found != guesses_.end()) return found->second;
    std::vector<TermId> found;
    const std::vector<TypeId> domains = types_.domains(type);
    const TypeId range = types_.result(type, domains.size());
    if (options_.goal_abstractions && range == kBooleanType && domains.size() == 1) {
      found = goal_abstractions(domains[0]);
    }
    if (options_.primitives != Primitives::off && domains.size() <= kMostParameters) {
      const std::vector<TermId> parameters = calculus_.fresh_variables(domains);
      std::vector<TermId> bodies = simple_bodies(parameters, range);
      if (options_.primitives == Primitives::logic) add_compound_bodies(parameters, range, bodies);
      for (const TermId body : bodies) {
        found.push_back(calculus_.abstract(TermKind::lambda, parameters, body));
      }
    }
    return guesses_[type] = std::move(found);
  }

 private:
  std::vector<TermId> simple_bodies(std::span<const TermId> parameters, TypeId range) {
    std::vector<TermId> bodies;
    for (const TermId parameter : parameters) {
      const TypeId type = calculus_.type_of(parameter);
      const std::vector<TypeId> domains = types_.domains(type);
      if (types_.result(type, domains.size()) == range) {
        bodies.push_back(calculus_.apply(parameter, calculus_.fresh_variables(domains)));
      }
      if (range != kBooleanType) continue;
      bodies.push_back(calculus_.equality(parameter, calculus_.fresh_variable(type)));
      bodies.push_back(calculus_.negation(bodies.back()));
      for (const TermId other : parameters) {
        if (other < parameter && calculus_.type_of(other) == type) {
          bodies.push_back(calculus_.equality(other, parameter));
          bodies.push_back(calculus_.negation(bodies.back()));
        }
      }
    }
    if (range != kBooleanType) {
      bodies.push_back(calculus_.fresh_variable(range));
    } else {
      bodies.insert(bodies.end(), {calculus_.truth_value(false), calculus_.truth_value(true)});
    }
    return bodies;
  }

  // A fresh function variable, applied to the arguments.
  TermId unknown(std::span<const TermId> arguments, TypeId range) {
    std::vector<TypeId> domains;
    for (const TermId argument : arguments) domains.push_back(calculus_.type_of(argument));
    return calculus_.apply(calculus_.fresh_variable(types_.function(domains, range)), arguments);
  }

  void add_compound_bodies(std::span<const TermId> parameters, TypeId range,
                           std::vector<TermId>& bodies) {
    const TypeId first = calculus_.type_of(parameters[0]);
    if (parameters.size() == 2) {
      bodies.push_back(unknown(std::array{parameters[1], parameters[0]}, range));
    }
    if (parameters.size() == 1) {
      bodies.push_back(unknown(std::array{unknown(parameters, first)}, range));
      bodies.push_back(unknown(std::array{parameters[0], parameters[0]}, range));
      if (range == kBooleanType) bodies.push_back(calculus_.negation(bodies.back()));
      bodies.push_back(unknown(std::array{parameters[0], calculus_.fresh_variable(first)}, range));
    }
    if (range != kBooleanType) return;
    bodies.push_back(calculus_.negation(unknown(parameters, range)));
    for (const TermKind kind : {TermKind::conjunction, TermKind::disjunction}) {
      bodies.push_back(
          calculus_.join(kind, {unknown(parameters, range), unknown(parameters, range)}));
    }
  }

  std::vector<TermId> goal_abstractions(TypeId type) {
    std::vector<TermId> found;
    const auto add = [&](TermId variable, TermId body) {
      if (calculus_[body].size > kLargestAbstraction || found.size() >= kAbstractionsPerType)
        return;
      const TermId lambda = calculus_.abstract(TermKind::lambda, std::span(&variable, 1), body);
      if (std::ranges::find(found, lambda) == found.end()) found.push_back(lambda);
    };
    const TermId whole = calculus_.join(TermKind::conjunction, goal_);
    std::vector<TermId> constants = calculus_.constants_of(whole);
    // The later a constant is made, the likelier it is to stand for a variable of the conjecture.
    std::ranges::sort(constants, std::greater(), [&](TermId each) { return calculus_[each].head; });
    std::erase_if(constants, [&](TermId each) { return calculus_.type_of(each) != type; });
    for (const TermId constant : constants) {
      const std::vector<TermId> parts = parts_with(constant);
      add(constant, calculus_.negation(parts.back()));
      add(constant, calculus_.negation(calculus_.join(TermKind::conjunction, parts)));
    }
    for (const TermId constant : constants) {
      for (const TermId part : parts_with(constant)) add(constant, part);
    }
    calculus_.walk(whole, [&](TermId id) {
      const Term term = calculus_[id];
      if ((term.kind == TermKind::forall || term.kind == TermKind::exists) && term.detail == type &&
          term.size <= kLargestAbstraction) {
        const TermId variable = calculus_.fresh_variable(type);
        const TermId opened = calculus_.child(with_free_variables(calculus_, id));
        const TermId body = calculus_.substitute(opened, std::span(&variable, 1));
        add(variable, body);
        add(variable, calculus_.negation(body));
      }
      return found.size() < kAbstractionsPerType;
    });
    return found;
  }

  std::vector<TermId> parts_with(TermId constant) {
    std::vector<TermId> parts = goal_;
    std::erase_if(parts, [&](TermId part) {
      return std::ranges::count(calculus_.constants_of(part), constant) == 0;
    });
    return parts;
  }

  Calculus& calculus_;
  typed::Types& types_;
  const Options& options_;
  std::vector<TermId> goal_;
  std::unordered_map<TypeId, std::vector<TermId>> guesses_;
};

// The variables of this kind that are applied, as the sides of an equation between functions are.
std::vector<TermId> applied_variables(Calculus& calculus, TermId formula, TermKind kind) {
  std::vector<TermId> found;
  calculus.walk(formula, [&](TermId id) {
    const TermKind own = calculus.kind_of(id);
    const uint32_t heads = own == TermKind::equality ? 2 : own == TermKind::application ? 1 : 0;
    for (uint32_t position = 0; position < heads; ++position) {
      const TermId head = calculus.child(id, position);
      if (calculus.kind_of(head) == kind && calculus.is_function(head) &&
          std::ranges::count(found, head) == 0) {
        found.push_back(head);
      }
    }
    return true;
  });
  return found;
}

bool guesses_nothing(const Options& options, LambdaUse use) {
  return options.lambda_use != use ||
         (options.primitives == Primitives::off && !options.goal_abstractions);
}

std::vector<FactId> goal_first(const Facts& facts, std::span<const FactId> given) {
  std::vector<FactId> ordered(given.begin(), given.end());
  std::ranges::stable_sort(ordered, std::greater(), [&](FactId id) { return facts[id].standing; });
  return ordered;
}

}  // namespace

std::vector<FactId> guessed_instances(Calculus& calculus, Facts& facts,
                                      std::span<const FactId> given, const Options& options) {
  std::vector<FactId> instances;
  if (guesses_nothing(options, LambdaUse::instances)) return instances;
  struct Slot {
    FactId fact;
    OpenFormula opened;
    TermId variable;
  };
  std::vector<Slot> slots;
  for (const FactId fact : goal_first(facts, given)) {
    const OpenFormula opened = facts.open(facts.formula(fact));
    for (const TermId variable : applied_variables(calculus, opened.matrix, TermKind::free)) {
      slots.push_back({fact, opened, variable});
    }
  }
  // Every variable gets its first guess before any gets its second.
  Guesses guesses(calculus, facts, given, options);
  std::unordered_set<TermId> made{calculus.truth_value(true)};
  for (size_t rank = 0; !slots.empty(); ++rank) {
    std::erase_if(slots, [&](const Slot& slot) {
      return rank >= guesses.of(calculus.type_of(slot.variable)).size();
    });
    for (const Slot& slot : slots) {
      if (instances.size() == static_cast<size_t>(options.lambda_limit)) return instances;
      const TermId guess = guesses.of(calculus.type_of(slot.variable))[rank];
      const FactId instance = facts.instantiate(slot.fact, slot.opened, {{slot.variable, guess}});
      if (made.insert(facts.formula(instance)).second) instances.push_back(instance);
    }
  }
  return instances;
}

std::vector<TermId> guessed_lambdas(Calculus& calculus, Facts& facts, std::span<const FactId> given,
                                    const Options& options) {
  std::vector<TermId> lambdas;
  if (guesses_nothing(options, LambdaUse::definitions)) return lambdas;
  Guesses guesses(calculus, facts, given, options);
  std::unordered_set<TypeId> types;
  for (const FactId fact : goal_first(facts, given)) {
    for (const TermId variable :
         applied_variables(calculus, facts.formula(fact), TermKind::bound)) {
      if (!types.insert(calculus.type_of(variable)).second) continue;
      for (const TermId guess : guesses.of(calculus.type_of(variable))) {
        if (lambdas.size() == static_cast<size_t>(options.lambda_limit)) return lambdas;
        lambdas.push_back(guess);
      }
    }
  }
  return lambdas;
}

std::vector<FactId> boolean_instances(Calculus& calculus, Facts& facts, FactId fact, size_t most) {
  size_t count = 0;
  for (TermId rest = facts.formula(fact);; rest = calculus.child(rest, calculus[rest].arity - 1)) {
    const Term term = calculus[rest];
    if (term.kind != TermKind::forall && term.kind != TermKind::implication) break;
    if (term.detail == kBooleanType) ++count;
  }
  if (count == 0 || count > most) return {fact};
  const OpenFormula opened = facts.open(facts.formula(fact));
  std::vector<TermId> variables = opened.variables;
  std::erase_if(variables, [&](TermId each) { return calculus.type_of(each) != kBooleanType; });
  std::vector<FactId> instances;
  for (uint32_t bits = 0; bits < 1U << variables.size(); ++bits) {
    TermMap values;
    for (size_t index = 0; index < variables.size(); ++index) {
      values[variables[index]] = calculus.truth_value((bits >> index & 1U) != 0);
    }
    instances.push_back(facts.instantiate(fact, opened, values));
  }
  return instances;
}

}  // namespace hammer::translate
