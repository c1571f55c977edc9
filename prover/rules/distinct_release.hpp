// Releases the disequations of a distinct list into the passive set, as they come to be needed.
//
// A disequation a != b is released once an active clause can superpose into it. That takes an
// eligible equation whose greater side may be a, b or a variable. The only other inference that it
// can take part in is cutting, so the search stays complete. Listed constants are the smallest
// terms, so few disequations are ever released.
#pragma once

#include <deque>
#include <unordered_set>

#include "prover/rules/distinct_lists.hpp"

namespace hammer::rules {

// There may be millions of pairs, so each given clause releases just one.
class DistinctRelease final : public GeneratingRule {
 public:
  using GeneratingRule::GeneratingRule;

  void update(bool active, Clause* clause) override {
    if (!active || lists_.empty()) return;
    for (const Literal literal : clause->literals()) {
      if (!literal.eligible() || !literal.positive() || !literal.is_equation()) continue;
      for (uint32_t side = 0; side < 2; ++side) {
        if (space_.ordering.may_be_greater(literal.atom(), side)) note_source(literal.atom(), side);
      }
    }
  }

  bool generate_from_clause(Clause& given) override {
    if (rows_.empty()) return true;
    // If these released others, they would keep the queues to themselves.
    const bool released = given.size == 1 && lists_.separating(given.literals()[0].atom()) != kNone;
    return released || release();
  }

  bool generate_postponed() override {
    if (rows_.empty()) return false;
    release();
    return true;
  }

 private:
  // The pairs of one constant with a range of others.
  struct Row {
    uint32_t list, constant;
    const std::vector<uint32_t>* others;
    size_t next, end;
  };

  void note_source(const Term* equation, uint32_t side) {
    const Term* source = equation->argument(side);
    const auto& lists = space_.input.distinct_lists;
    for (const uint32_t list : lists_.holding(source)) {
      const auto constant = static_cast<uint32_t>(source->head);
      if (!noted_.insert(uint64_t{list} << 32U | constant).second) continue;
      // Two constants that are both rewritten are the likeliest to meet.
      std::vector<uint32_t>& earlier = sources_[list];
      if (!earlier.empty()) rows_.push_front({list, constant, &earlier, 0, earlier.size()});
      earlier.push_back(constant);
      rows_.push_back({list, constant, &lists[list].constants, 0, lists[list].constants.size()});
    }
    const uint32_t sort = space_.input.symbols[equation->head].argument_sorts[0];
    if (!source->is_variable() || !opened_sorts_.insert(sort).second) return;
    for (uint32_t list = 0; list < lists.size(); ++list) {
      const std::vector<uint32_t>& constants = lists[list].constants;
      if (space_.input.symbols[constants[0]].sort != sort) continue;
      for (size_t place = 1; place < constants.size(); ++place) {
        rows_.push_back({list, constants[place], &constants, 0, place});
      }
    }
  }

  // Returns false once the search has a refutation.
  bool release() {
    Row& row = rows_.front();
    const uint32_t list = row.list;
    Term* one = space_.bank.make(static_cast<int32_t>(row.constant), {});
    Term* other = space_.bank.make(static_cast<int32_t>((*row.others)[row.next]), {});
    if (++row.next == row.end) rows_.pop_front();
    const cnf::InputClause& sample = space_.input.clauses[space_.input.distinct_lists[list].sample];
    Term* equation =
        space_.bank.equation(space_.input.nodes[sample.literals[0].atom].head, one, other);
    if (one == other || lists_.is_made(equation)) return true;
    builder_.start_copy(*lists_.disequation(equation, list));
    return context_.conclude(builder_);
  }

  DistinctLists lists_{context_};
  std::deque<Row> rows_;
  std::unordered_map<uint32_t, std::vector<uint32_t>> sources_;  // By list.
  std::unordered_set<uint64_t> noted_;                           // Of a list and a constant.
  std::unordered_set<uint32_t> opened_sorts_;
  ClauseBuilder builder_;
};

}  // namespace hammer::rules
