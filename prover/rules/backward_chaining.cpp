#include "prover/rules/backward_chaining.hpp"

namespace hammer::rules {
namespace {

constexpr size_t kFailureSlots = size_t{1} << 15U;
constexpr size_t kLongestRule = 24;
constexpr uint32_t kMostGrowth = 5;  // Of a premise over its head, in symbols.
constexpr uint32_t kLargestAtom = 64;
constexpr int kStepsPerLiteral = 100;

// A head binds all variables of its rule.
bool is_head(const Clause& rule, Literal head) {
  const Term* atom = head.atom();
  return !atom->is_equation && (atom->variable_mask >> 31U) == 0 &&
         std::ranges::all_of(rule.literals(), [&](Literal other) {
           return (other.atom()->variable_mask & ~atom->variable_mask) == 0 &&
                  other.atom()->size <= atom->size + kMostGrowth;
         });
}

}  // namespace

BackwardChaining::BackwardChaining(Workspace& space, ClauseStore& store, Holds holds,
                                   FindUnit find_unit)
    : space_(space),
      store_(store),
      holds_(std::move(holds)),
      find_unit_(std::move(find_unit)),
      calculus_(space),
      rules_{{{space.input.symbols.size(), space.arena, space.work},
              {space.input.symbols.size(), space.arena, space.work}}},
      levels_(space.options.chaining + 1, Level{Matcher(space.bank, space.work)}),
      failures_(space.options.chaining == 0 ? 0 : kFailureSlots) {}

void BackwardChaining::add_rule(Clause* clause) {
  if (clause->size > kLongestRule) return;
  for (const Literal literal : clause->literals()) {
    if (!is_head(*clause, literal)) continue;
    clause->pinned = true;
    rules_[literal.positive() ? 1 : 0].update(true, literal.atom(), clause, 0, 1);
  }
}

void BackwardChaining::note_unit() {
  if (++units_ < next_epoch_at_) return;
  next_epoch_at_ = units_ + (units_ / 8);
  ++epoch_;
}

Clause* BackwardChaining::prove(Literal literal) {
  steps_left_ = kStepsPerLiteral;
  return prove(literal, levels_.size() - 1);
}

Clause* BackwardChaining::prove(Literal literal, size_t depth) {
  Term* atom = literal.atom();
  if (atom->is_equation || atom->size > kLargestAtom) return nullptr;
  space_.work.spend(15);
  const uint32_t hash = literal.positive() ? atom->hash : ~atom->hash;
  Failure& failure = failures_[hash % kFailureSlots];
  if (failure.hash == hash && failure.epoch == epoch_ && failure.depth >= depth) return nullptr;
  Level& level = levels_[depth];
  level.rules.clear();
  const auto is_lemma = [&](Clause* rule, uint32_t) {
    if (rule->size == 1 && !holds_(*rule)) return false;
    level.rules.push_back(rule);
    return rule->size == 1;
  };
  if (rules_[literal.positive() ? 1 : 0].find(atom, 0, is_lemma)) return level.rules.back();
  failure = {hash, epoch_, static_cast<uint16_t>(depth)};  // Noted now, it also stops cycles.
  if (depth == 0) return nullptr;
  for (Clause* rule : level.rules) {
    for (size_t index = 0; index < rule->size && steps_left_ > 0; ++index) {
      const Literal head = rule->literals()[index];
      if (head.positive() != literal.positive() || !level.matcher.match(head.atom(), atom))
        continue;
      if (!is_head(*rule, head)) continue;
      Clause* lemma = apply(*rule, index, depth);
      // Unifying an equation the other way round may have led to another instance.
      if (lemma == nullptr || !level.matcher.match(lemma->literals()[0].atom(), atom)) continue;
      failure = {};
      return lemma;
    }
  }
  return nullptr;
}

// The level's matcher holds the match of the head.
Clause* BackwardChaining::apply(Clause& rule, size_t head, size_t depth) {
  Level& level = levels_[depth];
  level.premises.assign(rule.size, nullptr);
  for (size_t index = 0; index < rule.size; ++index) {
    if (index == head) continue;
    --steps_left_;
    space_.work.spend(30);
    const Literal needed = level.matcher.instance(rule.literals()[index]).negated();
    Clause* unit = find_unit_(needed);
    if (unit == nullptr) unit = prove(needed, depth - 1);
    if (unit == nullptr || unit->literals()[0].positive() != needed.positive()) return nullptr;
    level.premises[index] = unit;
  }
  return conclude(rule, level.premises);
}

// Null in the rare cases that literals merge, or that an equation is the other way round.
Clause* BackwardChaining::conclude(Clause& rule, std::span<Clause* const> premises) {
  builder_.start_copy(rule);
  builder_.inference.rule = Rule::unit_resulting_resolution;
  for (size_t index = premises.size(); index-- > 0;) {
    if (premises[index] == nullptr) continue;
    const size_t left = builder_.literals.size() - 1;
    builder_.record(Step::Kind::resolve, premises[index], builder_.literals[index].atom());
    if (!calculus_.resolve_with_unit(builder_.literals, index, *premises[index]) ||
        !tidy(builder_.literals) || builder_.literals.size() != left) {
      return nullptr;
    }
  }
  Clause* lemma = store_.store(builder_);
  add_rule(lemma);
  return lemma->pinned ? lemma : nullptr;
}

}  // namespace hammer::rules
