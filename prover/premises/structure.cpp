#include "prover/premises/structure.hpp"

#include <cmath>
#include <numeric>

#include "prover/premises/background.hpp"
#include "prover/premises/goal_matching.hpp"
#include "prover/premises/symbol_statistics.hpp"

namespace hammer::premises {
namespace {

using ByFamily = std::array<float, Fragments::kFamilies>;

float total_of(const ByFamily& each) { return std::accumulate(each.begin(), each.end(), 0.0F); }

std::vector<bool> conjectures_of(const Problem& problem) {
  std::vector<bool> flags;
  flags.reserve(problem.formulas.size());
  for (const auto& formula : problem.formulas) flags.push_back(formula.to_be_proved());
  return flags;
}

// Counts of what a formula is made of. Guards count by themselves.
struct Anatomy {
  void add(const Skeleton& skeleton, SignedWalk::Place place) {
    const Skeleton::Node& node = skeleton[place.node];
    const bool asserted = (place.polarity & formulas::kPositive) != 0;
    const bool denied = (place.polarity & formulas::kNegative) != 0;
    witnesses += (node.kind == Kind::exists && asserted) || (node.kind == Kind::forall && denied);
    if (!node.has_symbol() && node.kind != Kind::equality) return;
    const auto arguments = skeleton.children(place.node);
    const auto own = static_cast<uint32_t>(
        std::ranges::count_if(arguments, [&](uint32_t id) { return skeleton[id].is_variable(); }));
    if (skeleton.is_guard(place.node)) {
      ++(asserted ? typings : guards);
      return;
    }
    ++symbols;
    variables += own;
    depth = std::max<uint32_t>(depth, place.depth);
    constants += node.arity == 0;
    higher_order += node.has_symbol() && node.head <= Skeleton::kLambda;
    if (place.depth > 0) return;
    conclusions += asserted;
    conditions += denied;
    equations += node.kind == Kind::equality;
    if (node.kind == Kind::equality && asserted) equated_variables += own;
  }

  void write(RowWriter& row) const {
    row.put(symbols, variables, constants, depth, conclusions, conditions, equations,
            equated_variables, witnesses, guards, typings, higher_order);
  }

