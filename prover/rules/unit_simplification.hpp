// Unit simplification: subsumption and subsumption resolution by a unit clause (Wos, Carson and
// Robinson, 1964; McCune's Otter calls the latter unit deletion).
//
// Given a unit clause L, delete Lσ | C, and replace ~Lσ | C by C.
//
// It applies only if:
//  - σ binds only the variables of L;
//  - L is active, or L is passive and has at most as many symbols as the option `early_units` says;
//  - a passive L deletes only new clauses. A given clause would lose its turn to it.
#pragma once

#include <utility>

#include "prover/indexes/term_tree.hpp"
#include "prover/rules/subsumption.hpp"

namespace hammer::rules {

class UnitSimplification final : public SubsumingRule {
 public:
  // Returns a unit clause that refutes the literal, or null.
  using Refuter = std::function<Clause*(Literal, Stage)>;

  using SubsumingRule::SubsumingRule;

  // The refuter is asked about each literal that no known unit clause matches.
  void set_refuter(Refuter refuter) { refuter_ = std::move(refuter); }

  void update(bool active, Clause* clause) override {
    if (clause->size != 1) return;
    if (active) ++date_;
    update_tree(active_units_, active, clause, date_);
  }

  void note_passive(Clause* clause) override {
    if (clause->size != 1 || std::cmp_greater(clause->node_count(), space_.options.early_units)) {
      return;
    }
    clause->pinned = true;
    update_tree(passive_units_, true, clause, 1);
  }

  bool simplify(ClauseBuilder& clause, Stage stage) override {
    for (size_t index = 0; index < clause.literals.size();) {
      const Literal literal = clause.literals[index];
      Clause* unit = find_unit(literal, stage == Stage::generated);
      if (unit == nullptr && refuter_) unit = refuter_(literal, stage);
      if (unit == nullptr) {
        ++index;
      } else if (unit->literals()[0].positive() == literal.positive()) {
        clause.rest_on(*unit);
        return false;
      } else {
        resolve_away(clause, index, unit);
      }
    }
    return true;
  }

  void find_simplified(const Clause& given, std::vector<Clause*>& found) override {
    if (given.size == 1) find_subsumed(given, true, found);
  }

  // Returns a unit clause of either sign whose atom matches the literal's, or null.
  Clause* find_unit(Literal literal, bool passive_may_subsume) {
    Term* atom = literal.atom();
    uint32_t& date = atom->unit_date_or_parents;
    Clause* unit = nullptr;
    if (date < date_) {
      active_units_.find(atom, date, [&](Clause* clause, uint32_t) {
        unit = clause;
        return true;
      });
    }
    if (unit != nullptr) return unit;
    date = date_;
    return space_.options.early_units == 0 ? nullptr
                                           : find_passive_unit(literal, passive_may_subsume);
  }

 private:
  // An entry's tag is its sign. An equation is entered both ways round.
  void update_tree(indexes::TermTree& tree, bool present, Clause* unit, uint32_t date) {
    const Literal literal = unit->literals()[0];
    const uint32_t sign = literal.positive() ? 1 : 0;
    tree.update(present, literal.atom(), unit, sign, date);
    if (literal.is_equation()) {
      tree.update(present, space_.bank.mirrored(literal.atom()), unit, sign, date);
    }
  }

  Clause* find_passive_unit(Literal literal, bool may_subsume) {
    Clause* unit = nullptr;
    passive_units_.find(literal.atom(), 0, [&](Clause* clause, uint32_t sign) {
      const bool resolves = (sign == 1) != literal.positive();
      if ((resolves || may_subsume) && clause->state == ClauseState::passive &&
          context_.holds(*clause)) {
        unit = clause;
      }
      return unit != nullptr;
    });
    return unit;
  }

  indexes::TermTree active_units_{space_.input.symbols.size(), space_.arena, space_.work};
  // Units that have left the passive set stay in this tree, and queries pass over them.
  indexes::TermTree passive_units_{space_.input.symbols.size(), space_.arena, space_.work};
  uint32_t date_ = 0;  // Of the youngest active unit.
  Refuter refuter_;
};

// For the rules that come after it in the table, and look up units through it.
inline UnitSimplification& unit_simplification_in(const RuleContext& context) {
  for (const auto& rule : context.rules) {
    if (auto* found = dynamic_cast<UnitSimplification*>(rule.get())) return *found;
  }
  throw std::invalid_argument("a rule that chains needs unit simplification");
}

}  // namespace hammer::rules
