#include "prover/premises/query.hpp"

#include <cmath>

namespace hammer::premises {
namespace {

constexpr size_t kNeighbourhoods[] = {4, 16, 96};

// How far the goal and the other premises, each as likely as given, bring in a premise's symbols:
// its rarest, its least supported, and all on average.
void add_support(const Profile& profile, const Column& likelihoods, std::vector<Column>& columns) {
  Column mass(profile.symbol_count);
  for (const uint32_t symbol : profile.goal_symbols) mass[symbol] += 1;
  for (size_t row = 0; row < profile.size(); ++row) {
    for (const uint32_t symbol : profile.symbols[row]) mass[symbol] += likelihoods[row];
  }
  Column rarest(profile.size());
  Column least(profile.size());
  Column mean(profile.size());
  for (size_t row = 0; row < profile.size(); ++row) {
    const std::vector<uint32_t>& symbols = profile.symbols[row];
    if (symbols.empty()) continue;
    least[row] = rarest[row] = mass[symbols[0]] - likelihoods[row];
    for (const uint32_t symbol : symbols) {
      const float others = mass[symbol] - likelihoods[row];
      least[row] = std::min(least[row], others);
      mean[row] += std::min(others, 1.0F) / static_cast<float>(symbols.size());
    }
  }
  columns.insert(columns.end(), {rarest, least, mean});
}

}  // namespace

MemoryQuery::MemoryQuery(const Memory& memory, const Profile& profile, const Control& control)
    : memory_(memory), profile_(profile), control_(control) {
  std::vector<bool> present(key_count());
  for (const uint64_t key : profile.keys) {
    const auto number = numbers_.emplace_back(memory.keys_.find(key));
    if (number) present[*number] = true;
  }
  const auto own = memory.keys_.find(profile.goal_key);
  for (const Memory::Theorem& theorem : memory.theorems_) {
    counts_.push_back(theorem.key != own && (!memory.earlier_only_ || present[theorem.key]));
  }
  // A feature that only the goal's own proof has must look unknown.
  const auto counts = [&](uint32_t theorem) -> bool { return counts_[theorem]; };
  for (const uint64_t hash : profile.goal_features) {
    const auto feature = memory.features_.find(hash);
    if (feature && std::ranges::any_of(memory.holders_[*feature], counts)) {
      features_.push_back(*feature);
    }
  }
  for (const Channel channel : {Memory::kUsed, Memory::kCited}) {
    uses_[channel].resize(key_count());
    for (size_t theorem = 0; theorem < counts_.size(); ++theorem) {
      for (const uint32_t key : premises(theorem, channel)) ++uses_[channel][key];
    }
  }
}

void MemoryQuery::add_goal_columns(std::vector<Column>& columns, Column& places) const {
  const Scores similarities = goal_similarities();
  Column likelihoods(profile_.size());
  for (const Channel channel : {Memory::kUsed, Memory::kCited}) {
    add_votes(similarities, channel, columns);
    std::ranges::transform(likelihoods, columns.back(), likelihoods.begin(),
                           [](float old, float vote) { return std::max(old, vote); });
    columns.push_back(by_premise(naive_bayes(channel)));
    columns.push_back(places_of(columns.back()));
    // Premises that no proof has share one place, which says nothing for them.
    Column known = columns.back();
    columns.push_back(by_premise(uses_[channel]));
    for (size_t row = 0; row < known.size(); ++row) {
      if (columns.back()[row] == 0) known[row] = places[row];
    }
    take_better_places(places, known);
  }
  Scores rates(key_count());  // How often a premise is used where it is cited.
  for (size_t key = 0; key < rates.size(); ++key) {
    const float used = uses_[Memory::kUsed][key];
    const float cited = uses_[Memory::kCited][key];
    // A premise that only left-out proofs have must look unknown.
    if (used + cited > 0) rates[key] = (used + 0.3F) / (cited + 1);
  }
  columns.push_back(by_premise(rates));
  add_support(profile_, likelihoods, columns);
}

void MemoryQuery::add_company_columns(const Column& likelihoods,
                                      std::vector<Column>& columns) const {
  Scores by_key(key_count());
  for (size_t row = 0; row < likelihoods.size(); ++row) {
    if (const auto number = numbers_[row]) by_key[*number] = likelihoods[row];
  }
  add_support(profile_, likelihoods, columns);
  for (const Channel channel : {Memory::kUsed, Memory::kCited}) {
    add_votes(premise_similarities(channel, by_key), channel, columns);
  }
}

std::span<const uint32_t> MemoryQuery::premises(size_t theorem, Channel channel) const {
  if (!counts_[theorem]) return {};
  return memory_.theorems_[theorem].premises[channel];
}

Column MemoryQuery::by_premise(const Scores& by_key) const {
  Column column;
  column.reserve(numbers_.size());
  for (const auto number : numbers_) column.push_back(number ? by_key[*number] : 0);
  return column;
}

// Cosines.
MemoryQuery::Scores MemoryQuery::goal_similarities() const {
  Scores products(counts_.size());
  float norm = 0;
  for (const uint32_t feature : features_) {
    const float weight = memory_.weight(memory_.holders_[feature]);
    norm += weight * weight;
    for (const uint32_t theorem : memory_.holders_[feature]) products[theorem] += weight * weight;
  }
  for (size_t theorem = 0; theorem < products.size(); ++theorem) {
    if (products[theorem] > 0)
      products[theorem] /= std::sqrt(norm) * memory_.theorems_[theorem].norm;
  }
  return products;
}

// By theorem: how likely its premises are now, and the theorem itself.
MemoryQuery::Scores MemoryQuery::premise_similarities(Channel channel,
                                                      const Scores& likelihoods) const {
  Scores rarities;
  for (const float uses : uses_[channel]) rarities.push_back(1 / std::sqrt(std::max(uses, 1.0F)));
  Scores similarities(counts_.size());
  for (size_t theorem = 0; theorem < counts_.size(); ++theorem) {
    float likely = likelihoods[memory_.theorems_[theorem].key];
    float total = 1;
    for (const uint32_t key : premises(theorem, channel)) {
      likely += likelihoods[key] * rarities[key];
      total += rarities[key];
    }
    similarities[theorem] = likely / total;
  }
  return similarities;
}

// The nearest proof with the premise, then the weighted share of the k nearest, for each k.
void MemoryQuery::add_votes(const Scores& similarities, Channel channel,
                            std::vector<Column>& columns) const {
  control_.poll();
  std::vector<std::pair<float, uint32_t>> nearest;
  Scores best(key_count());
  for (uint32_t theorem = 0; theorem < counts_.size(); ++theorem) {
    const float similarity = similarities[theorem];
    if (similarity == 0 || premises(theorem, channel).empty()) continue;
    nearest.emplace_back(similarity, theorem);
    for (const uint32_t key : premises(theorem, channel))
      best[key] = std::max(best[key], similarity);
  }
  columns.push_back(by_premise(best));
  std::ranges::sort(nearest, std::greater{});
  Scores votes(key_count());
  float total = 1e-6F;
  size_t next = 0;
  for (const size_t count : kNeighbourhoods) {
    for (; next < std::min(count, nearest.size()); ++next) {
      const auto [similarity, theorem] = nearest[next];
      total += similarity * similarity;
      for (const uint32_t key : premises(theorem, channel)) votes[key] += similarity * similarity;
    }
    columns.push_back(by_premise(votes));
    for (float& vote : columns.back()) vote /= total;
  }
}

// The weighted mean over the goal's features of log P(feature | premise), above that of a feature
// which never went with the premise, and a little of the premise's own frequency.
MemoryQuery::Scores MemoryQuery::naive_bayes(Channel channel) const {
  constexpr float kUnseenPenalty = 6;
  constexpr float kPriorWeight = 0.1F;
  const Scores& uses = uses_[channel];
  Scores scores(key_count());
  Scores together(key_count());
  float total = 1e-6F;
  for (const uint32_t feature : features_) {
    control_.poll();
    const float weight = memory_.weight(memory_.holders_[feature]);
    total += weight;
    for (const uint32_t theorem : memory_.holders_[feature]) {
      for (const uint32_t key : premises(theorem, channel)) ++together[key];
    }
    // Only the problem's own premises are read, so only they are cleared.
    for (const auto key : numbers_) {
      if (!key || together[*key] == 0) continue;
      scores[*key] += weight * (kUnseenPenalty + std::log(together[*key] / uses[*key]));
      together[*key] = 0;
    }
  }
  for (size_t key = 0; key < scores.size(); ++key) {
    if (uses[key] > 0) scores[key] = scores[key] / total + kPriorWeight * std::log1p(uses[key]);
  }
  return scores;
}

}  // namespace hammer::premises
