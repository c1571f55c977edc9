// What is active when a search saturates must entail every input clause, and be satisfiable.
//
// A lost clause changes the verdict only rarely, but it nearly always breaks this property.
#include "prover/saturation/saturation.hpp"

#include "prover/passive/weight_table.hpp"
#include "tests/prover/properties/trial.hpp"

namespace hammer::properties {
namespace {

constexpr saturation::Limits kLimits = {.work = 3'000};

// DPLL. It guesses at random, so that the assignment moves more than it must.
class SmallSolver : public splitting::SatSolver {
 public:
  explicit SmallSolver(Trial& trial) : trial_(trial) {}

  std::optional<std::vector<int32_t>> solve(
      std::span<const splitting::PropositionalClause> added) override {
    clauses_.insert(clauses_.end(), added.begin(), added.end());
    model_.clear();
    budget_ = 3'000;
    return extend() ? std::optional(model_) : std::nullopt;
  }

 private:
  [[nodiscard]] bool holds(int32_t literal) const {
    return std::ranges::count(model_, literal) > 0;
  }

  bool extend() {
    if (--budget_ < 0) throw Interrupted();
    std::optional<splitting::PropositionalClause> shortest;
    for (const splitting::PropositionalClause& clause : clauses_) {
      if (std::ranges::any_of(clause, [&](int32_t literal) { return holds(literal); })) continue;
      splitting::PropositionalClause open = clause;
      std::erase_if(open, [&](int32_t literal) { return holds(-literal); });
      if (!shortest || open.size() < shortest->size()) shortest = open;
    }
    if (!shortest) return true;
    if (shortest->empty()) return false;
    const int32_t guess = (*shortest)[trial_.below(shortest->size())];
    for (const int32_t literal : {guess, -guess}) {
      model_.push_back(literal);
      if (extend()) return true;
      model_.pop_back();
    }
    return false;
  }

  Trial& trial_;
  std::vector<splitting::PropositionalClause> clauses_;
  std::vector<int32_t> model_;
  int budget_ = 0;
};

uint32_t add_term(cnf::ClauseSet& set, const Term* term, bool grounding) {
  std::vector<uint32_t> arguments;
  for (const Term* part : term->arguments()) arguments.push_back(add_term(set, part, grounding));
  const int32_t head =
      grounding && term->is_variable() ? Trial::kFirstWitness + ~term->head : term->head;
  set.nodes.push_back({head, static_cast<uint32_t>(set.arguments.size())});
  set.arguments.insert(set.arguments.end(), arguments.begin(), arguments.end());
  return set.nodes.size() - 1;
}

cnf::InputClause& add_clause(cnf::ClauseSet& set, std::span<const Literal> literals,
                             bool grounding = false) {
  cnf::InputClause& clause = set.clauses.emplace_back();
  for (const Literal literal : literals) {
    clause.literals.push_back({add_term(set, literal.atom(), grounding), literal.positive()});
  }
  return clause;
}

// The judge does without the devices that lose clauses most easily.
saturation::Outcome judge(const cnf::ClauseSet& clauses, Options options,
                          splitting::SatSolver& solver) {
  options.splitting = Splitting::off;
  options.delete_orphans = false;
  options.early_units = 0;
  options.early_rewriting = 0;
  options.refresh_share = 0;
  Control control(60);
  return saturation::Saturation(clauses, options, solver, {}).run(control, kLimits);
}

Options complete_options(Trial& trial) {
  Options options = trial.space.options;
  options.set_of_support = false;
  options.polarities = Polarities::plain;
  options.resolution = ResolutionPremises::all;
  options.superposition = SuperpositionSources::all;
  if (options.selection >= Selection::any_heavy) options.selection = Selection::heavy_negative;
  if (trial.percent(40)) options.splitting = Splitting::all;
  const auto priority = trial.one_of({Priority::constant, Priority::prefer_goal,
                                      Priority::prefer_units, Priority::few_assertions});
  options.queues = {{.picks = 1, .priority = priority, .weight = "fifo", .parameters = {}}};
  const passive::WeightRow& row =
      passive::weight_table()[trial.below(passive::weight_table().size())];
  QueueSpec& second = options.queues.emplace_back();
  second.picks = trial.one_of({1, 5, 50});
  second.weight = row.name;
  for (const auto& parameter : row.parameters) second.parameters.push_back(parameter.initial);
  return options;
}

}  // namespace

int saturation_loses_no_clause(Trial& trial) {
  trial.first_variable = 0;
  trial.variables = trial.one_of({0, 0, 3, 10, 25});
  trial.nesting = trial.one_of({0, 10, 25});
  trial.equality = trial.one_of({30, 60, 80, 100});
  trial.constants = 4 + trial.below(Trial::kConstants - 3);
  const uint32_t units = trial.one_of({0, 15, 30});
  cnf::ClauseSet input = trial.signature;
  std::vector<Clause*> clauses(8 + trial.below(30));
  for (Clause*& clause : clauses) {
    clause = trial.clause(trial.percent(units) ? 1 : trial.one_of({2, 2, 2, 3}));
    add_clause(input, clause->literals()).goal = trial.percent(40);
  }
  const Options options = complete_options(trial);
  SmallSolver solver(trial);
  Control control(60);
  saturation::Saturation search(input, options, solver, {});
  if (search.run(control, kLimits) != saturation::Outcome::saturated) return 0;

  cnf::ClauseSet active = trial.signature;
  active.symbols = search.space().input.symbols;  // With the names of terms.
  for (const saturation::Saturation::GivenClause& given : search.given_clauses()) {
    if (given.activated->state != ClauseState::active) continue;
    require(search.splitter().holds(*given.activated), "an active clause's assertions hold");
    add_clause(active, given.activated->literals());
  }
  require(judge(active, options, solver) != saturation::Outcome::refuted,
          "the active clauses have a model");
  for (const Clause* clause : clauses) {
    cnf::ClauseSet denial = active;
    for (const Literal literal : clause->literals()) {
      add_clause(denial, std::array{literal.negated()}, true);
    }
    require(judge(denial, options, solver) != saturation::Outcome::saturated,
            "they entail each input clause");
  }
  return 1;
}

}  // namespace hammer::properties
