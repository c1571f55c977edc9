#include "prover/passive/goal_profile.hpp"

#include <algorithm>

namespace hammer::passive {
namespace {

constexpr size_t kMostTermsPerHead = 32;

// Counts the nodes that agree, and returns false at the first that does not.
bool agree(const Term* term, const Term* model, bool generalised, uint32_t& count) {
  if (term->is_variable() ? !(generalised || model->is_variable()) : term->head != model->head) {
    return false;
  }
  ++count;
  for (uint32_t index = 0; index < term->arity; ++index) {
    if (!agree(term->argument(index), model->argument(index), generalised, count)) return false;
  }
  return true;
}

}  // namespace

uint32_t standard_weight(const Clause& clause) {
  uint32_t weight = 0;
  for (const Literal literal : clause.literals()) weight += standard_weight(literal.atom());
  return weight;
}

GoalProfile::GoalProfile(rules::Workspace& space, std::span<Clause* const> input)
    : work_(space.work), levels_(space.input.symbols.size()), subterms_(levels_.size()) {
  for (const Clause* clause : input) {
    largest_input_ = std::max(largest_input_, standard_weight(*clause));
    if (!clause->lineage.goal) continue;
    for (const Literal literal : clause->literals()) {
      Term* atom = literal.atom();
      if (atom->is_equation) {
        sides_.insert(sides_.end(), atom->arguments().begin(), atom->arguments().end());
      } else {
        sides_.push_back(atom);
      }
      for_each_application(atom, [&](Term* term) {
        work_.spend(10);
        if (!term->is_equation) levels_[term->head] = 1;
        std::vector<const Term*>& known = subterms_[term->head];
        if (!term->in_goal && known.size() < kMostTermsPerHead) known.push_back(term);
        term->in_goal = 1;
      });
    }
  }
  sides_.resize(std::min(sides_.size(), 4 * kMostTermsPerHead));
  find_levels(input);
}

void GoalProfile::find_levels(std::span<Clause* const> input) {
  const auto for_each_symbol = [&](const Clause* clause, const auto& visit) {
    for (const Literal literal : clause->literals()) {
      work_.spend(uint64_t{8} * literal.atom()->size);
      for_each_application(literal.atom(), [&](const Term* term) {
        if (!term->is_equation) visit(term->head);
      });
    }
  };
  std::vector<std::vector<uint32_t>> holders(levels_.size());
  for (uint32_t index = 0; index < input.size(); ++index) {
    for_each_symbol(input[index], [&](int32_t symbol) { holders[symbol].push_back(index); });
  }
  std::vector<uint32_t> reached;
  for (uint32_t symbol = 0; symbol < levels_.size(); ++symbol) {
    if (levels_[symbol] == 1) reached.push_back(symbol);
  }
  std::vector<bool> seen(input.size());
  for (size_t next = 0; next < reached.size(); ++next) {
    last_level_ = levels_[reached[next]];
    for (const uint32_t index : holders[reached[next]]) {
      if (seen[index]) continue;
      seen[index] = true;
      for_each_symbol(input[index], [&](int32_t symbol) {
        if (levels_[symbol] != 0) return;
        levels_[symbol] = last_level_ + 1;
        reached.push_back(symbol);
      });
    }
  }
}

uint32_t GoalProfile::prefix(const Term* term, int related) const {
  if (term->is_variable()) return 0;
  if (term->in_goal && related > 0) return term->size;
  const std::vector<const Term*>& models = related == 0 ? sides_ : subterms_[term->head];
  work_.spend(8 * models.size());
  uint32_t longest = 0;
  for (const Term* model : models) {
    uint32_t count = 0;
    agree(term, model, related >= 3, count);
    longest = std::max(longest, count);
  }
  if (related == 2 && !models.empty()) {
    const auto end = std::ranges::find_if_not(term->arguments(), &Term::is_variable);
    longest = std::max(longest, static_cast<uint32_t>(1 + (end - term->arguments().begin())));
  }
  return longest;
}

}  // namespace hammer::passive
