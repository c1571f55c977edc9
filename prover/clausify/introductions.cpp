#include "prover/clausify/introductions.hpp"

#include <new>

namespace hammer::clausify {

uint32_t Introducer::skolemize(NodeId quantifier, std::span<const Value> values) {
  const uint32_t index = find_or_add(cnf::SymbolOrigin::skolem, quantifier, values);
  if (result_.introductions[index].symbol_count > 0) return index;
  // One axiom serves a whole run of like quantifiers.
  NodeId id = quantifier;
  do {
    const uint32_t variable = formula_[id].head;
    add_symbol(problem_.signature.variables[formula_.variables()[variable]].sort, variable);
    id = formula_.body(id);
  } while (formula_[id].kind == formula_[quantifier].kind && !naming_.nodes[id].named &&
           formula_.is_free(formula_[id].head, formula_.body(id)));
  return index;
}

uint32_t Introducer::define(NodeId subformula, std::span<const Value> values) {
  const uint32_t index = find_or_add(cnf::SymbolOrigin::definition, subformula, values);
  if (result_.introductions[index].symbol_count == 0) add_symbol(formulas::kBoolean, ~subformula);
  return index;
}

bool Introducer::enters_definitions(uint32_t skolem) const {
  const Introduction& axiom = result_.introductions[result_.symbols[skolem].introduction];
  return naming_.nodes[axiom.subformula].polarity != kBoth;
}

uint32_t Introducer::find_or_add(cnf::SymbolOrigin origin, NodeId subformula,
                                 std::span<const Value> values) {
  std::vector<Witness> witnesses;
  std::vector<uint32_t> arguments;
  for (const uint32_t variable : formula_.free_variables(subformula)) {
    const uint32_t skolem = values[variable].skolem;
    if (skolem != kNone && (origin == cnf::SymbolOrigin::skolem || enters_definitions(skolem))) {
      witnesses.emplace_back(variable, skolem);
    } else {
      arguments.push_back(variable);
    }
  }
  const auto [entry, fresh] =
      known_.try_emplace({origin, subformula, witnesses}, result_.introductions.size());
  if (!fresh) return entry->second;

  std::vector<bool> taken(values.size());
  for (const uint32_t variable : arguments) taken[variable] = true;
  for (const auto& [variable, skolem] : witnesses) {
    const Introduction& outer = result_.introductions[result_.symbols[skolem].introduction];
    poll_.step(outer.arguments.size());
    for (const uint32_t argument : outer.arguments) {
      if (!taken[argument]) arguments.push_back(argument);
      taken[argument] = true;
    }
  }
  std::ranges::sort(arguments);
  entries_ += 4 * witnesses.size() + arguments.size();
  if (entries_ > kTableLimit) throw std::bad_alloc();
  result_.introductions.push_back({origin, subformula, std::move(witnesses), std::move(arguments),
                                   static_cast<uint32_t>(result_.symbols.size()), 0});
  return entry->second;
}

void Introducer::add_symbol(SortId sort, uint64_t content) {
  Introduction& introduction = result_.introductions.back();
  ++introduction.symbol_count;
  const uint64_t key = stored_mix(stored_mix(key_, content), introduction.arguments.size());
  result_.symbols.push_back({static_cast<uint32_t>(result_.introductions.size() - 1), sort,
                             stored_mix(key, key_uses_[key]++)});
}

void Introducer::record_places() {
  if (result_.introductions.empty()) return;
  result_.places.assign(formula_.root + 1, {NodeId{kNone}, 0});
  for (NodeId id{0}; id <= formula_.root; ++id) {
    if (naming_.nodes[id].polarity == 0) continue;
    uint32_t position = is_quantifier(formula_[id].kind) ? 1 : 0;
    for (const NodeId child : formula_.children(id)) result_.places[child] = {id, position++};
  }
}

}  // namespace hammer::clausify
