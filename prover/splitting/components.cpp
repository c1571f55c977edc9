#include "prover/splitting/components.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace hammer::splitting {

uint32_t Components::root(uint32_t literal) {
  while (links_[literal] != literal) literal = links_[literal] = links_[links_[literal]];
  return literal;
}

size_t Components::partition(std::span<const Literal> literals) {
  literals_ = literals;
  links_.resize(literals.size());
  std::iota(links_.begin(), links_.end(), 0);
  uint32_t all = 0;
  for (const Literal literal : literals) all |= literal.atom()->variable_mask;
  const bool masks_are_exact = (all >> 31U) == 0;
  first_use_.assign(masks_are_exact ? 31 : space_.bank.variable_count(), UINT32_MAX);
  for (uint32_t index = 0; index < literals.size(); ++index) {
    space_.work.spend(15);
    const auto link = [&](uint32_t variable) {
      uint32_t& first = first_use_[variable];
      if (first == UINT32_MAX) first = index;
      links_[root(index)] = root(first);
    };
    const Term* atom = literals[index].atom();
    if (!masks_are_exact) {
      for_each_variable(atom, link);
      continue;
    }
    for (uint32_t mask = atom->variable_mask; mask != 0; mask &= mask - 1)
      link(std::countr_zero(mask));
  }
  roots_.clear();
  for (uint32_t index = 0; index < literals.size(); ++index) {
    if (links_[index] == index) roots_.push_back(index);
  }
  return roots_.size();
}

const std::vector<Literal>& Components::part(size_t number) {
  space_.work.spend(60 + (4 * literals_.size()));
  part_.clear();
  for (uint32_t index = 0; index < literals_.size(); ++index) {
    if (root(index) == roots_[number]) part_.push_back(literals_[index]);
  }
  if (part_.size() > 1) {
    std::ranges::stable_sort(part_, {}, [](Literal literal) {
      const Term* atom = literal.atom();
      return std::tuple(-static_cast<int64_t>(atom->size), atom->head, literal.positive(),
                        atom->weight, atom->occurrences);
    });
  }
  return part_;
}

const std::vector<Literal>& Components::renamed() {
  Term* any = space_.bank.variable(0);
  renamer_.unify(any, 0, any, 0);  // The empty substitution.
  renamed_.clear();
  for (const Literal literal : part_) renamed_.push_back(renamer_.instance(literal, 0));
  return renamed_;
}

}  // namespace hammer::splitting
