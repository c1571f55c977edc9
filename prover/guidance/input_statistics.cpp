#include "prover/guidance/input_statistics.hpp"

#include <bit>
#include <unordered_map>

namespace hammer::guidance {
namespace {

// 8 log2, straight between powers of two. Whole numbers are the same on every processor.
uint32_t scaled_log(uint32_t number) {
  const int power = static_cast<int>(std::bit_width(number)) - 1;
  return 8 * power + ((uint64_t{number} << 3 >> power) & 7);
}

}  // namespace

InputStatistics::InputStatistics(const SearchView& search)
    : symbols(search.input->symbols.size() + 1),
      shift_(64 - std::clamp(static_cast<int>(std::bit_width(symbols.size())) + 7, 12, 18)),
      marks_(size_t{1} << (64 - shift_)) {
  const cnf::ClauseSet& input = *search.input;
  for (size_t index = 0; index < input.symbols.size(); ++index) {
    symbols[index + 1].skolem = input.symbols[index].origin == cnf::SymbolOrigin::skolem;
    symbols[index + 1].definition = input.symbols[index].origin == cnf::SymbolOrigin::definition;
  }
  // A formula's clauses need not lie together.
  std::unordered_map<uint32_t, std::vector<uint32_t>> clauses_of;
  for (uint32_t index = 0; index < input.clauses.size(); ++index) {
    clauses_of[input.clauses[index].formula].push_back(index);
  }
  siblings.resize(input.clauses.size());
  std::vector<uint32_t> last_formula(symbols.size());
  FlatClause flat;
  for (const auto& [formula, clauses] : clauses_of) {
    ++formulas;
    for (const uint32_t index : clauses) {
      siblings[index] = clauses.size();
      flat.read(*search.input_clauses[index]);
      note_clause(flat, input.clauses[index]);
      for (const FlatNode& node : flat.nodes()) {
        symbols[node.symbol].formulas += last_formula[node.symbol] != formulas ? 1 : 0;
        last_formula[node.symbol] = formulas;
      }
    }
  }
  sum_up();
}

void InputStatistics::note_clause(const FlatClause& flat, const cnf::InputClause& source) {
  for (const FlatNode& node : flat.nodes()) {
    SymbolFacts& facts = symbols[node.symbol];
    facts.level = std::min(facts.level, source.sine_level);
    facts.in_goal |= source.goal;
  }
  for (const FlatNode& atom : flat.atoms()) {
    SymbolFacts& facts = symbols[atom.symbol];
    ++facts.literals[atom.positive];
    facts.units[atom.positive] += flat.atoms().size() == 1 ? 1 : 0;
    if (!source.goal) continue;
    ++facts.goal_literals[atom.positive];
    marks_[literal_place(*atom.term, atom.positive)] |= kGoalLiteral;
  }
  for (const FlatNode& node : flat.terms()) {
    marks_[edge_place(flat.nodes()[node.parent], node)] |= kInInput | (source.goal ? kInGoal : 0);
    if (!source.goal) continue;
    largest_goal_term = std::max(largest_goal_term, node.term->size);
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
