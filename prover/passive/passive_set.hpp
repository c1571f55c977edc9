// The passive set. Each of its clauses is in every queue, and the queues take turns to supply the
// given clause.
#pragma once

#include <optional>

#include "prover/guidance/interface.hpp"
#include "prover/passive/focus.hpp"
#include "prover/passive/lazy_heap.hpp"
#include "prover/passive/weigher.hpp"

namespace hammer::passive {

class PassiveSet {
 public:
  // The scorer is null if the mode is none.
  PassiveSet(rules::Workspace& space, std::span<Clause* const> input, GuidanceMode mode,
             std::unique_ptr<guidance::Scorer> scorer);

  [[nodiscard]] bool needs_selection() const { return needs_selection_; }
  void add(Clause* clause);
  // Removes the best clause of the queue whose turn it is. Returns null if the set is empty.
  Clause* take();
  void next_turn();

  // Retires the clauses that fail the test, and then all but the best `most`. True if that
  // lost any clause that passed.
  template <class Keep>
  bool prune(size_t most, const Keep& keep) {
    rank_newcomers();
    constexpr size_t kAhead = 16;  // Most passive clauses are long out of the processor's cache.
    for (size_t ticket = 0; ticket < tickets_.size(); ++ticket) {
      space_.work.spend(20);
      if (ticket + kAhead < tickets_.size()) __builtin_prefetch(tickets_[ticket + kAhead]);
      Clause*& clause = tickets_[ticket];
      if (clause != nullptr && !keep(*clause)) retire(clause);
    }
    return keep_best(most);
  }

  // Retires the clause at this place of `ranked`.
  void remove(size_t ticket) { retire(tickets_[ticket]); }

  // Whether some queue ranks the clause above the best that it gave up when it was last cut short.
  // It is true of every clause under a model, and after `forget_cuts`.
  [[nodiscard]] bool is_in_reach(const Clause& clause) const;
  void forget_cuts();

  // How many clauses have been taken.
  [[nodiscard]] uint64_t taken() const { return taken_; }
  [[nodiscard]] size_t size() const { return size_; }
  // Those that are in the queues: oldest first, with nulls among them.
  [[nodiscard]] std::span<Clause* const> ranked() const {
    return std::span(tickets_).first(ranked_);
  }
  [[nodiscard]] size_t bytes() const { return tickets_.size() * 12 * (queues_.size() + 1); }

 private:
  struct Queue {
    std::optional<size_t> weight;  // Its place in the weigher. None for the model's queue.
    Priority priority = Priority::constant;
    bool positives_first = false;
    bool layer_first = false;
    uint64_t cut = UINT64_MAX;  // The best key that `prune` has given up.
    // Priority, weight and ticket in one word each.
    LazyHeap heap;
  };

  void add_queues(bool positives_first, bool layer_first, int rounds);
  void rank_newcomers();
  void score(size_t first_ticket, size_t count);
  void dismiss_model();
  bool keeps_place(Queue& queue, uint64_t entry);
  [[nodiscard]] uint64_t key_of(const Queue& queue, const Clause& clause) const;
  [[nodiscard]] uint64_t key_of(const Queue& queue, const Clause& clause, float weight) const;
  [[nodiscard]] float model_weight(const Clause& clause) const;
  [[nodiscard]] Queue& current();
  Clause*& pop(Queue& queue);
  void retire(Clause*& clause);
  bool keep_best(size_t most);
  void compact();

  rules::Workspace& space_;
  GoalProfile goal_;
  Weigher weigher_{space_};
  GuidanceMode mode_;
  std::unique_ptr<guidance::Scorer> scorer_;
  std::optional<Focus> focus_;   // Only if some clauses get no more than an estimate.
  std::vector<bool> estimated_;  // With a focus, by ranked ticket.
  std::vector<Clause*> batch_;
  std::vector<Queue> queues_;     // The model's is the last.
  std::vector<uint32_t> turns_;   // One cycle of the other queues.
  std::vector<Clause*> tickets_;  // In order of arrival; null once gone.
  size_t ranked_ = 0;             // Tickets from here on are in no queue yet.
  size_t size_ = 0;
  uint64_t taken_ = 0;
  size_t turn_ = 0;
  double model_credit_ = 0;  // It is the model's turn while this is at least 1.
  bool needs_selection_ = false;
};

}  // namespace hammer::passive
