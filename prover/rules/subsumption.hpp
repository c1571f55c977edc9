// Subsumption (Robinson, 1965) and subsumption resolution (Bachmair and Ganzinger, 2001), by
// clauses of two or more literals. One query of the clause tree finds either.
//
// Subsumption deletes Cσ | D, given an active clause C. Subsumption resolution replaces
// ~Lσ | Cσ | D by Cσ | D, given an active clause L | C.
//
// They apply only if:
//  - σ binds only the variables of the active clause;
//  - different literals of the active clause become different literals of the other;
//  - the clause is the given one, or the option `subsumption` says `generated`;
//  - for subsumption resolution, the option `subsumption_resolution` is set.
// The option `backward_simplification` says which of them the given clause does to active clauses.
#pragma once

#include "prover/indexes/clause_tree.hpp"
#include "prover/indexes/subsumption_matcher.hpp"
#include "prover/rules/rule.hpp"

namespace hammer::rules {

// What this rule shares with unit simplification, which does the same with unit clauses.
class SubsumingRule : public SimplifyingRule {
 public:
  using SimplifyingRule::SimplifyingRule;

  void replay_steps(std::span<const Step> steps, Replay& replay) final {
    for (const Step& step : steps) {
      replay.continue_step("subsumption_resolution");
      const size_t index = replay.index_of(step.term);
      const Literal complement = replay.literals[index] = replay.literals[index].negated();
      const std::span<const Literal> own = step.by->literals();
      matcher_.set_pattern(own);
      require_replayed(matcher_.matches({replay.literals, INT64_MAX}, {.allow_merging = true}));
      Matcher& terms = matcher_.target().terms();
      const auto pivot = std::ranges::find_if(
          own, [&](Literal literal) { return terms.instance(literal) == complement; });
      if (pivot == own.end()) {
        // This match does without the literal, so an instance of the premise subsumes what is left.
        replay.begin_step("instantiation", *step.by, substitution_of(terms));
      } else {
        replay.resolve(*step.by, *pivot, substitution_of(terms));
      }
      replay.literals.erase(replay.literals.begin() + static_cast<ptrdiff_t>(index));
    }
  }

 protected:
  void resolve_away(ClauseBuilder& clause, size_t index, Clause* by) const {
    clause.record({Step::Kind::subsumption_resolution, id_, by, clause.literals[index].atom()});
    clause.remove(index);
  }

  // Appends the active clauses that the given clause subsumes or, if allowed, shortens. The
  // candidates are those with an instance of its most specific literal.
  void find_subsumed(const Clause& given, bool allow_resolution, std::vector<Clause*>& found) {
    matcher_.set_pattern(given.literals());
    const Literal key = matcher_.pattern().front();
    const uint32_t symbols = indexes::folded_symbol_mask(given.literals());
    const auto search = [&](const Term* pattern, bool positive) {
      context_.active_atoms[positive].instances(pattern, [&](Term* atom, Occurrences occurrences) {
        space_.work.spend(10 + (2 * occurrences.size()));
        bool matched = false;
        for (const Occurrence& occurrence : occurrences) {
          if ((symbols & ~occurrence.symbols) != 0) continue;
          if (!matched && !matcher_.target().terms().match(pattern, atom)) break;
          matched = true;
          if (matcher_.matches({occurrence.clause->literals(), kStepsPerMatch},
                               {.allow_resolution = allow_resolution})) {
            found.push_back(occurrence.clause);
          }
        }
        return true;
      });
    };
    for (const bool positive : {false, true}) {
      if (positive != key.positive() && !allow_resolution) continue;
      search(key.atom(), positive);
      if (key.is_equation()) search(space_.bank.mirrored(key.atom()), positive);
    }
  }

 private:
  static constexpr int64_t kStepsPerMatch = 200;

  indexes::ClauseMatcher matcher_{space_.bank, space_.work};
};

class Subsumption final : public SubsumingRule {
 public:
  using SubsumingRule::SubsumingRule;

  void update(bool active, Clause* clause) override {
    if (clause->size != 1) tree_.update(active, clause);
  }

  bool simplify(ClauseBuilder& clause, Stage stage) override {
    const Options& options = space_.options;
    if (stage != Stage::given && options.subsumption != SubsumptionStage::generated) return true;
    while (clause.literals.size() > 1) {
      const indexes::Subsumer found = tree_.find(clause.literals, options.subsumption_resolution);
      if (found.clause == nullptr) break;
      if (found.resolved == indexes::Subsumer::kNoLiteral) {
        clause.rest_on(*found.clause);
        return false;
      }
      resolve_away(clause, found.resolved, found.clause);
    }
    return true;
  }

  void find_simplified(const Clause& given, std::vector<Clause*>& found) override {
    const BackwardRules backward = space_.options.backward_simplification;
    if (given.size == 1 || backward == BackwardRules::none) return;
    const bool allow_resolution =
        space_.options.subsumption_resolution && backward == BackwardRules::subsumption_resolution;
    find_subsumed(given, allow_resolution, found);
  }

 private:
  indexes::ClauseTree tree_{space_.arena, space_.work};
};

}  // namespace hammer::rules
