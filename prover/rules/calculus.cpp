#include "prover/rules/calculus.hpp"

#include "prover/indexes/clause_tree.hpp"

namespace hammer::rules {

Calculus::Calculus(RuleContext context, std::span<const RuleRow> rows)
    : context_(std::move(context)) {
  for (const RuleRow& row : rows) {
    if (!row.enabled(context_.space.options)) continue;
    Rule* rule = context_.rules.emplace_back(row.make(context_)).get();
    if (auto* simplifying = dynamic_cast<SimplifyingRule*>(rule))
      simplifying_.push_back(simplifying);
    if (auto* generating = dynamic_cast<GeneratingRule*>(rule)) generating_.push_back(generating);
  }
}

void Calculus::update(bool active, Clause* clause) {
  const uint32_t symbols = indexes::folded_symbol_mask(clause->literals());
  for (uint32_t index = 0; index < clause->size; ++index) {
    const Literal literal = clause->literals()[index];
    context_.active_atoms[literal.positive()].update(active, literal.atom(),
                                                     {clause, index, 0, symbols});
  }
  for (const auto& rule : context_.rules) rule->update(active, clause);
}

void Calculus::note_passive(Clause* clause) {
  for (SimplifyingRule* rule : simplifying_) rule->note_passive(clause);
}

void Calculus::note_taken(Clause* clause) {
  for (SimplifyingRule* rule : simplifying_) rule->note_taken(clause);
}

void Calculus::note_input(Clause* clause) {
  for (const auto& rule : context_.rules) rule->note_input(clause);
}

const std::vector<Clause*>& Calculus::find_simplified(const Clause& given) {
  simplified_.clear();
  for (SimplifyingRule* rule : simplifying_) rule->find_simplified(given, simplified_);
  std::ranges::sort(simplified_, {}, &Clause::id);
  simplified_.erase(std::ranges::unique(simplified_).begin(), simplified_.end());
  return simplified_;
}

void Calculus::generate(Clause& given) {
  for (int32_t index = 0; index < static_cast<int32_t>(given.size); ++index) {
    if (!given.literals()[index].eligible()) continue;
    for (GeneratingRule* rule : generating_) {
      if (!rule->generate_from_literal(given, index)) return;
    }
  }
  for (GeneratingRule* rule : generating_) {
    if (!rule->generate_from_clause(given)) return;
  }
}

size_t Calculus::count_inferences(Literal literal, size_t limit) {
  size_t count = 0;
  for (GeneratingRule* rule : generating_) rule->count_inferences(literal, limit, count);
  return count;
}

size_t Calculus::bytes() const {
  size_t total = context_.active_atoms.bytes();
  for (const auto& rule : context_.rules) total += rule->bytes();
  return total;
}

}  // namespace hammer::rules
