// Every option of a strategy, declared once. The strategy files, the manual, the random tests and
// the tuner all read this table through `hammer._prover.option_table`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

// FLAG(name, default, help)
// NUMBER(type, name, default, least, greatest, "values that the tuner draws from", help)
// CHOICE(Enum, name, default, help, values...)
// clang-format off
#define HAMMER_OPTIONS(FLAG, NUMBER, CHOICE) \
  NUMBER(double, sine_tolerance, 0, 0, 100, "0 0 0 0 1 1.2 1.5 2 3 5", \
         "SInE: a symbol triggers a premise if it is at most this many times as common as the premise's rarest. 0 keeps all premises.") \
  NUMBER(int, sine_depth, 0, 0, 100, "0 0 0 1 2 3 4", \
         "SInE: rounds of triggering. 0 runs to the end.") \
  NUMBER(int, sine_generality, 0, 0, 1000, "0 0 0 2 5", \
         "SInE: a symbol in at most this many formulas always triggers.") \
  NUMBER(int, premise_limit, 0, 0, 1000000, "0 0 0 0 16 32 64 128 256 512", \
         "Keep at most this many premises, best ranked first. 0 sets no limit.") \
  CHOICE(PremiseRanking, premise_ranking, sine, \
         "What ranks premises for premise_limit: closeness to the goal, or a learned selector.", \
         sine, learned) \
  NUMBER(int, naming_threshold, 24, 2, 100000, "4 8 24 24 128 1024", \
         "Name a subformula when its formula would give more clauses than this.") \
  FLAG(miniscoping, true, "Push quantifiers inwards before Skolemising.") \
  FLAG(remove_unused, true, "Remove pure predicates and unused definitions.") \
  FLAG(unfold_definitions, false, "Replace symbols that a unit equation defines.") \
  CHOICE(OrderingKind, ordering, kbo, "The term ordering.", kbo, lpo) \
  CHOICE(Precedence, precedence, rare, "Which symbols are great.", \
         rare, common, arity, low_arity, late, early, far_from_goal, near_goal, random) \
  CHOICE(SymbolWeights, symbol_weights, uniform, "Symbol weights of KBO.", \
         uniform, rarity_rank, arity, precedence_rank) \
  CHOICE(LiteralOrder, literal_order, equality_least, "How literals compare.", \
         as_terms, equality_least, by_predicate) \
  CHOICE(Selection, selection, heavy_negative, \
         "Which literals take part in inferences. Those named any_* lose completeness.", \
         none, complex_negative, heavy_negative, maximal_or_negative, specific_negative, \
         always_negative, lookahead, any_heavy, any_negative, any_specific, any_lookahead) \
  FLAG(set_of_support, false, "Make no inference among the axioms alone.") \
  FLAG(support_selects_all, false, "Under set_of_support, every literal of an axiom takes part.") \
  FLAG(unit_resulting, false, "Also resolve all but one literal of a clause against units at once.") \
  CHOICE(ExtensionalityGoals, extensionality, off, \
         "Resolve a goal s != t with an input law X = Y or f(A) = X: unit goals, or ground literals too.", \
         off, units, ground) \
  CHOICE(Splitting, splitting, all, "Which clauses AVATAR splits into variable-disjoint parts.", \
         off, all, picked, goal, ground) \
  FLAG(keep_retracted, false, "Processed clauses return when their split assertions hold again.") \
  CHOICE(NewRewriting, rewrite_new, oriented, "The equations that rewrite new clauses.", \
         oriented, all) \
  CHOICE(Stage, subsumption, picked, "When non-unit clauses subsume and cut a clause.", \
         picked, generated) \
  NUMBER(int, early_units, 0, 0, 100000, "0 0 6 12 40", \
         "Unit clauses of up to this many symbols subsume and cut while they still wait.") \
  NUMBER(int, chaining, 0, 0, 100, "0 0 2 4 8", \
         "Cut a literal if input clauses refute it by backward chaining to this depth.") \
  FLAG(chain_new, true, "Chain for the ground literals of new clauses too, not only for picked ones.") \
  FLAG(subsumption_resolution, true, "Cut a literal if a clause subsumes the rest with its negation.") \
  CHOICE(BackwardRules, backward_simplification, subsumption, \
         "What a picked clause does to processed ones, beside rewriting them.", \
         none, subsumption, subsumption_resolution) \
  FLAG(condensation, false, "Replace a picked clause by a factor that subsumes it.") \
  CHOICE(VariableElimination, variable_elimination, terms, \
         "Resolve away X != t where t is a variable; also any term in input clauses; or in all, which loses completeness.", \
         off, variables, terms, eager) \
  FLAG(ac_redundancy, false, "Delete equations that hold by associativity and commutativity.") \
  FLAG(delete_orphans, true, "Skip waiting clauses whose parent was found redundant.") \
  FLAG(prefer_initial, false, "Pick all input clauses before any derived one. Off under a model.") \
  NUMBER(double, nongoal_factor, 1, 0.1, 100, "1 1 1.2 1.5 2 3 5 10", \
         "Multiplies the weight of clauses that do not descend from the goal.") \
  NUMBER(double, level_factor, 0, 0, 10, "0 0 0 0.1 0.3 1", \
         "A clause's weight grows by this share for each SInE level.") \
  CHOICE(ModelRanking, model_ranking, binary, \
         "The model's queue: weights 1 and 10 at probability 0.5, or by probability.", \
         binary, probability) \
  NUMBER(double, model_share, 0.5, 0.01, 0.99, "0.5 0.67 0.8 0.9", \
         "The share of picks that the model's queue gets in cooperation.") \
  FLAG(model_layers, false, "Every second turn of the other queues serves the model's positives first.") \
  NUMBER(double, model_noise, 0, 0, 10, "0 0 0.3 0.6 1", \
         "Seeded noise added to the model's margin, for variety between slices.") \
  NUMBER(int, seed, 0, 0, 1000000000, "0 1 2 3 4 5 6 7", \
         "Shuffles the input clauses and their literals. 0 keeps their order.") \
  NUMBER(int, waiting_limit, 400000, 100, 1000000000, "400000", \
         "Past this many waiting clauses the worse half is dropped.")

