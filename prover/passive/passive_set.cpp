#include "prover/passive/passive_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "prover/base/hash.hpp"

namespace hammer::passive {
namespace {

constexpr unsigned kTicketBits = 28;
constexpr unsigned kWeightBits = 25;
constexpr uint64_t kTicketMask = (uint64_t{1} << kTicketBits) - 1;
constexpr uint32_t kLastPriority = 1023;  // 0 is kept for input clauses.
constexpr uint64_t kTieMask = 63;  // These last bits of a weight are under a thousandth of it.

uint32_t first_if(bool preferred) { return preferred ? 1 : 2; }

uint32_t priority_of(Priority priority, const Clause& clause) {
  const Lineage& lineage = clause.lineage;
  switch (priority) {
    case Priority::constant:
      return 1;
    case Priority::defer_sos:
      return first_if(!lineage.support && lineage.depth > 0);
    case Priority::prefer_processed:
      return first_if(lineage.was_processed);
    case Priority::prefer_watchlist:
      return first_if(lineage.matches_hint);
    case Priority::prefer_watchlist_relevant:
      return kLastPriority -
             static_cast<uint32_t>(std::ceil(1000 * std::clamp(lineage.relevance, 0.F, 1.F)));
    case Priority::prefer_goal:
      return first_if(lineage.goal);
    case Priority::prefer_nongoal:
      return first_if(!lineage.goal);
    case Priority::prefer_ground:
      return first_if(std::ranges::all_of(clause.literals(), &Term::is_ground, &Literal::atom));
    case Priority::prefer_units:
      return first_if(clause.size == 1);
    case Priority::prefer_horn:
      return first_if(std::ranges::count_if(clause.literals(), &Literal::positive) <= 1);
    case Priority::few_assertions:
      return std::min(1 + clause.assertion_count, kLastPriority);
    case Priority::low_level:
      return 1 + lineage.far_level;
    case Priority::prefer_negative:
      return first_if(std::ranges::none_of(clause.literals(), &Literal::positive));
  }
  return 1;
}

int64_t layer_of(Layers layers, const Clause& clause) {
  uint32_t variables = 0;
  switch (layers) {
    case Layers::level:
      return clause.lineage.far_level;
    case Layers::positive_literals:
      return std::ranges::count_if(clause.literals(), &Literal::positive);
    case Layers::assertions:
      return clause.assertion_count;
    case Layers::variables:
      for (const Literal literal : clause.literals()) variables |= literal.atom()->variable_mask;
      return std::popcount(variables);
    case Layers::none:
      break;
  }
  return 0;
}

// The float's leading bits, arranged so that they compare as it does.
uint64_t sortable(float weight) {
  const auto bits = std::bit_cast<uint32_t>(weight + 0.F);
  return ((bits >> 31U) != 0 ? ~bits : bits | (1U << 31U)) >> (32 - kWeightBits);
}

}  // namespace

PassiveSet::PassiveSet(rules::Workspace& space, std::span<Clause* const> input, GuidanceMode mode,
                       std::unique_ptr<guidance::Scorer> scorer)
    : space_(space), goal_(space, input), mode_(mode), scorer_(std::move(scorer)) {
  const int layers = mode == GuidanceMode::coop && space.options.model_layers ? 2 : 1;
  const bool only_model = mode == GuidanceMode::solo && space.options.model_work == 0;
  for (int layer = 0; layer < layers && !only_model; ++layer) {
    if (space.options.layers != Layers::none)
      add_queues(layer == 1, true, space.options.layer_rounds);
    add_queues(layer == 1, false, 1);
  }
  if (mode != GuidanceMode::none) queues_.emplace_back();
  if (scorer_ != nullptr && scorer_->first_phase() != nullptr && space.options.model_focus < 1) {
    focus_.emplace(space.options.model_focus);
  }
}

void PassiveSet::add_queues(bool positives_first, bool layer_first, int rounds) {
  const std::vector<QueueSpec>& specs = space_.options.queues;
  for (int round = 0; round < rounds; ++round) {
    for (size_t index = 0; index < specs.size(); ++index) {
      turns_.insert(turns_.end(), specs[index].picks, queues_.size() + index);
    }
  }
  for (const QueueSpec& spec : specs) {
    const size_t weight = weigher_.add(Weight(spec, space_, goal_));
    needs_selection_ |= weigher_[weight].needs_selection();
    queues_.push_back({weight, spec.priority, positives_first, layer_first, UINT64_MAX, {}});
  }
}

void PassiveSet::add(Clause* clause) {
  clause->state = ClauseState::passive;
  weigher_.expect(*clause);
  tickets_.push_back(clause);
  ++size_;
}

float PassiveSet::model_weight(const Clause& clause) const {
  const Options& options = space_.options;
  float margin = clause.lineage.margin;
  if (options.model_noise > 0) {
    const auto draw = static_cast<double>(hash_combine(options.seed, clause.id) % 2001);
    margin += static_cast<float>(options.model_noise * ((draw / 1000) - 1));
  }
  if (options.model_ranking == ModelRanking::probability) return -margin;
  return margin >= 0 ? 1 : 10;
}

// Scoring many clauses at once is faster, so it waits until a given clause is needed.
void PassiveSet::rank_newcomers() {
  const auto model_work = static_cast<uint64_t>(space_.options.model_work);
  if (scorer_ != nullptr && model_work != 0 && space_.work.spent() / 1000 >= model_work) {
    dismiss_model();
  }
  if (scorer_ != nullptr) {
    constexpr size_t kBatch = 256;
    for (size_t first = ranked_; first < tickets_.size(); first += kBatch) {
      score(first, std::min(kBatch, tickets_.size() - first));
    }
  }
  for (; ranked_ < tickets_.size(); ++ranked_) {
    space_.work.spend(25 * queues_.size());
    const Clause& clause = *tickets_[ranked_];
    const std::span<const float> weights = weigher_.weigh(clause);
    for (Queue& queue : queues_) {
      const float weight = queue.weight ? weights[*queue.weight] : model_weight(clause);
      queue.heap.push((key_of(queue, clause, weight) << kTicketBits) | ranked_);
    }
  }
}

void PassiveSet::score(size_t first_ticket, size_t count) {
  const auto clauses = std::span(tickets_).subspan(first_ticket, count);
  if (!focus_) return space_.work.spend(scorer_->score(clauses));
  batch_.clear();
  std::ranges::copy_if(clauses, std::back_inserter(batch_),
                       [](const Clause* clause) { return guidance::has_outline(*clause); });
  space_.work.spend(scorer_->first_phase()->score(batch_));
  batch_.clear();
  for (Clause* clause : clauses) {
    estimated_.push_back(guidance::has_outline(*clause) && !focus_->admits(clause->lineage.margin));
    if (!estimated_.back()) batch_.push_back(clause);
  }
  space_.work.spend(scorer_->score(batch_));
}

// The strategy's own queues take over.
void PassiveSet::dismiss_model() {
  scorer_.reset();
  focus_.reset();
  queues_.pop_back();
  mode_ = GuidanceMode::none;
  model_credit_ = 0;
}

// No clause is taken on an estimate. If its full score puts it further back in the queue whose
// front it has reached, it waits there.
bool PassiveSet::keeps_place(Queue& queue, uint64_t entry) {
  const size_t ticket = entry & kTicketMask;
  if (estimated_[ticket]) {
    estimated_[ticket] = false;
    space_.work.spend(scorer_->score(std::span(tickets_).subspan(ticket, 1)));
  }
  if (queue.weight && !queue.positives_first) return true;
  const uint64_t revised = (key_of(queue, *tickets_[ticket]) << kTicketBits) | ticket;
  if (revised <= entry) return true;
  queue.heap.push(revised);
  return false;
}

[[gnu::always_inline]] inline uint64_t PassiveSet::key_of(const Queue& queue, const Clause& clause,
                                                          float weight) const {
  const Options& options = space_.options;
  const Lineage& lineage = clause.lineage;
  uint64_t priority = priority_of(queue.priority, clause);
  if (options.prefer_initial && mode_ == GuidanceMode::none &&
      clause.origin == InferenceKind::input && !lineage.was_processed &&
      lineage.theory_leaves == 0) {
    priority = 0;
  }
  if ((queue.positives_first && lineage.margin < 0) ||
      (queue.layer_first && priority != 0 &&
       layer_of(options.layers, clause) > options.layer_cutoff)) {
    priority += kLastPriority + 1;
  }
  const auto penalty = static_cast<float>(1 + (options.theory_factor * lineage.theory_leaves));
  uint64_t bits = sortable(queue.weight ? weight * penalty : weight);
  if (options.random_ties && queue.weight && !weigher_[*queue.weight].goes_by_age()) {
    bits ^= hash_combine(hash_combine(options.seed, 1), clause.id) & kTieMask;
  }
  return (priority << kWeightBits) | bits;
}

uint64_t PassiveSet::key_of(const Queue& queue, const Clause& clause) const {
  return key_of(queue, clause,
                queue.weight ? weigher_[*queue.weight].of(clause) : model_weight(clause));
}

bool PassiveSet::is_in_reach(const Clause& clause) const {
  return mode_ != GuidanceMode::none || std::ranges::any_of(queues_, [&](const Queue& queue) {
           return queue.cut == UINT64_MAX || key_of(queue, clause) < queue.cut;
         });
}

void PassiveSet::forget_cuts() {
  for (Queue& queue : queues_) queue.cut = UINT64_MAX;
}

PassiveSet::Queue& PassiveSet::current() {
  const bool models_turn = mode_ == GuidanceMode::solo || model_credit_ >= 1;
  return models_turn ? queues_.back() : queues_[turns_[turn_]];
}

void PassiveSet::next_turn() {
  if (mode_ == GuidanceMode::solo) return;
  if (model_credit_ >= 1) {
    model_credit_ -= 1;
    return;
  }
  turn_ = (turn_ + 1) % turns_.size();
  const double share = space_.options.model_share;
  if (mode_ == GuidanceMode::coop) model_credit_ += share / (1 - share);
}

Clause*& PassiveSet::pop(Queue& queue) {
  for (;;) {
    space_.work.spend(120);
    const uint64_t entry = queue.heap.pop();
    Clause*& clause = tickets_[entry & kTicketMask];
    if (clause != nullptr && (!focus_ || keeps_place(queue, entry))) return clause;
  }
}

Clause* PassiveSet::take() {
  if (size_ == 0) return nullptr;
  rank_newcomers();
  if (tickets_.size() > (4 * size_) + 10'000) compact();
  Clause*& ticket = pop(current());
  Clause* clause = ticket;
  retire(ticket);
  ++taken_;
  return clause;
}

void PassiveSet::retire(Clause*& clause) {
  std::exchange(clause, nullptr)->state = ClauseState::retired;
  --size_;
}

bool PassiveSet::keep_best(size_t most) {
  compact();
  if (size_ <= most) return false;
  // Each queue keeps as many of its best as it would supply.
  std::vector<double> shares(queues_.size());
  const double model_share = mode_ == GuidanceMode::none ? 0 : space_.options.model_share;
  shares.back() = mode_ == GuidanceMode::solo ? 1 : model_share;
  for (const uint32_t turn : turns_) {
    shares[turn] += (1 - model_share) / static_cast<double>(turns_.size());
  }
  std::vector<bool> kept(tickets_.size());
  for (size_t index = 0; index < queues_.size(); ++index) {
    std::vector<uint64_t>& heap = queues_[index].heap.unordered();
    const auto count = static_cast<size_t>(shares[index] * static_cast<double>(most));
    space_.work.spend(10 * heap.size());
    std::ranges::nth_element(heap, heap.begin() + static_cast<ptrdiff_t>(count));
    queues_[index].cut = heap[count] >> kTicketBits;
    for (const uint64_t entry : std::span(heap).first(count)) kept[entry & kTicketMask] = true;
  }
  for (size_t ticket = 0; ticket < tickets_.size(); ++ticket) {
    if (!kept[ticket]) retire(tickets_[ticket]);
  }
  compact();
  return true;
}

void PassiveSet::compact() {
  std::vector<uint32_t> renumbered(tickets_.size());
  for (uint32_t next = 0, ticket = 0; ticket < tickets_.size(); ++ticket) {
    renumbered[ticket] = tickets_[ticket] == nullptr ? UINT32_MAX : next++;
    if (focus_ && tickets_[ticket] != nullptr) estimated_[next - 1] = estimated_[ticket];
  }
  for (Queue& queue : queues_) {
    std::vector<uint64_t>& entries = queue.heap.unordered();
    space_.work.spend(12 * entries.size());
    size_t size = 0;
    for (const uint64_t entry : entries) {
      const uint32_t ticket = renumbered[entry & kTicketMask];
      entries[size] = (entry & ~kTicketMask) | ticket;
      size += ticket != UINT32_MAX ? 1 : 0;
    }
    entries.resize(size);
  }
  std::erase(tickets_, nullptr);
  ranked_ = tickets_.size();
  if (focus_) estimated_.resize(ranked_);
}

}  // namespace hammer::passive
