#include "prover/clausify/clausifier.hpp"

#include <climits>
#include <cmath>

#include "prover/clausify/extraction.hpp"
#include "prover/clausify/goal_guessing.hpp"
#include "prover/clausify/miniscoping.hpp"
#include "prover/clausify/unfolding.hpp"
#include "prover/premises/sine.hpp"

namespace hammer::clausify {

namespace {

// Levels are the same under every strategy, so that a model can learn what they mean.
constexpr double kLevelTolerance = 1.5;

}  // namespace

Clausifier::Analysis::Analysis(const formulas::Problem& problem, CancellationPoll& poll)
    : statistics(problem, poll), prefixes(problem.signature) {
  const std::vector<uint32_t> rounds =
      premises::sine_rounds(problem, statistics, kLevelTolerance, 0, poll);
  for (uint32_t index = 0; index < rounds.size(); ++index) {
    const formulas::AnnotatedFormula& formula = problem.formulas[index];
    const uint32_t least = premises::is_goal(formula) ? 0 : 1;
    levels.push_back(rounds[index] == kNone
                         ? cnf::kUnreachedLevel
                         : std::clamp<uint32_t>(rounds[index], least, cnf::kUnreachedLevel - 1));
    if (formula.to_be_proved()) conjectures.push_back(index);
    has_numerals = has_numerals || formula.has_numerals;
  }
}

Clausifier::Clausifier(std::shared_ptr<const formulas::Problem> problem, bool extended)
    : problem_(std::move(problem)), is_extended_(extended), variants_(problem_->formulas.size()) {}

template <class Value, class Make>
Value& Clausifier::once(std::unique_ptr<Value>& slot, Make make) {
  {
    const std::scoped_lock lock(mutex_);
    if (slot) return *slot;
  }
  auto made = std::make_unique<Value>(make());
  const std::scoped_lock lock(mutex_);
  if (!slot) slot = std::move(made);
  return *slot;
}

Clausifier* Clausifier::guessing(const Options& options, CancellationPoll& poll) {
  const auto& formulas = problem_->formulas;
  if (options.guess_goal == GoalGuess::off || formulas.empty() ||
      std::ranges::any_of(formulas, premises::is_goal)) {
    return extending(options.goal_extent, poll);
  }
  const Analysis& analysis = once(analysis_, [&] { return Analysis(*problem_, poll); });
  return &once(guessing_[options.guess_goal == GoalGuess::last ? 0 : 1], [&] {
    return std::make_shared<const formulas::Problem>(
        with_guessed_goal(*problem_, analysis.statistics, options.guess_goal));
  });
}

Clausifier* Clausifier::extending(GoalExtent extent, CancellationPoll& poll) {
  if (extent == GoalExtent::conjecture || is_extended_) return nullptr;
  const Analysis& analysis = once(analysis_, [&] { return Analysis(*problem_, poll); });
  std::unique_ptr<Clausifier>& slot = extended_[extent == GoalExtent::hypotheses ? 0 : 1];
  const std::scoped_lock lock(mutex_);
  if (!slot) {
    auto extended = with_extended_goal(*problem_, analysis.statistics, extent);
    slot = std::make_unique<Clausifier>(
        std::make_shared<const formulas::Problem>(std::move(extended)), true);
  }
  return slot.get();
}

cnf::ClauseSet Clausifier::clauses(const Options& options, const Control& control,
                                   std::span<const uint32_t> ranking) {
  if (problem_->theory) throw std::logic_error("outlines cannot be clausified");
  CancellationPoll poll(control);
  if (Clausifier* other = guessing(options, poll)) return other->clauses(options, control, ranking);
  const Analysis& analysis = once(analysis_, [&] { return Analysis(*problem_, poll); });
  const std::vector<uint32_t> selected = select(analysis, options, ranking, poll);
  std::vector<Part> parts;
  uint32_t fresh_symbols = 0;
  for (const uint32_t index : selected) {
    if (problem_->formulas[index].to_be_proved() && index != analysis.conjectures[0]) continue;
    const auto made = cached(index, analysis, options, poll);
    parts.push_back({index, made, std::vector(made->clauses.size(), true), fresh_symbols});
    fresh_symbols += static_cast<uint32_t>(made->symbols.size());
  }
  if (options.remove_unused) remove_unused(*problem_, analysis.statistics, parts, poll);
  cnf::ClauseSet set = assemble({problem_, analysis.prefixes, std::move(parts), {}},
                                analysis.statistics, selected, analysis.levels, poll);
  // Numerals are read as plain constants, which the problem's author may not have meant.
  if (selected.size() < problem_->formulas.size() || analysis.has_numerals) set.complete = false;
  if (options.unfold_definitions) return unfold_definitions(std::move(set), poll);
  return set;
}

std::vector<uint32_t> Clausifier::premises(const Options& options, const Control& control,
                                           std::span<const uint32_t> ranking) {
  CancellationPoll poll(control);
  if (Clausifier* other = guessing(options, poll))
    return other->premises(options, control, ranking);
  return select(once(analysis_, [&] { return Analysis(*problem_, poll); }), options, ranking, poll);
}

std::vector<uint32_t> Clausifier::select(const Analysis& analysis, const Options& options,
                                         std::span<const uint32_t> ranking,
                                         CancellationPoll& poll) {
  const auto& formulas = problem_->formulas;
  std::vector<bool> allowed(formulas.size(), true);
  if (options.sine_tolerance > 0) {
    const auto rounds =
        premises::sine_rounds(*problem_, analysis.statistics, options.sine_tolerance,
                              options.sine_generality, poll, options.unfold_definitions);
    const uint32_t depth = options.sine_depth > 0 ? options.sine_depth : kNone - 1;
    for (size_t index = 0; index < rounds.size(); ++index) allowed[index] = rounds[index] <= depth;
  }
  if (std::ranges::any_of(ranking, [&](uint32_t index) { return index >= formulas.size(); })) {
    throw std::out_of_range("the ranking names no formula");
  }
  if (options.premise_cutoff > 0 && !ranking.empty()) {  // It lists only the premises above that.
    std::vector<bool> listed(formulas.size());
    for (const uint32_t index : ranking) listed[index] = true;
    for (size_t index = 0; index < listed.size(); ++index) {
      if (!listed[index] && premises::is_premise(formulas[index])) allowed[index] = false;
    }
  }
  std::vector<bool> taken = allowed;
  if (auto room = static_cast<size_t>(options.premise_limit); room > 0 && room < formulas.size()) {
    for (size_t index = 0; index < taken.size(); ++index) {
      taken[index] = !premises::is_premise(formulas[index]);
    }
    const auto take_from = [&](std::span<const uint32_t> order) {
      for (const uint32_t index : order) {
        if (room == 0 || taken[index] || !allowed[index]) continue;
        taken[index] = true;
        if (!premises::is_vacuous(*problem_, index)) --room;
      }
    };
    if (options.premise_ranking == PremiseRanking::learned) take_from(ranking);
    if (options.premise_ranking == PremiseRanking::first ||
        options.premise_ranking == PremiseRanking::last) {
      take_by_place(options, allowed, taken, poll);
    } else if (room > 0) {
      take_from(once(closeness_, [&] {
        return premises::rank_by_closeness(*problem_, analysis.statistics, poll);
      }));
    }
  }
  std::vector<uint32_t> selected;
  for (uint32_t index = 0; index < taken.size(); ++index) {
    if (taken[index]) selected.push_back(index);
  }
  return selected;
}

void Clausifier::take_by_place(const Options& options, const std::vector<bool>& allowed,
                               std::vector<bool>& taken, CancellationPoll& poll) {
  const premises::Background& background = once(
      background_, [&] { return premises::Background(premises::Skeleton(*problem_, poll), poll); });
  const auto count = static_cast<uint32_t>(taken.size());
  int room = options.premise_limit;
  for (uint32_t place = 0; place < count && room > 0; ++place) {
    const bool forward = options.premise_ranking == PremiseRanking::first;
    const uint32_t index = forward ? place : count - 1 - place;
    if (taken[index] || !allowed[index]) continue;
    taken[index] = true;
    if (!background.has(index) && !premises::is_vacuous(*problem_, index)) --room;
  }
  background.complete(taken, allowed, poll);
}

std::shared_ptr<const FormulaClauses> Clausifier::cached(uint32_t index, const Analysis& analysis,
                                                         const Options& options,
                                                         CancellationPoll& poll) {
  poll.step();
  {
    const std::scoped_lock lock(mutex_);
    for (const Variant& variant : variants_[index]) {
      if (variant.least_threshold <= options.naming_threshold &&
          options.naming_threshold <= variant.greatest_threshold &&
          variant.miniscoping.value_or(options.miniscoping) == options.miniscoping) {
        return variant.clauses;
      }
    }
  }
  Variant made = make_variant(index, analysis, options, poll);
  const std::scoped_lock lock(mutex_);
  return variants_[index].emplace_back(std::move(made)).clauses;
}

Clausifier::Variant Clausifier::make_variant(uint32_t index, const Analysis& analysis,
                                             const Options& options, CancellationPoll& poll) const {
  const bool negated = problem_->formulas[index].to_be_proved();
  std::vector<NodeId> roots;
  uint64_t key = negated ? 1 : 0;
  for (const uint32_t source :
       negated ? std::span(analysis.conjectures) : std::span<const uint32_t>(&index, 1)) {
    roots.push_back(problem_->formulas[source].root);
    key = stored_mix(key, analysis.statistics.formulas[source].key);
  }
  Formula formula(*problem_, roots, negated, poll);
  Variant variant{options.naming_threshold, options.naming_threshold, std::nullopt, nullptr};

  Miniscoped miniscoped = miniscope(formula);
  if (!miniscoped.moves.empty()) variant.miniscoping = options.miniscoping;
  if (options.miniscoping) formula.root = miniscoped.root;

  const NamingPlan naming = plan_names(formula, options.naming_threshold, poll);
  if (!naming.names_anything) {
    variant.least_threshold = static_cast<int>(
        std::min<double>(options.naming_threshold, std::ceil(naming.greatest_load)));
    variant.greatest_threshold = INT_MAX;
  }

  FormulaClauses clauses = extract_clauses(*problem_, formula, naming, key, poll);
  if (options.miniscoping) clauses.moves = std::move(miniscoped.moves);
  variant.clauses = std::make_shared<const FormulaClauses>(std::move(clauses));
  return variant;
}

}  // namespace hammer::clausify
