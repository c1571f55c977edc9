#include "prover/translate/definitions.hpp"

#include <algorithm>

#include "prover/typed/numbers.hpp"

namespace hammer::translate {
namespace {

constexpr uint32_t kLargestUnfoldedValue = 5000;
constexpr uint32_t kLongestChain = 1000;

}  // namespace

void Definitions::offer(FactId input, uint32_t type_variables, uint32_t largest_value) {
  TermId body = facts_.formula(input);
  uint32_t variables = 0;
  for (; calculus_.kind_of(body) == TermKind::forall; ++variables) body = calculus_.child(body);
  if (calculus_.kind_of(body) != TermKind::equality) return;
  for (const uint32_t side : {0, 1}) {
    const TermId value = calculus_.child(body, 1 - side);
    if (calculus_[value].size > largest_value) continue;
    auto definition = read(calculus_.child(body, side), value, variables, type_variables);
    if (!definition) continue;
    definition->input = input;
    const TermId constant = definition->constant;
    if (!definitions_.emplace(calculus_[constant].head, std::move(*definition)).second) continue;
    defined_[input] = constant;
    return;
  }
}

std::optional<Definitions::Definition> Definitions::read(TermId left, TermId right,
                                                         uint32_t variables,
                                                         uint32_t type_variables) {
  const auto [constant, arguments] = calculus_.spine(left);
  const Term head = calculus_[constant];
  if (head.kind != TermKind::constant || head.head <= typed::kDescription ||
      typed::is_interpreted(calculus_.signature().constant_names[head.head]) ||
      calculus_.signature().is_distinct_object(head.head) || arguments.size() != variables) {
    return std::nullopt;
  }
  std::vector<TypeId> types = calculus_.types().children(head.detail);
  std::ranges::sort(types);
  const auto is_variable = [&](TypeId type) {
    return calculus_.types()[type].kind == typed::TypeKind::variable;
  };
  if (types.size() != type_variables || !std::ranges::all_of(types, is_variable) ||
      std::ranges::adjacent_find(types) != types.end()) {
    return std::nullopt;
  }
  std::vector<uint32_t> positions(variables, kNone);
  std::vector<TermId> parameters;
  std::vector<TermId> values(variables);
  for (uint32_t position = 0; position < variables; ++position) {
    const Term argument = calculus_[arguments[position]];
    if (argument.kind != TermKind::bound) return std::nullopt;
    const uint32_t variable = variables - 1 - argument.head;
    if (positions[variable] != kNone) return std::nullopt;
    positions[variable] = position;
    values[variable] = parameters.emplace_back(calculus_.fresh_variable(argument.type));
  }
  const TermId value =
      calculus_.abstract(TermKind::lambda, parameters, calculus_.substitute(right, values));
  return Definition{kNone, constant, value, std::move(positions)};
}

// The constant's definition with its value unfolded, or null if the constant stays.
Definitions::Definition* Definitions::resolved(TermId constant) {
  const auto found = definitions_.find(calculus_[constant].head);
  if (found == definitions_.end()) return nullptr;
  Definition& definition = found->second;
  if (definition.state == State::offered) {
    definition.state = State::resolving;
    bool usable = ++depth_ <= kLongestChain;
    for (const TermId used : calculus_.constants_of(definition.value)) {
      const auto other = definitions_.find(calculus_[used].head);
      usable = usable && (other == definitions_.end() || other->second.state != State::resolving);
    }
    if (usable) definition.value = unfold(definition.value);
    --depth_;
    usable = usable && calculus_[definition.value].size <= kLargestUnfoldedValue;
    definition.state = usable ? State::unfolded : State::rejected;
  }
  return definition.state == State::unfolded ? &definition : nullptr;
}

bool Definitions::is_unfolded(FactId input) {
  const auto found = defined_.find(input);
  return found != defined_.end() && resolved(found->second) != nullptr;
}

// The values of the definition's type variables at this instance of its constant.
std::vector<TypeId> Definitions::types_at(const Definition& definition, TermId constant) {
  const TypeId variables = calculus_[definition.constant].detail;
  std::vector<TypeId> types(calculus_.types()[variables].arity, kNoType);
  calculus_.types().match(variables, calculus_[constant].detail, types);
  return types;
}

TermId Definitions::unfold(TermId term) {
  if (definitions_.empty()) return term;
  TermMap values;
  for (const TermId constant : calculus_.constants_of(term)) {
    if (const Definition* definition = resolved(constant)) {
      values[constant] =
          calculus_.instantiate_types(definition->value, types_at(*definition, constant));
    }
  }
  return calculus_.replace(term, values);
}

// The constant `defined` is the one that is not unfolded, as the parent is its definition.
Fact Definitions::unfolded_instance(FactId parent, std::span<const TypeId> types, TermId defined) {
  Fact instance{FactRule::instance,
                facts_[parent].standing,
                calculus_.instantiate_types(facts_.formula(parent), types),
                {parent}};
  instance.types.assign(types.begin(), types.end());
  if (definitions_.empty()) return instance;
  TermMap values;
  for (const TermId constant : calculus_.constants_of(instance.formula)) {
    if (constant == defined || resolved(constant) == nullptr) continue;
    instance.parents.push_back(equation(constant));
    values[constant] = calculus_.child(facts_.formula(instance.parents.back()), 1);
  }
  instance.formula = calculus_.replace(instance.formula, values);
  return instance;
}

FactId Definitions::instantiate(FactId parent, std::span<const TypeId> types) {
  Fact instance = unfolded_instance(parent, types, kNoTerm);
  return types.empty() && instance.parents.size() == 1 ? parent : facts_.add(std::move(instance));
}

// The fact `constant = value`.
FactId Definitions::equation(TermId constant) {
  if (const auto found = equations_.find(constant); found != equations_.end()) return found->second;
  const Definition& definition = *resolved(constant);
  const std::vector<TypeId> types = types_at(definition, constant);
  Fact instance = unfolded_instance(definition.input, types, constant);
  if (!std::ranges::is_sorted(definition.positions)) {
    // The quantifiers must come in the order of the arguments.
    const auto parameters =
        calculus_.fresh_variables(calculus_.types().domains(calculus_.type_of(constant)));
    std::vector<TermId> values;
    values.reserve(definition.positions.size());
    for (const uint32_t position : definition.positions) values.push_back(parameters[position]);
    facts_.put_terms(instance, values, std::span(parameters).first(values.size()));
  }
  instance.formula =
      calculus_.plain_equality(constant, calculus_.instantiate_types(definition.value, types));
  return equations_[constant] = facts_.add(std::move(instance));
}

}  // namespace hammer::translate