  uint32_t symbols = 0, variables = 0, constants = 0, depth = 0;
  uint32_t conclusions = 0, conditions = 0, equations = 0, equated_variables = 0;
  uint32_t witnesses = 0, guards = 0, typings = 0, higher_order = 0;
};

// Pearson's, moved into the range from 0 to 2, since the trees take no negative numbers.
float correlation(std::span<const float> left, std::span<const float> right) {
  const auto mean = [](std::span<const float> values) {
    return share(std::accumulate(values.begin(), values.end(), 0.0), values.size());
  };
  const float left_mean = mean(left);
  const float right_mean = mean(right);
  double both = 0;
  double left_only = 0;
  double right_only = 0;
  for (size_t row = 0; row < left.size(); ++row) {
    both += (left[row] - left_mean) * (right[row] - right_mean);
    left_only += (left[row] - left_mean) * (left[row] - left_mean);
    right_only += (right[row] - right_mean) * (right[row] - right_mean);
  }
  return 1 + share(both, std::sqrt(left_only * right_only));
}

// The mean of the values within `reach` rows of each, without its own.
Column around(const Column& values, size_t reach) {
  Column means(values.size());
  for (size_t row = 0; row < values.size(); ++row) {
    const size_t begin = row - std::min(row, reach);
    const size_t end = std::min(values.size(), row + reach + 1);
    for (size_t other = begin; other < end; ++other) means[row] += other != row ? values[other] : 0;
    means[row] = share(means[row], end - begin - 1);
  }
  return means;
}

}  // namespace

Structure::Structure(const Problem& problem, std::span<const uint32_t> premises,
                     CancellationPoll& poll)
    : Structure(problem, Skeleton(problem, poll, Skeleton::Encodings::undone),
                conjectures_of(problem), premises, poll) {}

Structure::Structure(const Problem& problem, const Skeleton& skeleton,
                     const std::vector<bool>& negated, std::span<const uint32_t> premises,
                     CancellationPoll& poll)
    : fragments_(skeleton, negated, poll),
      premises_(premises.begin(), premises.end()),
      goal_(fragments_.size()) {
  std::vector<uint32_t> goals;
  std::vector<bool> needed(problem.formulas.size());
  Masses conjecture(fragments_.size());  // The goal without its hypotheses.
  Anatomy whole_goal;
  SignedWalk walk;
  for (uint32_t index = 0; index < problem.formulas.size(); ++index) {
    if (is_premise(problem.formulas[index])) continue;
    goals.push_back(index);
    needed[index] = true;
    walk.run(skeleton, skeleton.roots[index], !negated[index],
             [&](SignedWalk::Place place) { whole_goal.add(skeleton, place); });
    for (const uint32_t fragment : fragments_.of(index)) {
      goal_[fragment] = 1;
      if (is_goal(problem.formulas[index])) conjecture[fragment] = 1;
    }
  }
  const Background background(skeleton, poll);
  background.complete(needed, std::vector(needed.size(), true), poll);

  Column guesses;  // Stand in for chances, before any trees have given those.
  size_t background_count = 0;
  RowWriter row(columns_, premises.size());
  for (const uint32_t index : premises) {
    poll.step(problem.formulas[index].size);
    row.start_row(subjects_.size());
    Anatomy anatomy;
    walk.run(skeleton, skeleton.roots[index], true,
             [&](SignedWalk::Place place) { anatomy.add(skeleton, place); });
    anatomy.write(row);
    float in_goal = 0;
    auto& subjects = subjects_.emplace_back();
    for (const uint32_t symbol : background.subjects(index)) {
      in_goal += goal_[subjects.emplace_back(Fragments::of_symbol(symbol))];
    }
    row.put(subjects.size(), share(in_goal, subjects.size()), needed[index],
            problem.formulas[index].role == formulas::Role::definition);
    background_count += subjects.empty() ? 0 : 1;
    guesses.push_back(!needed[index] ? 0.0F : in_goal > 0 ? 0.5F : 0.2F);
  }
  add_goal_matches(skeleton, fragments_, goals, negated, premises, columns_, poll);

  const Column to_conjecture = likeness_to(conjecture, nullptr);
  const Column likeness = likeness_to(goal_, &columns_);
  places_ = places_of(likeness);
  columns_.insert(columns_.end(), {likeness, places_, to_conjecture, places_of(to_conjecture)});
  for (size_t index = 0; index < guesses.size(); ++index) {
    guesses[index] = std::max(guesses[index], likeness[index] > 0 ? 2 / (4 + places_[index]) : 0);
  }
  add_support(guesses, columns_);
  add_places(likeness);
  for (const size_t value :
       {size_t{whole_goal.symbols}, size_t{whole_goal.conclusions}, size_t{whole_goal.variables},
        goals.size(), 100 * background_count / premises.size(), size_t{problem.theory ? 1U : 0U},
        size_t{skeleton.applicative ? 1U : 0U}}) {
    columns_.emplace_back(premises.size(), static_cast<float>(value));
  }
}

Column Structure::likeness_to(const Masses& masses, std::vector<Column>* details) const {
  float whole = 0;
  for (uint32_t fragment = 0; fragment < masses.size(); ++fragment) {
    whole += masses[fragment] * fragments_.weight(fragment);
  }
  Column likeness;
  std::optional<RowWriter> row;
  if (details != nullptr) row.emplace(*details, premises_.size());
  for (const uint32_t index : premises_) {
    ByFamily own{};
    ByFamily shared{};
    ByFamily rarest{};
    uint32_t new_symbols = 0;
    for (const uint32_t fragment : fragments_.of(index)) {
      const auto family = fragments_.family(fragment);
      const float weight = fragments_.weight(fragment);
      const float mass = masses[fragments_.partner(fragment)];
      own[family] += weight;
      shared[family] += mass * weight;
      rarest[family] = std::max(rarest[family], mass * weight);
      new_symbols += family == Fragments::kSymbol && mass == 0;
    }
    if (row) {
      row->start_row(likeness.size());
      for (size_t family = 0; family < own.size(); ++family) {
        row->put(share(shared[family], own[family]), rarest[family]);
      }
      row->put(new_symbols, own[0] - shared[0], share(total_of(shared), whole));
    }
    likeness.push_back(share(total_of(shared), std::sqrt(total_of(own) * whole)));
  }
  return likeness;
}

// Position means rank in Sledgehammer's problems, age in Mizar's and nothing in CoqHammer's. How
// it goes with likeness to the goal tells the trees which it is.
void Structure::add_places(const Column& likeness) {
  Column facts_before;
  Column positions;
  Column fact_positions;
  Column fact_likeness;
  for (size_t row = 0; row < likeness.size(); ++row) {
    facts_before.push_back(static_cast<float>(fact_positions.size()));
    positions.push_back(share(row, likeness.size()));
    if (!subjects_[row].empty()) continue;
    fact_positions.push_back(positions.back());
    fact_likeness.push_back(likeness[row]);
  }
  const Column neighbours = around(likeness, 1);
  columns_.insert(columns_.end(), {facts_before, positions, neighbours, around(likeness, 8)});
  columns_.emplace_back(likeness.size(), correlation(fact_positions, fact_likeness));
  columns_.emplace_back(likeness.size(), correlation(likeness, neighbours));
}

void Structure::add_company_columns(const Column& chances, std::vector<Column>& columns) const {
  add_support(chances, columns);
  add_gains(chances, columns);
  columns.insert(columns.end(), {around(chances, 1), around(chances, 8)});
  columns.emplace_back(chances.size(), std::accumulate(chances.begin(), chances.end(), 0.0F));
}

// How far the goal and the other premises, each as likely as given, have a premise's fragments.
void Structure::add_support(const Column& chances, std::vector<Column>& columns) const {
  Masses masses = goal_;
  std::vector<uint32_t> holders(masses.size(), kNone);  // The latest row that has the fragment.
  for (size_t index = 0; index < chances.size(); ++index) {
    for (const uint32_t fragment : fragments_.of(premises_[index]))
      masses[fragment] += chances[index];
  }
  Column overall(chances.size());
  RowWriter row(columns, chances.size());
  for (uint32_t index = 0; index < chances.size(); ++index) {
    const auto fragments = fragments_.of(premises_[index]);
    for (const uint32_t fragment : fragments) holders[fragment] = index;
    const auto support = [&](uint32_t fragment) {
      const float own = holders[fragment] == index ? chances[index] : 0;
      return std::clamp(masses[fragment] - own, 0.0F, 1.0F);
    };
    ByFamily own{};
    ByFamily shared{};
    ByFamily best{};
    std::array<float, 2> least_link{1, 1};  // By sign.
    for (const uint32_t fragment : fragments) {
      const auto family = fragments_.family(fragment);
      const float weight = fragments_.weight(fragment);
      const float mass = support(fragments_.partner(fragment));
      own[family] += weight;
      shared[family] += mass * weight;
      best[family] = std::max(best[family], mass * weight);
      if (family == Fragments::kLink)
        least_link[fragment % 2] = std::min(least_link[fragment % 2], mass);
    }
    row.start_row(index);
    for (size_t family = 0; family < own.size(); ++family) {
      row.put(share(shared[family], own[family]), best[family]);
    }
    float least_subject = subjects_[index].empty() ? 0 : 1;
    for (const uint32_t each : subjects_[index])
      least_subject = std::min(least_subject, support(each));
    row.put(least_link[0], least_link[1], least_subject, total_of(own) - total_of(shared));
    overall[index] = share(total_of(shared), total_of(own) + 4);
  }
  columns.insert(columns.end(), {places_of(overall), overall});
}

// What a premise has of the goal that the likelier ones leave open.
void Structure::add_gains(const Column& chances, std::vector<Column>& columns) const {
  std::vector<uint32_t> order(chances.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](uint32_t index) { return chances[index]; });
  Masses open = goal_;
  RowWriter row(columns, chances.size());
  for (const uint32_t index : order) {
    float gain = 0;
    float best = 0;
    float most_open_symbol = 0;
    for (const uint32_t fragment : fragments_.of(premises_[index])) {
      float& left = open[fragments_.partner(fragment)];
      gain += left * fragments_.weight(fragment);
      best = std::max(best, left * fragments_.weight(fragment));
      if (fragments_.family(fragment) == Fragments::kSymbol) {
        most_open_symbol = std::max(most_open_symbol, left);
      }
      left *= 1 - chances[index];
    }
    row.start_row(index);
    row.put(gain, best, most_open_symbol);
  }
}

}  // namespace hammer::premises
