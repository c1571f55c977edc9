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
         "SInE selects premises by following symbols out from the goal. A symbol triggers a " \
         "premise if it is at most this many times as common as the premise's rarest symbol. " \
         "With 0, all premises are kept.") \
  NUMBER(int, sine_depth, 0, 0, 100, "0 0 0 1 2 3 4", \
         "SInE stops after this many rounds of triggering. With 0, it runs until nothing new " \
         "is triggered.") \
  NUMBER(int, sine_generality, 0, 0, 1000, "0 0 0 2 5", \
         "In SInE, a symbol that occurs in at most this many formulas triggers all of them.") \
  NUMBER(int, premise_limit, 0, 0, 1000000, "0 0 0 0 16 32 64 128 256 512", \
         "At most this many premises are kept, the best ranked first. With 0, there is no " \
         "limit.") \
  CHOICE(PremiseRanking, premise_ranking, sine, \
         "This ranks the premises for `premise_limit`. With `sine`, those closest to the goal " \
         "come first. With `learned`, a premise selector decides. With `first` or `last`, " \
         "the order of the input does.", \
         sine, learned, first, last) \
  NUMBER(double, premise_cutoff, 0, 0, 1, "0 0 0.02 0.05 0.1 0.2 0.3 0.4", \
         "With a `learned` ranking, a premise is dropped if the selector gives it a lower chance " \
         "than this of being used. The best one is always kept.") \
  CHOICE(GoalGuess, guess_goal, off, \
         "If the problem has no conjecture and no negated conjecture, some formulas count as its " \
         "goal: the `last` one, or those with the constants that the fewest formulas have " \
         "(`rare`).", \
         off, last, rare) \
  CHOICE(GoalExtent, goal_extent, conjecture, \
         "The goal is the conjecture alone, or also the formulas whose role is `hypothesis`, or " \
         "those and the formulas that are `guessed` to be hypotheses.", \
         conjecture, hypotheses, guessed) \
  CHOICE(DefinitionUnfolding, unfolding, definitions, \
         "The translation replaces defined constants by their values: none, those whose formula " \
         "has the role `definition`, also those to which an axiom gives a small value, or all " \
         "that an axiom defines.", \
         none, definitions, small, all) \
  NUMBER(int, type_rounds, 3, 1, 20, "1 2 2 3 3 4 6", \
         "Monomorphisation runs for this many rounds. Each matches the polymorphic premises " \
         "against the instances of symbols that are known so far.") \
  NUMBER(int, type_instances, 4, 1, 1000, "1 2 3 4 8 16 48", \
         "A polymorphic premise gets at most this many instances in one round.") \
  NUMBER(int, type_instance_limit, 500, 1, 100000, "40 80 150 300 500 1000", \
         "The polymorphic premises get at most this many instances in all.") \
  NUMBER(double, type_novelty, 1, 0, 1, "0.05 0.2 0.4 0.7 1 1", \
         "An instance is left out if more than this share of its polymorphic symbols is new to " \
         "the problem. Rare symbols count for more.") \
  CHOICE(Lambdas, lambdas, subterms, \
         "A lambda is lifted to a new symbol, whose arguments are its free variables, or its " \
         "largest subterms without the bound variable, or those and its partial applications " \
         "(`heads`). Or it is written with the combinators S, K, I, B and C.", \
         variables, subterms, heads, combinators) \
  CHOICE(Arities, arities, linked, \
         "This says how many arguments a symbol takes directly, and not through an apply " \
         "symbol. With `least`, it takes the fewest with which it occurs. With `linked`, it " \
         "takes all, and an equation links each partial application that occurs. `all_linked` " \
         "also links those that a variable could stand for.", \
         least, linked, all_linked, none) \
  CHOICE(FunctionEquations, function_equations, both, \
         "An equation between functions is stated at all arguments, or as it stands, or in both " \
         "ways where a side is also passed as an argument.", \
         applied, unapplied, both) \
  CHOICE(FunctionExtensionality, function_extensionality, congruence, \
         "This says that functions with equal values are equal: by an axiom for each function " \
         "type, by one for each argument that is a function (`congruence`), or by one for each " \
         "pair of function terms of which the goal has one.", \
         off, types, congruence, pairs) \
  FLAG(boolean_equations, true, \
         "A symbol that stands for a formula in an argument is said to equal the truth value of " \
         "that formula.") \
  NUMBER(int, boolean_cases, 2, 0, 10, "0 0 1 2 4 6", \
         "A premise with at most this many universal variables of type $o is replaced by its " \
         "instances at true and false.") \
  NUMBER(int, pattern_rounds, 0, 0, 10, "0 0 1 1 2 3", \
         "Higher-order pattern matching runs for this many rounds, and instantiates the " \
         "premises with lambdas from the goal.") \
  CHOICE(Primitives, primitives, off, \
         "Function variables are tried at general lambdas: those made of truth values, equality " \
         "and projections, or also those with one connective or composition (`logic`).", \
         off, equality, logic) \
  FLAG(goal_abstractions, false, \
         "Predicate variables are tried at parts of the goal with one constant abstracted, as " \
         "an induction needs.") \
  CHOICE(LambdaUse, lambda_use, instances, \
         "Primitives and goal abstractions instantiate the outermost variables of premises, or " \
         "are only defined, so that the search may choose them for any variable.", \
         instances, definitions) \
  NUMBER(int, lambda_limit, 64, 1, 100000, "8 16 32 64 128 256", \
         "Pattern matching makes at most this many instances, and so do primitives and goal " \
         "abstractions.") \
  NUMBER(int, naming_threshold, 24, 2, 100000, "4 8 24 24 128 1024", \
         "A subformula is replaced by a new predicate when its formula would otherwise give " \
         "more clauses than this.") \
  FLAG(miniscoping, true, \
         "Quantifiers are pushed inwards before Skolemisation, so that Skolem functions get " \
         "fewer arguments.") \
  FLAG(remove_unused, true, \
         "Before the search, unused definitions are removed, and so are clauses with a pure " \
         "predicate, which is one that occurs with only one sign.") \
  FLAG(unfold_definitions, false, \
         "Before the search, a symbol that a unit equation defines is replaced by its " \
         "definition.") \
  CHOICE(GuardErasure, erase_guards, off, \
         "A first search ignores type guards, and a second confirms what it finds. A clause " \
         "that is plainly false without its guards keeps them (`safe`), or is left out (`all`).", \
         off, safe, all) \
  FLAG(erase_extensionality, false, \
         "Under `erase_guards`, a clause also loses its guards if it equates two variables " \
         "unless something holds of them, as the extensionality of sets does.") \
  CHOICE(OrderingKind, ordering, kbo, \
         "Terms are compared by the Knuth-Bendix ordering (`kbo`) or by the lexicographic path " \
         "ordering (`lpo`).", kbo, lpo) \
  CHOICE(ArgumentOrder, argument_order, left_first, \
         "Where two terms have the same head, the ordering compares their arguments starting " \
         "from the left or from the right.", \
         left_first, right_first) \
  CHOICE(Precedence, precedence, rare, \
         "This says which symbols are greatest in the term ordering: the rare or the common " \
         "ones, those of high or of low arity, those that first occur late or early, those far " \
         "from the goal or near it, or those that `seed` draws.", \
         rare, common, arity, low_arity, late, early, far_from_goal, near_goal, random) \
  CHOICE(Lift, lift, none, \
         "Some symbols are lifted above all others in the precedence: those of the goal, those " \
         "of unit clauses, the constants, or the unary functions. With `unary`, the greatest of " \
         "them also weighs 0 in the Knuth-Bendix ordering.", \
         none, goal, units, constants, unary) \
  CHOICE(SymbolWeights, symbol_weights, uniform, \
         "In the Knuth-Bendix ordering, a symbol weighs 1, its rank by rarity, its arity plus " \
         "1, its rank in the precedence, or its rank from the top of the precedence " \
         "(`falling_rank`). A constant always weighs 1.", \
         uniform, rarity_rank, arity, precedence_rank, falling_rank) \
  CHOICE(LiteralOrder, literal_order, equality_least, \
         "With `as_terms`, literals compare as their terms do. With `equality_least`, " \
         "equations are smaller than all other literals. With `by_predicate`, that holds too, " \
         "and other literals compare by their predicates first.", \
         as_terms, equality_least, by_predicate) \
  CHOICE(TermNaming, name_terms, off, \
         "Each ground subterm of the goal, or of `all` input clauses, gets a new constant as its " \
         "name, to which it is rewritten. This is Twee's goal transformation.", \
         off, goal, all) \
  CHOICE(Uncurrying, uncurry, off, \
         "A term that an apply symbol builds from a known function gets a symbol of its own, to " \
         "which it is rewritten. With `predicates`, that symbol is a predicate if it would occur " \
         "only below the truth predicate.", \
         off, functions, predicates) \
  CHOICE(Selection, selection, heavy_negative, \
         "The literal selection function decides which literals of a clause take part in " \
         "inferences. Those whose names start with `any_` may select a positive literal, which " \
         "makes the search incomplete.", \
         none, complex_negative, heavy_negative, maximal_or_negative, specific_negative, \
         always_negative, lookahead, any_heavy, any_negative, any_specific, any_lookahead) \
  CHOICE(Polarities, polarities, plain, \
         "Literal selection sees the signs of predicates as they are, all `reversed`, or reversed " \
         "for a half that `seed` draws. A reversed predicate is reasoned about from the goal " \
         "backwards, which makes the search incomplete.", \
         plain, reversed, random) \
  CHOICE(ResolutionPremises, resolution, all, \
         "Resolution joins any two clauses, or needs one to be a unit clause. With `off`, " \
         "unit-resulting resolution takes its place. Both limits make the search incomplete.", \
         all, units, off) \
  CHOICE(SuperpositionSources, superposition, all, \
         "Superposition uses all equations, or only those of unit clauses, which makes the search " \
         "incomplete.", \
         all, units) \
  FLAG(set_of_support, false, \
         "No inference is made among the axioms alone, so every new clause descends from the " \
         "goal or from a hypothesis. This makes the search incomplete.") \
  FLAG(support_selects_all, false, \
         "Under `set_of_support`, every literal of an axiom takes part in inferences.") \
  FLAG(unit_resulting, false, \
         "This adds unit-resulting resolution, which resolves all literals of a clause, or all " \
         "but one, against unit clauses in one step.") \
  CHOICE(ExtensionalityGoals, extensionality, off, \
         "This adds extensionality resolution, which resolves a goal literal s != t with the " \
         "equation X = Y or f(A) = X in an input clause. With `units`, the goal must be a unit " \
         "clause. With `ground`, a ground literal of a longer goal qualifies too.", \
         off, units, ground) \
  CHOICE(Splitting, splitting, all, \
         "AVATAR splits a clause into components that share no variable, and lets a SAT solver " \
         "choose among them. It may split no clause, all clauses, only given clauses " \
         "(`picked`), only descendants of the goal, or only ground clauses.", \
         off, all, picked, goal, ground) \
  FLAG(keep_retracted, false, \
         "When AVATAR retracts an assertion, the clauses that rest on it are locked rather " \
         "than deleted, and return when it holds again.") \
  FLAG(congruence_closure, false, \
         "AVATAR rules out a case at once if its ground literals contradict each other by the " \
         "laws of equality.") \
  CHOICE(NewRewriting, rewrite_new, oriented, \
         "New clauses are demodulated only by equations that the ordering orients, or by all " \
         "unit equations. A given clause is always demodulated by all.", \
         oriented, all) \
  FLAG(rewrite_freely, false, \
         "Demodulation may rewrite a whole side of a unit equation even where that makes the " \
         "search incomplete.") \
  FLAG(quick_rewriting, false, \
         "Demodulation remembers the steps that it has made, and compares terms before it builds " \
         "them. Superposition between oriented unit clauses builds no instance first. That saves " \
         "work where most clauses are equations.") \
  NUMBER(int, early_rewriting, 0, 0, 100000, "0 0 0 8 14 30", \
         "An oriented unit equation of up to this many symbols is used for demodulation while it " \
         "is still in the passive set.") \
  NUMBER(double, refresh_share, 0, 0, 0.9, "0 0 0 0.05 0.2", \
         "This share of the work goes to simplifying the passive clauses again, with what has " \
         "been derived since they were made.") \
  FLAG(equation_subsumption, false, \
         "A clause is deleted if the sides of one of its equations differ only in one place, and " \
         "an active unit equation says that the terms there are equal.") \
  NUMBER(int, joinability, 0, 0, 100000, "0 0 0 6 24 120", \
         "A given unit equation is deleted if its sides rewrite to one term under each order of " \
         "its variables. At most this many orders are tried. A deletion makes the search " \
         "incomplete.") \
  FLAG(horn_decoding, false, \
         "With an input clause f(X,X,Y,Z) = Y, an equation f(a,b,c,d) = d is replaced by the " \
         "clause that it encodes, in which a = b implies c = d. That makes the search " \
         "incomplete.") \
  CHOICE(SubsumptionStage, subsumption, picked, \
         "Subsumption and subsumption resolution by non-unit clauses apply only to the given " \
         "clause (`picked`), or to every new clause too (`generated`).", \
         picked, generated) \
  NUMBER(int, early_units, 0, 0, 100000, "0 0 6 12 40", \
         "A unit clause of up to this many symbols is used for unit simplification while it is " \
         "still in the passive set.") \
  NUMBER(int, chaining, 0, 0, 100, "0 0 2 4 8", \
         "A literal is removed if backward chaining through the input clauses refutes it " \
         "within this depth. With 0, there is no backward chaining.") \
  FLAG(chain_new, true, \
         "Backward chaining is also tried on the ground literals of new clauses, and not only " \
         "on given clauses.") \
  CHOICE(ConditionalRewriting, conditional_rewriting, off, \
         "An equation with guards rewrites a clause if each guard is among the clause's own, or " \
         "is proved. This is tried on given clauses (`picked`), or on new clauses too " \
         "(`generated`).", \
         off, picked, generated) \
  CHOICE(GuardCutting, guard_cutting, off, \
         "A guard is removed if it is proved from the clause's other guards. This is tried on " \
         "given clauses (`picked`), or on new clauses too (`generated`).", \
         off, picked, generated) \
  NUMBER(int, guard_depth, 12, 0, 100, "0 3 6 12 12 24", \
         "Conditional rewriting and guard cutting prove a guard by backward chaining with " \
         "unification, to this depth. With 0, only unit clauses prove it.") \
  FLAG(subsumption_resolution, true, \
         "A literal is removed if an active clause subsumes the clause with that literal " \
         "negated.") \
  CHOICE(BackwardRules, backward_simplification, subsumption, \
         "A non-unit given clause does nothing to the active clauses, deletes those that it " \
         "subsumes, or also shortens them by subsumption resolution. A unit clause always does " \
         "both, and a unit equation demodulates them too.", \
         none, subsumption, subsumption_resolution) \
  FLAG(condensation, false, \
         "A given clause is replaced by a factor of itself that subsumes it.") \
  CHOICE(VariableElimination, variable_elimination, terms, \
         "A literal X != t is removed by substituting t for X. With `variables`, t must be a " \
         "variable. With `terms`, it may be any term in an input clause. With `eager`, it may " \
         "be any term in any clause, which makes the search incomplete.", \
         off, variables, terms, eager) \
  FLAG(ac_redundancy, false, \
         "A clause is deleted if one of its equations follows from the associativity and " \
         "commutativity of its symbols.") \
  CHOICE(Arithmetic, arithmetic, normal_forms, \
         "Saturation takes numerals and operations for ordinary symbols (`off`), or computes " \
         "operations on numerals (`evaluation`). With `normal_forms`, it also multiplies out " \
         "and sorts polynomials, and solves literals for their variables.", \
         off, evaluation, normal_forms) \
  CHOICE(Abstraction, abstraction, either, \
         "Where numeric terms do not unify, an inference may assume that they are equal, if " \
         "`both` start with a numeral or an operation, or if `either` does. It has no effect " \
         "if `arithmetic` is `off`.", \
         off, both, either) \
  FLAG(fourier_motzkin, true, \
       "Two bounds on one term are added up so that the term cancels, and a ground " \
       "disequation of numbers is split into two bounds. It has an effect only if " \
       "`arithmetic` is `normal_forms`.") \
  NUMBER(double, theory_factor, 4, 0, 100, "0 0 0.5 2 4 10", \
         "Axioms of arithmetic join the search, and a clause's weight grows by this share for " \
         "each one in its derivation. There are none with 0, or if `arithmetic` is `off`.") \
  FLAG(delete_orphans, true, \
         "A passive clause is dropped if one of its parents was found redundant.") \
  FLAG(prefer_initial, false, \
         "All input clauses are given before any derived clause. This has no effect when a " \
         "model guides the search.") \
  NUMBER(double, nongoal_factor, 1, 0.1, 100, "1 1 1.2 1.5 2 3 5 10", \
         "The weight of a clause that does not descend from the goal is multiplied by this " \
         "factor.") \
  NUMBER(double, level_factor, 0, 0, 10, "0 0 0 0.1 0.3 1", \
         "A clause's weight grows by this share for each SInE level. Its level is the latest " \
         "round in which SInE reaches one of its premises.") \
  CHOICE(Layers, layers, none, \
         "Clauses form an inner layer if their SInE level, or their number of positive literals, " \
         "split assertions or different variables, is at most `layer_cutoff`.", \
         none, level, positive_literals, assertions, variables) \
  NUMBER(int, layer_cutoff, 1, 0, 1000, "0 1 1 2 3 4", \
         "This bounds the inner layer that `layers` chooses.") \
  NUMBER(int, layer_rounds, 2, 1, 100, "1 2 4 10", \
         "The queues serve the inner layer for this many rounds, and then all clauses for one.") \
  CHOICE(ModelRanking, model_ranking, binary, \
         "This orders the model's queue. With `binary`, a clause weighs 1 if the model gives " \
         "it a probability of at least 0.5, and 10 otherwise. With `probability`, the " \
         "likeliest clause comes first.", \
         binary, probability) \
  NUMBER(double, model_share, 0.5, 0.01, 0.99, "0.5 0.67 0.8 0.9", \
         "When a model cooperates with the strategy, its queue supplies this share of the " \
         "given clauses.") \
  FLAG(model_layers, false, \
         "When a model cooperates with the strategy, every second round of the strategy's own " \
         "queues prefers the clauses that the model expects in the proof.") \
  NUMBER(double, model_noise, 0, 0, 10, "0 0 0.3 0.6 1", \
         "Seeded noise of up to this size is added to the model's log-odds, so that slices " \
         "with one model search differently.") \
  NUMBER(double, model_focus, 1, 0, 1, "0.15 0.3 0.3 0.5 1", \
         "If a model has a quick first phase, only this share of the new clauses, the best by " \
         "that phase, is scored in full at once.") \
  NUMBER(int, model_work, 0, 0, 1000000000, "0 0 0 30000 100000 300000", \
         "After this much work, the model scores no more clauses. With 0, it never stops.") \
  NUMBER(int, seed, 0, 0, 1000000000, "0 1 2 3 4 5 6 7", \
         "The input clauses and their literals are shuffled with this seed. With 0, they keep " \
         "their order.") \
  FLAG(random_ties, false, \
         "The seed also breaks ties: in the precedence, among clauses of one weight, and among " \
         "the literals of new clauses, both for selection and for the first case of a split.") \
  NUMBER(int, horizon, 0, 0, 1000000000, "0 0 0 0 100000 400000 1500000", \
         "Passive clauses are dropped if no queue is likely to reach them within this much work, " \
         "which makes the search incomplete. With 0, there is no such horizon.") \
  NUMBER(int, waiting_limit, 400000, 100, 1000000000, "400000", \
         "When the passive set holds more clauses than this, its worse half is dropped, which " \
         "makes the search incomplete.")

