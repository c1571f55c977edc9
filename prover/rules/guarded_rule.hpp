// What conditional rewriting and guard cutting share: one guard prover, and the replay of its
// proofs.
#pragma once

#include "prover/rules/guard_prover.hpp"
#include "prover/terms/matcher.hpp"

namespace hammer::rules {

class GuardedRule : public SimplifyingRule {
 public:
  explicit GuardedRule(RuleContext& context)
      : SimplifyingRule(context),
        own_prover_(shared_prover(context) == nullptr ? std::make_unique<GuardProver>(context)
                                                      : nullptr),
        prover_(own_prover_ ? *own_prover_ : *shared_prover(context)) {}

  void update(bool active, Clause* clause) override {
    if (own_prover_) prover_.update(active, clause);
  }
  void note_input(Clause* clause) final {
    if (own_prover_) prover_.note_input(clause);
  }
  [[nodiscard]] size_t bytes() const override { return own_prover_ ? prover_.bytes() : 0; }

  // Each proof is a step of its own, since resolving may drop literals, and so move the others.
  void replay_steps(std::span<const Step> steps, Replay& replay) final {
    while (!steps.empty()) {
      const size_t index = replay.index_of(steps.front().term);
      steps = steps.subspan(1);
      replay.end_step();
      replay.begin_step(step_name(), identity);
      bool rewritten = false;
      while (!steps.empty() && steps.front().by != nullptr) {
        const size_t count = steps.front().by->size;
        rewritten |= replay_use(steps.first(count), index, replay);
        steps = steps.subspan(count);
      }
      if (!rewritten)
        replay.literals.erase(replay.literals.begin() + static_cast<ptrdiff_t>(index));
      replay.remove_trivial_literals();
    }
  }

 protected:
  [[nodiscard]] virtual std::string_view step_name() const = 0;
  [[nodiscard]] GuardProver& prover() const { return prover_; }

  // Records the prover's last proof, which is about this literal of the clause.
  void record_proof(ClauseBuilder& clause, size_t index) const {
    clause.record({Step::Kind::focus, id_, nullptr, clause.literals[index].atom()});
    for (const Step& step : prover_.proof()) clause.record({step.kind, id_, step.by, step.term});
  }

 private:
  static GuardProver* shared_prover(const RuleContext& context) {
    for (const auto& rule : context.rules) {
      if (const auto* earlier = dynamic_cast<GuardedRule*>(rule.get())) return &earlier->prover_;
    }
    return nullptr;
  }

  // Cites one clause of a proof. Returns whether it rewrote the literal at the index.
  bool replay_use(std::span<const Step> instances, size_t index, Replay& replay) {
    const Clause& used = *instances.front().by;
    size_t pivot = 0;
    replay_matcher_.clear();
    for (size_t each = 0; each < instances.size(); ++each) {
      require_replayed(replay_matcher_.extend(used.literals()[each].atom(), instances[each].term));
      if (instances[each].kind != Step::Kind::focus) pivot = each;
    }
    const Step& step = instances[pivot];
    if (step.kind == Step::Kind::subsumption_resolution) {
      replay.resolve(used, used.literals()[pivot], substitution_of(replay_matcher_));
      return false;
    }
    const uint32_t side = step.kind == Step::Kind::rewrite ? 0 : 1;
    const Term* from = step.term->argument(side);
    Literal& literal = replay.literals[index];
    const size_t place = replay.place_of(literal);
    for (Replay::Path& path : paths_to(replay.stated()[place].atom(), from)) {
      replay.rewrite(used, used.literals()[pivot], side, substitution_of(replay_matcher_), place,
                     std::move(path));
    }
    literal = space_.bank.replace(literal, from, step.term->argument(1 - side));
    return true;
  }

  std::unique_ptr<GuardProver> own_prover_;  // Null if an earlier rule has it.
  GuardProver& prover_;
  Matcher replay_matcher_{space_.bank, space_.work};
};

}  // namespace hammer::rules
