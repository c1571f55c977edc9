#include "prover/guidance/flat_clause.hpp"

namespace hammer::guidance {
namespace {

uint16_t capped_arity(uint32_t arity) { return std::min<uint32_t>(arity, UINT16_MAX); }

uint16_t depth_below(const FlatNode& node) { return node.depth + 1 - node.term->is_equation; }

}  // namespace

// NOLINTBEGIN(bugprone-too-small-loop-variable): kMostNodes bounds the loops.
void FlatClause::read(const Clause& clause) {
  FlatNode* nodes = nodes_.data();
  uint32_t size = 0;
  const auto add = [&](const Term* term, uint16_t parent, uint16_t depth, uint16_t position,
                       bool positive) {
    nodes[size++] = {term,
                     symbol_of(*term),
                     term->size,
                     term->hash,
                     capped_arity(term->arity),
                     parent,
                     0,
                     depth,
                     position,
                     positive,
                     term->in_goal != 0};
  };
  for (const Literal literal : clause.literals().first(std::min(clause.size, kMostNodes))) {
    add(literal.atom(), 0, 1, 0, literal.positive());
  }
  atom_count_ = size;
  for (uint16_t index = 0; index < size; ++index) {
    nodes[index].first_argument = size;
    const FlatNode parent = nodes[index];
    const uint32_t arity = std::min<uint32_t>(parent.arity, kMostNodes - size);
    for (uint16_t position = 0; position < arity; ++position) {
      add(parent.term->argument(position), index, depth_below(parent), position, parent.positive);
    }
  }
  size_ = size;
}

void FlatClause::read(const Clause& clause, const Decoder& decoder) {
  FlatNode* nodes = nodes_.data();
  std::array<uint32_t, kMostNodes> arities;  // NOLINT(*-member-init): written before it is read.
  const auto put = [&](uint32_t index, const Term* term, uint16_t parent, uint16_t depth,
                       uint16_t position, bool positive) {
    term = decoder.without_name(term);
    const auto [symbol, arity] = decoder.spine(term);
    arities[index] = arity;
    const uint32_t seed = symbol != 0 ? symbol : term->head;
    nodes[index] = {term,  symbol,   1,        seed, capped_arity(arity), parent, 0,
                    depth, position, positive, false};
  };
  uint32_t size = 0;
  for (const Literal literal : clause.literals().first(std::min(clause.size, kMostNodes))) {
    put(size++, decoder.without_truth(literal.atom()), 0, 1, 0, literal.positive());
  }
  atom_count_ = size;
  for (uint16_t index = 0; index < size; ++index) {
    nodes[index].first_argument = size;
    if (arities[index] == 0) continue;
    const FlatNode parent = nodes[index];
    decoder.visit_arguments(parent.term, arities[index], [&](uint32_t position, const Term* term) {
      if (size + position >= kMostNodes) return;
      put(size + position, term, index, depth_below(parent), position, parent.positive);
    });
    size = std::min(size + arities[index], kMostNodes);
  }
  size_ = size;
  while (size-- > atom_count_) {
    const FlatNode& node = nodes[size];
    FlatNode& parent = nodes[node.parent];
    parent.size += node.size;
    const uint64_t position = parent.term->is_equation ? 0 : node.position;
    parent.hash += stored_scramble((position + 1) << 32U | node.hash) >> 32U;
  }
}
// NOLINTEND(bugprone-too-small-loop-variable)

}  // namespace hammer::guidance