// The priorities of a queue: ROW(name, help).
#define HAMMER_PRIORITIES(ROW) \
  ROW(constant, "All clauses have the same priority.") \
  ROW(defer_sos, "Input clauses, and descendants of those with no positive literal, come last.") \
  ROW(prefer_processed, "Clauses that return from the active set come first.") \
  ROW(prefer_watchlist, "Clauses that subsume a hint come first.") \
  ROW(prefer_watchlist_relevant, \
      "Clauses that match the most nearly completed watchlists come first.") \
  ROW(prefer_goal, "Descendants of the goal come first.") \
  ROW(prefer_nongoal, "Clauses that do not descend from the goal come first.") \
  ROW(prefer_ground, "Ground clauses come first.") \
  ROW(prefer_units, "Unit clauses come first.") \
  ROW(prefer_horn, "Clauses with at most one positive literal come first.") \
  ROW(few_assertions, "Clauses that rest on fewer split assertions come first.") \
  ROW(low_level, "Clauses of a lower SInE level come first.") \
  ROW(prefer_negative, "Clauses with no positive literal come first.")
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
  std::string weight;              // A row of the table in passive/weight_table.hpp.
  std::vector<double> parameters;  // In that row's order.
};

// Who selects given clauses: the strategy (S), the model (S⊙M), or both in turn (S⊕M).
enum class GuidanceMode : uint8_t { none, solo, coop };

struct Options {
#define HAMMER_FLAG_FIELD(name, initial, help) bool name = initial;
#define HAMMER_NUMBER_FIELD(type, name, initial, ...) type name = initial;
#define HAMMER_CHOICE_FIELD(Enum, name, initial, ...) Enum name = Enum::initial;
  HAMMER_OPTIONS(HAMMER_FLAG_FIELD, HAMMER_NUMBER_FIELD, HAMMER_CHOICE_FIELD)
  std::vector<QueueSpec> queues;
};

}  // namespace hammer
