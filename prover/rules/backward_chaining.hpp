// Backward chaining through the input clauses, as in SLD resolution (Kowalski, 1974), but with
// matching in place of unification.
//
// Replace ~L | C by C if L can be proved. L is proved if it is an instance of a unit clause, or if
// it is Hσ for an input clause H | ~B1 | ... | ~Bn and each Biσ is proved. Proof assistants guard
// every statement with types. Each guard would cost the search several given clauses, and here it
// costs a few look-ups. What is proved becomes a unit clause, which unit simplification then uses.
//
// It applies only if:
//  - the head H is not an equation, and has all the variables of its clause;
//  - no Bi has over 5 symbols more than H;
//  - the proof is no deeper than the option `chaining` says;
//  - the clause is the given one, or L is ground and the option `chain_new` is set.
// Input clauses that rest on AVATAR assertions are not used, and the effort per literal is bounded.
#pragma once

#include "prover/rules/unit_resulting_resolution.hpp"
#include "prover/rules/unit_simplification.hpp"

namespace hammer::rules {

class BackwardChaining final : public SimplifyingRule {
 public:
  explicit BackwardChaining(RuleContext& context)
      : SimplifyingRule(context), units_(unit_simplification_in(context)) {
    units_.set_refuter([this](Literal literal, Stage stage) { return refute(literal, stage); });
  }

  void note_input(Clause* clause) override {
    if (clause->assertion_count == 0) add_heads(clause);
  }

  // Failures are remembered until the number of active units has grown by an eighth.
  void update(bool active, Clause* clause) override {
    if (!active || clause->size != 1 || ++unit_count_ < next_epoch_at_) return;
    next_epoch_at_ = unit_count_ + (unit_count_ / 8);
    ++epoch_;
  }

  void replay_inference(const Inference& how, Replay& replay) override {
    replay.start_from(*how.parents[0]);
  }
  void replay_steps(std::span<const Step> steps, Replay& replay) override {
    resolver_.replay_steps(steps, replay);
  }

 private:
  static constexpr size_t kFailureSlots = size_t{1} << 15U;
  static constexpr size_t kLongestClause = 24;
  static constexpr uint32_t kMostGrowth = 5;
  static constexpr uint32_t kLargestAtom = 64;
  static constexpr int kStepsPerLiteral = 100;

  // The buffers of one depth of the recursion.
  struct Level {
    Matcher matcher;
    std::vector<Clause*> candidates = {};
    std::vector<Clause*> units = {};  // For each literal of a candidate; null at its head.
  };
  struct Failure {
    uint32_t hash = 0;
    uint16_t epoch = 0;
    uint16_t depth = 0;
  };

  // A mask of variables is exact only below variable 31.
  static bool is_head(const Clause& clause, Literal head) {
    const Term* atom = head.atom();
    return !atom->is_equation && (atom->variable_mask >> 31U) == 0 &&
           std::ranges::all_of(clause.literals(), [&](Literal other) {
             return (other.atom()->variable_mask & ~atom->variable_mask) == 0 &&
                    other.atom()->size <= atom->size + kMostGrowth;
           });
  }

  void add_heads(Clause* clause) {
    if (clause->size > kLongestClause) return;
    for (const Literal literal : clause->literals()) {
      if (!is_head(*clause, literal)) continue;
      clause->pinned = true;
      heads_[literal.positive()].update(true, literal.atom(), clause, 0, 1);
    }
  }

  Clause* refute(Literal literal, Stage stage) {
    if (stage == Stage::generated && !(space_.options.chain_new && literal.atom()->is_ground())) {
      return nullptr;
    }
    steps_left_ = kStepsPerLiteral;
    return prove(literal.negated(), levels_.size() - 1);
  }

  // Returns a unit clause of which the literal is an instance, or null.
  Clause* prove(Literal literal, size_t depth) {
    Term* atom = literal.atom();
    if (atom->is_equation || atom->size > kLargestAtom) return nullptr;
    space_.work.spend(15);
    const uint32_t hash = literal.positive() ? atom->hash : ~atom->hash;
    Failure& failure = failures_[hash % kFailureSlots];
    if (failure.hash == hash && failure.epoch == epoch_ && failure.depth >= depth) return nullptr;
    Level& level = levels_[depth];
    level.candidates.clear();
    const auto collect_until_unit = [&](Clause* clause, uint32_t) {
      if (clause->size == 1 && !context_.holds(*clause)) return false;
      level.candidates.push_back(clause);
      return clause->size == 1;
    };
    if (heads_[literal.positive()].find(atom, 0, collect_until_unit))
      return level.candidates.back();
    // Noting the failure in advance also stops cycles.
    failure = {hash, epoch_, static_cast<uint16_t>(depth)};
    if (depth == 0) return nullptr;
    for (Clause* clause : level.candidates) {
      for (size_t index = 0; index < clause->size && steps_left_ > 0; ++index) {
        const Literal head = clause->literals()[index];
        if (head.positive() != literal.positive() || !level.matcher.match(head.atom(), atom) ||
            !is_head(*clause, head)) {
          continue;
        }
        Clause* lemma = prove_body(*clause, index, depth);
        // Unifying an equation the other way round may have led to another instance.
        if (lemma == nullptr || !level.matcher.match(lemma->literals()[0].atom(), atom)) continue;
        failure = {};
        return lemma;
      }
    }
    return nullptr;
  }

  // The level's matcher holds the match of the head.
  Clause* prove_body(Clause& clause, size_t head, size_t depth) {
    Level& level = levels_[depth];
    level.units.assign(clause.size, nullptr);
    for (size_t index = 0; index < clause.size; ++index) {
      if (index == head) continue;
      --steps_left_;
      space_.work.spend(30);
      const Literal needed = level.matcher.instance(clause.literals()[index]).negated();
      Clause* unit = units_.find_unit(needed, true);
      if (unit == nullptr) unit = prove(needed, depth - 1);
      if (unit == nullptr || unit->literals()[0].positive() != needed.positive()) return nullptr;
      level.units[index] = unit;
    }
    return store_lemma(clause, level.units);
  }

  // Returns null in the rare cases that literals merge, or that an equation is the other way round.
  Clause* store_lemma(Clause& clause, std::span<Clause* const> units) {
    resolver_.start(lemma_, clause);
    for (size_t index = units.size(); index-- > 0;) {
      if (units[index] == nullptr) continue;
      const size_t left = lemma_.literals.size() - 1;
      if (!resolver_.resolve(lemma_, index, *units[index]) || lemma_.literals.size() != left) {
        return nullptr;
      }
    }
    Clause* lemma = context_.store.store(lemma_);
    add_heads(lemma);
    return lemma->pinned ? lemma : nullptr;
  }

  UnitSimplification& units_;
  UnitResolver resolver_{space_, id_};
  BySign<indexes::TermTree> heads_{space_, space_.arena, space_.work};  // With the lemmas.
  std::vector<Level> levels_ =
      std::vector(space_.options.chaining + 1, Level{Matcher(space_.bank, space_.work)});
  // A newer failure takes the slot of an older one.
  std::vector<Failure> failures_ = std::vector<Failure>(kFailureSlots);
  ClauseBuilder lemma_;
  uint32_t unit_count_ = 0;
  uint32_t next_epoch_at_ = 0;
  uint16_t epoch_ = 1;
  int steps_left_ = 0;
};

}  // namespace hammer::rules