// The priorities of a queue: ROW(name, help).
#define HAMMER_PRIORITIES(ROW) \
  ROW(constant, "All clauses alike.") \
  ROW(defer_sos, "Input clauses, and descendants of those with no positive literal, come last.") \
  ROW(prefer_processed, "Clauses that return from the processed set come first.") \
  ROW(prefer_watchlist, "Clauses that subsume a hint come first.") \
  ROW(prefer_watchlist_relevant, "By the completion ratio of the watchlists that a clause matches.") \
  ROW(prefer_goal, "Descendants of the goal come first.") \
  ROW(prefer_nongoal, "Clauses that do not descend from the goal come first.") \
  ROW(prefer_ground, "Ground clauses come first.") \
  ROW(prefer_units, "Unit clauses come first.") \
  ROW(prefer_horn, "Clauses with at most one positive literal come first.") \
  ROW(few_assertions, "Clauses that rest on fewer split assertions come first.") \
  ROW(low_level, "Clauses of a lower SInE level come first.")
// clang-format on

namespace hammer {

#define HAMMER_SKIP(...)
#define HAMMER_ENUM(Enum, name, initial, help, ...) enum class Enum : uint8_t { __VA_ARGS__ };
HAMMER_OPTIONS(HAMMER_SKIP, HAMMER_SKIP, HAMMER_ENUM)

#define HAMMER_NAME(name, help) name,
enum class Priority : uint8_t { HAMMER_PRIORITIES(HAMMER_NAME) };

struct QueueSpec {
  int picks = 1;  // Consecutive turns in the round robin.
  Priority priority = Priority::constant;
  std::string weight;              // A row of the table in queues/weight_table.hpp.
  std::vector<double> parameters;  // In that row's order.
};

// S, S⊙M and S⊕M.
enum class GuidanceMode : uint8_t { none, solo, coop };

struct Options {
#define HAMMER_FLAG_FIELD(name, initial, help) bool name = initial;
#define HAMMER_NUMBER_FIELD(type, name, initial, ...) type name = initial;
#define HAMMER_CHOICE_FIELD(Enum, name, initial, ...) Enum name = Enum::initial;
  HAMMER_OPTIONS(HAMMER_FLAG_FIELD, HAMMER_NUMBER_FIELD, HAMMER_CHOICE_FIELD)
  std::vector<QueueSpec> queues;
};

}  // namespace hammer
