// The rules that one search uses, behind the few operations that the given-clause loop needs.
#pragma once

#include "prover/rules/table.hpp"

namespace hammer::rules {

class Calculus {
 public:
  // Takes the rows of the table that the options switch on. A test may pass fewer rows.
  explicit Calculus(RuleContext context, std::span<const RuleRow> rows = rule_table());
  Calculus(const Calculus&) = delete;
  Calculus& operator=(const Calculus&) = delete;

  // These four pass the news on to the rules.
  void update(bool active, Clause* clause);
  void note_passive(Clause* clause);
  void note_taken(Clause* clause);
  void note_input(Clause* clause);

  // Returns false if the clause is redundant. Either way, its assertions grow by those that were
  // used.
  bool simplify(ClauseBuilder& clause, Stage stage) {
    for (SimplifyingRule* rule : simplifying_) {
      if (!rule->simplify(clause, stage)) return false;
    }
    return true;
  }
  // The active clauses that the given clause may simplify, each once and oldest first. Call this
  // before it becomes active.
  const std::vector<Clause*>& find_simplified(const Clause& given);
  // Makes all inferences between the given clause, which is active, and the active clauses. It
  // stops at a refutation.
  void generate(Clause& given);
  // Makes some of the inferences that rules have put off. Returns false if there are none.
  bool generate_postponed() {
    return std::ranges::any_of(generating_, &GeneratingRule::generate_postponed);
  }
  // About how many inferences the literal would have. The count may stop once it is past the limit.
  size_t count_inferences(Literal literal, size_t limit);

  Rule& rule(RuleId id) { return *context_.rules[static_cast<size_t>(id)]; }
  [[nodiscard]] size_t bytes() const;

 private:
  RuleContext context_;
  std::vector<SimplifyingRule*> simplifying_;
  std::vector<GeneratingRule*> generating_;
  std::vector<Clause*> simplified_;
};

}  // namespace hammer::rules
