#include "prover/guidance/measures.hpp"

#include <bit>

namespace hammer::guidance {
namespace {

namespace m = measure;

// Conditions are multiplied in, not branched on: few of them can be predicted.
uint32_t one_if(bool condition) { return condition ? 1 : 0; }
void raise(uint32_t& value, uint32_t other) { value = std::max(value, other); }
void lower(uint32_t& value, uint32_t other) { value = std::min(value, other); }
uint32_t share(uint32_t part, uint32_t whole) { return 100 * part / std::max(whole, 1U); }
uint32_t excess(uint32_t value, uint32_t other) { return value - std::min(value, other); }

// Keeps three values in the order of `before`.
template <class Before>
void keep_three(std::array<uint32_t, 3>& kept, uint32_t value, Before before) {
  for (uint32_t& place : kept) {
    const uint32_t loser = std::max(place, value, before);
    place = std::min(place, value, before);
    value = loser;
  }
}

// The ten measures of HAMMER_SPREAD. Item 0 stands for the nodes that do not count.
void spread(const NodeCounts& counts, uint32_t* out) {
  std::array<uint32_t, 3> most{};
  std::array<uint32_t, 3> least{};  // Less one, so that "none" is the greatest.
  least.fill(UINT32_MAX);
  for (const uint32_t item : counts.seen()) {
    const uint32_t count = one_if(item != 0) * counts[item].occurrences;
    out[0] += one_if(count > 0);
    out[1] += count;
    out[2] += one_if(count == 1);
    keep_three(most, count, std::greater());
    keep_three(least, count - 1, std::less());
  }
  out[3] = out[0] - out[2];
  for (size_t place = 0; place < 3; ++place) {
    out[4 + place] = most[place];
    out[7 + place] = least[place] + 1;
  }
}

void measure_parents(const Clause& clause, Measures& out) {
  if (clause.parents[0] == nullptr) return;
  const Clause& first = *clause.parents[0];
  const Clause& second = clause.parents[1] != nullptr ? *clause.parents[1] : first;
  out[m::goal_parents] = one_if(first.lineage.goal) + one_if(second.lineage.goal);
  out[m::input_parents] = one_if(first.lineage.depth == 0) + one_if(second.lineage.depth == 0);
  out[m::shorter_parent] = std::min(first.size, second.size);
  out[m::longer_parent] = std::max(first.size, second.size);
  out[m::shallower_parent] = std::min(first.lineage.depth, second.lineage.depth);
  const uint32_t larger = std::max(first.node_count(), second.node_count());
  const uint32_t own = clause.node_count();
  out[m::growth] = excess(own, larger);
  out[m::shrinkage] = excess(larger, own);
  out[m::new_formulas] = excess(out[m::formulas], std::max(std::popcount(first.lineage.formulas),
                                                           std::popcount(second.lineage.formulas)));
}

}  // namespace

Measurer::Measurer(const InputStatistics& statistics)
    : statistics_(&statistics), symbols_(statistics.symbols.size()), variables_(kVariableRange) {}

void Measurer::count_symbols(const FlatClause& clause) {
  symbols_.recount(clause.nodes(), [](const FlatNode& node) { return node.symbol; });
}

void Measurer::shape(const FlatClause& clause, Measures& out) {
  literal_forms(clause, out);
  literal_partners(clause, out);
  terms(clause, out);
  symbols(clause, out);
  out[m::size_against_goal] = share(out[m::nodes], statistics_->largest_goal);
  out[m::depth_against_goal] = excess(out[m::term_depth], statistics_->goal_depth);
}

void Measurer::literal_forms(const FlatClause& clause, Measures& out) const {
  std::array<uint32_t, 2> variables{};  // By sign.
  uint32_t shared = 0;
  uint64_t predicates = 0;
  uint32_t smallest = UINT32_MAX;
  for (const FlatNode& node : clause.atoms()) {
    const Term& atom = *node.term;
    const uint32_t positive = one_if(node.positive);
    out[m::positives] += positive;
    out[m::nodes] += node.size;
    out[m::positive_nodes] += positive * node.size;
    raise(out[m::largest_literal], node.size);
    lower(smallest, node.size);
    out[m::negative_equations - positive] += atom.is_equation;
    out[m::ground_negatives - positive] += one_if(atom.is_ground());
    out[m::open_literals] += one_if(!atom.is_ground());
    out[m::guards] += (1 - positive) * one_if(node.size == atom.occurrences + 1);
    const uint64_t bit = uint64_t{1} << (stored_scramble(2 * node.symbol + positive) >> 58);
    out[m::repeated_predicates] += one_if((predicates & bit) != 0);
    predicates |= bit;
    shared |= (variables[0] | variables[1]) & atom.variable_mask;
    variables[positive] |= atom.variable_mask;
    if (atom.is_equation) {
      const Term& left = *atom.argument(0);
      const Term& right = *atom.argument(1);
      out[m::variable_sides] +=
          positive * (one_if(left.is_variable()) + one_if(right.is_variable()));
      const auto [smaller, larger] =
          std::minmax({clause.side(node, 0).second, clause.side(node, 1).second});
      raise(out[m::side_difference], larger - smaller);
    }
  }
  out[m::literals] = clause.atoms().size();
  out[m::negatives] = out[m::literals] - out[m::positives];
  out[m::smallest_literal] = std::min(smallest, out[m::nodes]);
  out[m::variables] = std::popcount(variables[0] | variables[1]);
  out[m::unguarded_variables] = std::popcount(variables[1] & ~variables[0]);
  out[m::negative_variables] = std::popcount(variables[0] & ~variables[1]);
  out[m::local_variables] = out[m::variables] - std::popcount(shared);
}

// A literal's partners are the input literals that might resolve it away.
void Measurer::literal_partners(const FlatClause& clause, Measures& out) const {
  uint32_t fewest = UINT32_MAX;
  for (const FlatNode& node : clause.atoms()) {
    const SymbolFacts& facts = statistics_->symbols[node.symbol];
    const uint32_t sign = one_if(node.positive);
    out[m::goal_literals] += one_if(statistics_->is_goal_literal(node, node.positive));
    out[m::opposed_goal_literals] += one_if(statistics_->is_goal_literal(node, !node.positive));
    out[m::goal_predicates] += one_if(facts.goal_literals[sign] != 0);
    out[m::opposed_goal_predicates] += one_if(facts.goal_literals[1 - sign] != 0);
    out[m::foreign_negatives - sign] += one_if(!facts.in_goal);
    out[m::without_unit_partner] += one_if(facts.units[1 - sign] == 0);
    raise(out[m::negative_rarity - sign], facts.rarity);
    raise(out[m::most_partners], facts.literals[1 - sign]);
    lower(fewest, facts.literals[1 - sign]);
  }
  out[m::fewest_partners] = std::min(fewest, out[m::most_partners]);
}

void Measurer::terms(const FlatClause& clause, Measures& out) const {
  uint32_t largest = 0;
  uint32_t largest_in_goal = 0;
  uint32_t in_goal = 0;
  uint32_t compound = 0;
  uint32_t compound_in_goal = 0;
  uint32_t foreign_ground = 0;
  uint32_t nestings = 0;
  uint32_t edges = 0;
  uint32_t goal_edges = 0;
  uint32_t input_edges = 0;
  for (const FlatNode& node : clause.terms()) {
    const Term& term = *node.term;
    const FlatNode& parent = clause.nodes()[node.parent];
    const uint32_t has_arguments = one_if(node.arity != 0);
    const uint32_t of_goal = one_if(node.in_goal);
    raise(largest, node.size);
    raise(largest_in_goal, of_goal * node.size);
    in_goal += of_goal;
    compound += has_arguments;
    compound_in_goal += has_arguments & of_goal;
    foreign_ground += has_arguments & ~of_goal & one_if(term.is_ground());
    nestings += one_if(node.symbol == parent.symbol);
    const uint32_t is_edge = one_if(node.symbol != 0) & ~parent.term->is_equation;
    const uint32_t marks = is_edge * statistics_->edge(parent, node);
    edges += is_edge;
    goal_edges += one_if((marks & InputStatistics::kInGoal) != 0);
    input_edges += one_if((marks & InputStatistics::kInInput) != 0);
  }
  out[m::term_depth] = clause.nodes().empty() ? 0 : clause.nodes().back().depth;
  out[m::largest_term] = largest;
  out[m::self_nestings] = nestings;
  out[m::goal_terms] = compound_in_goal;
  out[m::largest_goal_term] = largest_in_goal;
  out[m::goal_term_cover] = share(largest_in_goal, statistics_->largest_goal_term);
  out[m::goal_term_share] = share(in_goal, clause.terms().size());
  out[m::foreign_ground_terms] = foreign_ground;
  out[m::foreign_open_terms] = compound - compound_in_goal - foreign_ground;
  out[m::goal_edges] = goal_edges;
  out[m::foreign_edges] = edges - goal_edges;
  out[m::novel_edges] = edges - input_edges;
  out[m::goal_edge_share] = share(goal_edges, edges);
}

void Measurer::symbols(const FlatClause& clause, Measures& out) const {
  uint32_t goal_rarity = 0;
  uint32_t levels = 0;
  uint32_t fewest_formulas = UINT32_MAX;
  for (const uint32_t symbol : symbols_.seen()) {
    if (symbol == 0) continue;
    const SymbolFacts& facts = statistics_->symbols[symbol];
    const uint32_t count = symbols_[symbol].occurrences;
    const uint32_t in_goal = one_if(facts.in_goal);
    const uint32_t foreign = 1 - in_goal;
    const uint32_t skolem = one_if(facts.skolem);
    ++out[m::symbols];
    out[m::definitions] += one_if(facts.definition);
    out[m::axiom_skolems] += skolem * foreign;
    out[m::axiom_skolem_nodes] += skolem * foreign * count;
    out[m::goal_skolems] += skolem * in_goal;
    out[m::goal_skolem_nodes] += skolem * in_goal * count;
    out[m::foreign_symbols] += foreign;
    out[m::foreign_nodes] += foreign * count;
    out[m::foreign_rarity] += foreign * facts.rarity;
    goal_rarity += in_goal * facts.rarity;
    raise(out[m::greatest_rarity], (1 - skolem) * facts.rarity);
    lower(fewest_formulas, facts.formulas | -skolem);
    raise(out[m::greatest_level], facts.level);
    levels += facts.level;
  }
  const uint32_t distinct = std::max(out[m::symbols], 1U);
  const uint32_t symbol_nodes = clause.nodes().size() - symbols_[0].occurrences;
  out[m::variable_nodes] = symbols_[0].occurrences;
  out[m::variable_share] = share(out[m::variable_nodes], clause.nodes().size());
  out[m::goal_skolem_cover] = share(out[m::goal_skolems], statistics_->goal_skolems);
  out[m::goal_symbol_share] = share(symbol_nodes - out[m::foreign_nodes], symbol_nodes);
  out[m::goal_cover] = share(out[m::symbols] - out[m::foreign_symbols], statistics_->goal_symbols);
  out[m::goal_rarity_cover] = share(goal_rarity, statistics_->goal_rarity);
  out[m::mean_rarity] = (goal_rarity + out[m::foreign_rarity]) / distinct;
  out[m::fewest_formulas] = std::min(fewest_formulas, statistics_->formulas);
  out[m::mean_level] = 10 * levels / distinct;
}

void Measurer::occurrences(const FlatClause& clause, Measures& out) {
  variables_.recount(clause.terms(), [](const FlatNode& node) {
    return static_cast<uint32_t>(std::clamp<int32_t>(-node.term->head, 0, kVariableRange - 1));
  });
  spread(variables_, &out[m::variable_distinct]);
  spread(symbols_, &out[m::symbol_distinct]);
}

void Measurer::derivation(const Clause& clause, Measures& out) const {
  const Lineage& lineage = clause.lineage;
  out[m::rule] = static_cast<uint32_t>(clause.origin);
  for (const Step& step : clause.steps()) {
    out[m::simplifications] += one_if(step.kind != Step::Kind::focus);
    out[m::rewrites] += one_if(step.kind == Step::Kind::rewrite);
    out[m::cuts] += one_if(step.kind == Step::Kind::subsumption_resolution);
  }
  out[m::assertions] = clause.assertion_count;
  out[m::depth] = lineage.depth;
  out[m::steps] = lineage.steps;
  out[m::leaves] = lineage.leaves;
  out[m::goal_leaves] = lineage.goal_leaves;
  out[m::axiom_leaves] = excess(lineage.leaves, lineage.goal_leaves);
  out[m::goal_leaf_share] = share(lineage.goal_leaves, lineage.leaves);
  out[m::formulas] = std::popcount(lineage.formulas);
  out[m::formula_share] = share(out[m::formulas], std::min(statistics_->formulas, 64U));
  out[m::leaves_per_formula] = share(out[m::axiom_leaves], out[m::formulas]) / 10;
  out[m::from_goal] = one_if(lineage.goal);
  out[m::support] = one_if(lineage.support);
  out[m::sine_level] = lineage.sine_level;
  out[m::far_level] = lineage.far_level;
  if (clause.kind == InferenceKind::input)
    out[m::siblings] = statistics_->siblings[clause.input_index()];
  measure_parents(clause, out);
}

void Measurer::problem(const SearchView& search, Measures& out) const {
  FlatClause flat;
  for (size_t index = 0; index < search.input_clauses.size(); ++index) {
    if (statistics_->decoder && search.input->term_names.has_clause(index)) continue;
    statistics_->read(*search.input_clauses[index], flat);
    ++out[m::input_clauses];
    Measures clause{};
    literal_forms(flat, clause);
    const uint32_t goal = one_if(search.input->clauses[index].goal);
    const uint32_t unit = one_if(clause[m::literals] == 1);
    out[m::input_literals] += clause[m::literals];
    out[m::input_nodes] += flat.nodes().size();
    out[m::goal_clauses] += goal;
    out[m::unit_axioms - goal] += unit;
    out[m::horn_axioms - goal] += one_if(clause[m::positives] <= 1);
    out[m::ground_axioms - goal] += one_if(clause[m::variables] == 0);
    out[m::positive_axioms] += (1 - goal) * one_if(clause[m::negatives] == 0);
    out[m::equational_clauses] +=
        one_if(clause[m::positive_equations] + clause[m::negative_equations] > 0);
    out[m::unit_equations] += unit * clause[m::positive_equations];
    if (!flat.nodes().empty()) raise(out[m::input_depth], flat.nodes().back().depth);
  }
  for (uint32_t index = 0; index < search.input->symbols.size(); ++index) {
    if (statistics_->decoder && search.input->term_names.has_symbol(index)) continue;
    const cnf::ClauseSymbol& symbol = search.input->symbols[index];
    if (symbol.kind == cnf::ClauseSymbolKind::predicate) ++out[m::predicates];
    if (symbol.kind == cnf::ClauseSymbolKind::function)
      ++out[symbol.arity() == 0 ? m::constants : m::functions];
    raise(out[m::greatest_arity], symbol.arity());
    out[m::arity_sum] += symbol.arity();
  }
  out[m::input_formulas] = statistics_->formulas;
  out[m::goal_depth] = statistics_->goal_depth;
  out[m::goal_symbols] = statistics_->goal_symbols;
}

void Measurer::encoding(const FlatClause& clause, Measures& out) const {
  uint32_t proper_variables = 0;
  uint32_t guarded_variables = 0;
  for (const FlatNode& node : clause.atoms()) {
    const Term& atom = *node.term;
    const cnf::SymbolRole role = statistics_->symbols[node.symbol].role;
    if (role == cnf::SymbolRole::guard && node.symbol == symbol_of(atom)) {
      const Term& typed = *atom.argument(statistics_->decoder->guarded(node.symbol));
      const m::Key form = typed.is_ground() ? m::ground_guards : m::open_guards;
      ++out[node.positive ? m::positive_guards : typed.is_variable() ? m::variable_guards : form];
      guarded_variables |= typed.variable_mask;
      continue;
    }
    ++out[m::proper_literals];
    out[m::proper_negatives] += one_if(!node.positive);
    out[m::proper_nodes] += node.size;
    out[m::proper_ground_literals] += one_if(atom.is_ground());
    out[m::proper_goal_literals] += one_if(node.in_goal);
    out[m::variable_predicates] += one_if(role != cnf::SymbolRole::plain);
    proper_variables |= atom.variable_mask;
  }
  out[m::proper_variables] = std::popcount(proper_variables);
  out[m::only_guarded_variables] = std::popcount(guarded_variables & ~proper_variables);
  uint32_t variable_heads = 0;
  uint32_t partial = 0;
  for (const FlatNode& node : clause.terms()) {
    const SymbolFacts& facts = statistics_->symbols[node.symbol];
    variable_heads += one_if(facts.role == cnf::SymbolRole::apply);
    partial += one_if(node.arity < facts.arity);
  }
  out[m::variable_heads] = variable_heads;
  out[m::partial_applications] = partial;
}

void Measurer::style(const SearchView& search, Measures& out) const {
  uint32_t literals = 0;
  uint32_t guards = 0;
  for (const SymbolFacts& facts : statistics_->symbols) {
    const uint32_t own = facts.literals[0] + facts.literals[1];
    literals += own;
    guards += one_if(facts.role == cnf::SymbolRole::guard) * own;
    out[m::apply_symbols] += one_if(facts.role == cnf::SymbolRole::apply);
  }
  uint32_t applications = 0;
  for (const cnf::ClauseNode& node : search.input->nodes) {
    applications += one_if(node.head >= 0 &&
                           statistics_->symbols[node.head + 1].role == cnf::SymbolRole::apply);
  }
  out[m::sorts] = search.input->sorts.size();
  out[m::guard_share] = share(guards, literals);
  out[m::encoding_share] = share(applications, search.input->nodes.size());
}

}  // namespace hammer::guidance
