#include "prover/passive/weight.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "prover/passive/weight_table.hpp"

namespace hammer::passive {
namespace {

// `neutral` is for a parameter that this weight function lacks.
float parameter(const QueueSpec& spec, std::string_view name, float neutral = 1) {
  const auto& known = std::ranges::find(weight_table(), spec.weight, &WeightRow::name)->parameters;
  const auto found = std::ranges::find(known, name, &WeightParameter::name);
  return found == known.end() ? neutral
                              : static_cast<float>(spec.parameters[found - known.begin()]);
}

void unmark_arguments(const Term* term) {
  for (Term* argument : term->arguments()) {
    if (!argument->marked) continue;
    argument->marked = 0;
    unmark_arguments(argument);
  }
}

}  // namespace

Weight::Weight(const QueueSpec& spec, rules::Workspace& space, const GoalProfile& goal)
    : space_(space),
      goal_(goal),
      symbol_(parameter(spec, "symbol")),
      variable_(parameter(spec, "variable")),
      maximal_term_(parameter(spec, "maximal_term")),
      maximal_literal_(parameter(spec, "maximal_literal")),
      positive_(parameter(spec, "positive")),
      band_(std::max(
          1.F, std::floor(parameter(spec, "band") * static_cast<float>(goal.largest_input())))),
      share_(parameter(spec, "share")),
      hit_(parameter(spec, "hit")),
      miss_(parameter(spec, "miss")),
      related_(static_cast<int>(parameter(spec, "related"))),
      unorientable_(parameter(spec, "unorientable")),
      level_(parameter(spec, "level")),
      repeat_(parameter(spec, "repeat")),
      heavier_side_(parameter(spec, "heavier_side")),
      depth_(parameter(spec, "depth", 0)),
      new_symbol_(parameter(spec, "new_symbol", 0)),
      new_variable_(parameter(spec, "new_variable", 0)),
      last_seen_(new_symbol_ == 0 ? 0 : space.input.symbols.size()) {
  static constexpr std::array<std::pair<std::string_view, Kind>, 10> kKinds = {
      {{"fifo", Kind::fifo},
       {"depth", Kind::depth},
       {"age", Kind::age},
       {"diversity", Kind::counts},
       {"shared", Kind::shared},
       {"staggered", Kind::staggered},
       {"clause", Kind::counts},
       {"refined", Kind::counts},
       {"conjecture_term", Kind::goal_terms},
       {"conjecture_prefix", Kind::prefix}}};
  for (const auto& [name, kind] : kKinds) {
    if (name == spec.weight) kind_ = kind;
  }
  if (kind_ == Kind::symbols) weigh_symbols(spec);
}

void Weight::weigh_symbols(const QueueSpec& spec) {
  const auto value = [&](std::string_view name) { return parameter(spec, name); };
  const bool by_goal = spec.weight == "conjecture_symbol";
  // By kind: function, constant, predicate.
  const std::array plain{value("function"), value(by_goal ? "function" : "constant"),
                         value("predicate")};
  const std::array in_goal{value("goal_function"), value("goal_function"), value("goal_predicate")};
  const std::array terms{value("base"), value("linear"), value("square")};
  const float unreached = static_cast<float>(goal_.last_level() + 1) + value("penalty");
  const bool by_level = spec.weight == "relevance_level";
  for (size_t index = 0; const cnf::ClauseSymbol& symbol : space_.input.symbols) {
    const uint32_t reached = goal_.level(index++);
    const size_t function_kind = symbol.arity() == 0 ? 1 : 0;
    const size_t kind = symbol.kind == cnf::ClauseSymbolKind::function ? function_kind : 2;
    float weight = (by_goal && reached == 1 ? in_goal : plain)[kind];
    if (by_level) {
      const float level = reached == 0 ? unreached : static_cast<float>(reached);
      weight *= terms[0] + (terms[1] * level) + (terms[2] * level * level);
    }
    symbols_.push_back(weight);
  }
  // An atom p is weighed as the equation p = true, where true is a predicate.
  symbol_ = by_level ? plain[2] * (terms[0] + terms[1] + terms[2]) : plain[2];
}

float Weight::of(const Clause& clause) const {
  if (kind_ == Kind::fifo) return 0;
  if (kind_ == Kind::depth) {
    return static_cast<float>((clause.lineage.depth * 256U) + std::min(clause.node_count(), 255U));
  }
  const auto depth = static_cast<float>(clause.lineage.depth);
  if (kind_ == Kind::age) return depth + (level_ * static_cast<float>(clause.lineage.far_level));
  if (kind_ == Kind::staggered)
    return std::floor(static_cast<float>(standard_weight(clause)) / band_);
  float sum = 0;
  for (const Literal literal : clause.literals()) {
    sum += of_atom(literal.atom()) * eligibility_factor(literal.eligible()) *
           sign_factor(literal.positive());
  }
  return from_sum(clause, sum);
}

float Weight::from_sum(const Clause& clause, float sum) const {
  const bool diverse = new_symbol_ != 0 || new_variable_ != 0;
  sum += (depth_ * static_cast<float>(clause.lineage.depth)) + (diverse ? diversity(clause) : 0);
  const Options& options = space_.options;
  const double factor = (clause.lineage.goal ? 1 : options.nongoal_factor) *
                        (1 + (options.level_factor * clause.lineage.far_level));
  return sum * static_cast<float>(factor);
}

float Weight::of_atom(Term* atom) const {
  space_.work.spend(kind_ == Kind::counts ? 6 : 6 + (3 * atom->size));
  if (!atom->is_equation)
    return (maximal_term_ * of(atom)) + (kind_ == Kind::symbols ? symbol_ : 0);
  float sum = kind_ == Kind::counts ? symbol_ : 0;
  float heavier = 0;
  for (uint32_t side = 0; side < 2; ++side) {
    const bool scaled = maximal_term_ != 1 && space_.ordering.may_be_greater(atom, side);
    const float weight = of(atom->argument(side));
    sum += weight * (scaled ? maximal_term_ : 1);
    heavier = std::max(heavier, weight);
  }
  if (heavier_side_ != 1) sum += (heavier_side_ - 1) * heavier;
  const bool penalised =
      unorientable_ != 1 && space_.ordering.orientation(atom) == Order::incomparable;
  return penalised ? sum * unorientable_ : sum;
}

float Weight::diversity(const Clause& clause) const {
  uint32_t variables = 0;
  uint32_t symbols = 0;
  ++counts_;
  for (const Literal literal : clause.literals()) {
    variables |= literal.atom()->variable_mask;
    if (new_symbol_ == 0) continue;
    space_.work.spend(uint64_t{3} * literal.atom()->size);
    for_each_application(literal.atom(), [&](const Term* term) {
      if (std::exchange(last_seen_[term->head], counts_) != counts_) ++symbols;
    });
  }
  return (new_symbol_ * static_cast<float>(symbols)) +
         (new_variable_ * static_cast<float>(std::popcount(variables)));
}

float Weight::of(const Term* term) const {
  const auto size = static_cast<float>(term->size);
  const auto variables = static_cast<float>(term->occurrences);
  if (kind_ == Kind::counts) return (symbol_ * (size - variables)) + (variable_ * variables);
  if (kind_ == Kind::symbols) return sum_symbols(term);
  if (kind_ == Kind::prefix) {
    const auto shared = static_cast<float>(goal_.prefix(term, related_));
    return (hit_ * shared) + (miss_ * (size - shared));
  }
  if (term->is_variable()) return variable_;
  if (kind_ == Kind::shared) {
    space_.work.spend(uint64_t{3} * term->size);
    const float sum = sum_unmarked(term);
    unmark_arguments(term);
    return sum;
  }
  if (term->in_goal) return share_ * size;
  float sum = 1;
  for (const Term* argument : term->arguments()) sum += of(argument);
  return sum;
}

// Marks the subterms that have arguments, as it meets them.
float Weight::sum_unmarked(const Term* term) const {
  float sum = symbol_;
  for (Term* argument : term->arguments()) {
    if (argument->arity == 0) {
      sum += argument->is_variable() ? variable_ : symbol_;
    } else if (argument->marked) {
      sum += repeat_;
    } else {
      argument->marked = 1;
      sum += sum_unmarked(argument);
    }
  }
  return sum;
}

float Weight::sum_symbols(const Term* term) const {
  if (term->is_variable()) return variable_;
  float sum = symbols_[term->head];
  for (const Term* argument : term->arguments()) {
    sum += argument->is_variable() ? variable_ : sum_symbols(argument);
  }
  return sum;
}

}  // namespace hammer::passive
