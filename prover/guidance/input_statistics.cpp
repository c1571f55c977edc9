#include "prover/guidance/input_statistics.hpp"

#include <bit>
#include <map>
#include <utility>

namespace hammer::guidance {

uint32_t scaled_log(uint32_t number) {
  const int power = static_cast<int>(std::bit_width(number)) - 1;
  return 8 * power + ((uint64_t{number} << 3 >> power) & 7);
}

InputStatistics::InputStatistics(const SearchView& search, bool decoded)
    : symbols(search.input->symbols.size() + 1),
      shift_(64 - std::clamp(static_cast<int>(std::bit_width(symbols.size())) + 7, 12, 18)),
      marks_(size_t{1} << (64 - shift_)) {
  const cnf::ClauseSet& input = *search.input;
  if (decoded) decoder.emplace(search);
  for (size_t index = 0; index < input.symbols.size(); ++index) {
    if (decoder) symbols[index + 1].role = decoder->role(index + 1);
    symbols[index + 1].skolem = input.symbols[index].origin == cnf::SymbolOrigin::skolem;
    symbols[index + 1].definition = input.symbols[index].origin == cnf::SymbolOrigin::definition;
  }
  // A formula's clauses need not lie together.
  std::map<uint32_t, std::vector<uint32_t>> clauses_of;
  for (uint32_t index = 0; index < input.clauses.size(); ++index) {
    if (decoded && input.term_names.has_clause(index)) continue;
    clauses_of[input.clauses[index].formula].push_back(index);
  }
  siblings.resize(input.clauses.size());
  std::vector<uint32_t> last_formula(symbols.size());
  FlatClause flat;
  for (auto& [index, clauses] : clauses_of) {
    input_formulas.push_back({index, std::move(clauses), {}});
    note_formula(search, input_formulas.back(), flat, last_formula);
  }
  sum_up();
}

void InputStatistics::read(const Clause& clause, FlatClause& flat) const {
  if (!decoder) return flat.read(clause);
  flat.read(clause, *decoder);
  for (FlatNode& node : flat.nodes()) {
    node.in_goal = (marks_[term_place(node)] & kGoalTerm) != 0 && symbols[node.symbol].in_goal;
  }
}

void InputStatistics::note_formula(const SearchView& search, InputFormula& formula,
                                   FlatClause& flat, std::vector<uint32_t>& last_formula) {
  ++formulas;
  for (const uint32_t index : formula.clauses) {
    siblings[index] = formula.clauses.size();
    formula.typing &= !search.input->clauses[index].hypothesis;
    read(*search.input_clauses[index], flat);
    note_clause(flat, search.input->clauses[index]);
    for (const FlatNode& atom : flat.atoms()) {
      formula.ground &= atom.term->is_ground();
      formula.typing &= symbols[atom.symbol].role == cnf::SymbolRole::guard;
    }
    for (const FlatNode& node : flat.nodes()) {
      if (std::exchange(last_formula[node.symbol], formulas) == formulas) continue;
      ++symbols[node.symbol].formulas;
      formula.symbols.push_back(node.symbol);
    }
  }
}

void InputStatistics::note_clause(const FlatClause& flat, const cnf::InputClause& source) {
  for (const FlatNode& node : flat.nodes()) {
    SymbolFacts& facts = symbols[node.symbol];
    facts.level = std::min(facts.level, source.sine_level);
    facts.arity = std::max<uint32_t>(facts.arity, node.arity);
    facts.in_goal |= source.goal;
    if (source.goal) marks_[term_place(node)] |= kGoalTerm;
  }
  for (const FlatNode& atom : flat.atoms()) {
    SymbolFacts& facts = symbols[atom.symbol];
    ++facts.literals[atom.positive];
    facts.units[atom.positive] += flat.atoms().size() == 1 ? 1 : 0;
    if (!source.goal) continue;
    ++facts.goal_literals[atom.positive];
    marks_[literal_place(atom, atom.positive)] |= kGoalLiteral;
  }
  for (const FlatNode& node : flat.terms()) {
    marks_[edge_place(flat.nodes()[node.parent], node)] |= kInInput | (source.goal ? kInGoal : 0);
    if (!source.goal) continue;
    largest_goal_term = std::max(largest_goal_term, node.size);
    goal_depth = std::max<uint32_t>(goal_depth, node.depth);
  }
  if (source.goal) largest_goal = std::max<uint32_t>(largest_goal, flat.nodes().size());
}

void InputStatistics::sum_up() {
  symbols[0] = {};
  for (SymbolFacts& facts : std::span(symbols).subspan(1)) {
    facts.rarity = scaled_log(formulas + 1) - scaled_log(std::max(facts.formulas, 1U));
    if (!facts.in_goal) continue;
    ++goal_symbols;
    goal_skolems += facts.skolem ? 1 : 0;
    goal_rarity += facts.rarity;
  }
}

}  // namespace hammer::guidance
