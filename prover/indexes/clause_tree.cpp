#include "prover/indexes/clause_tree.hpp"

#include <algorithm>
#include <bit>

#include "prover/terms/bank.hpp"

namespace hammer::indexes {
namespace {

constexpr int64_t kStepsPerQuery = 20'000;
constexpr size_t kMostOrdered = 64;

uint64_t bit_of(int32_t symbol) { return uint64_t{1} << (static_cast<uint32_t>(symbol) % 64); }
int32_t key_of(Literal literal) {
  return (literal.atom()->head * 2) + (literal.positive() ? 1 : 0);
}

}  // namespace

uint64_t symbol_mask(std::span<const Literal> literals) {
  uint64_t mask = 0;
  for (const Literal literal : literals) {
    for_each_application(literal.atom(), [&](const Term* term) { mask |= bit_of(term->head); });
  }
  return mask;
}

void order_for_matching(std::span<const Literal> literals, std::vector<Literal>& ordered) {
  ordered.assign(literals.begin(), literals.end());
  uint32_t bound = 0;
  // Symbols and variables met before can fail to match. Ties go by key, so that paths are shared.
  const auto strictness = [&](Literal literal) {
    const Term* atom = literal.atom();
    const int fresh = std::popcount(atom->variable_mask & ~bound);
    const int tests = static_cast<int>(atom->size) - fresh - static_cast<int>(atom->is_equation);
    return std::pair(bound != 0 && fresh == 0 ? tests + 100 : tests, key_of(literal));
  };
  for (size_t next = 0; next + 1 < ordered.size() && next < kMostOrdered; ++next) {
    const auto rest = std::span(ordered).subspan(next);
    std::swap(rest[0], *std::ranges::max_element(rest, {}, strictness));
    bound |= rest[0].atom()->variable_mask;
  }
}

void ClauseTree::update(bool present, Clause* clause) {
  work_.spend(uint64_t{60} * clause->node_count());
  order_for_matching(clause->literals(), ordered_);
  path_.clear();
  for (const Literal literal : ordered_) {
    path_.add_key(key_of(literal));
    path_.add_arguments(literal.atom());
  }
  if (present) {
    path_.insert(root_, clause, 0, symbol_mask(ordered_),
                 [](uint64_t one, uint64_t other) { return one & other; });
  } else {
    path_.remove(root_, clause, 0);
  }
}

void ClauseTree::flatten(const Term* term) {
  cells_.push_back({term->head, term->size, term});
  if (term->is_variable()) return;
  absent_ &= ~bit_of(term->head);
  for (const Term* argument : term->arguments()) flatten(argument);
}

void ClauseTree::add_reading(Literal literal, int index, bool mirrored) {
  const Term* atom = literal.atom();
  const auto begin = static_cast<uint32_t>(cells_.size());
  absent_ &= ~bit_of(atom->head);
  for (uint32_t place = 0; place < atom->arity; ++place) {
    flatten(atom->argument(mirrored ? 1 - place : place));
  }
  readings_.push_back({key_of(literal), index, begin, static_cast<uint32_t>(cells_.size())});
}

Subsumer ClauseTree::find(std::span<const Literal> query, bool allow_resolution) {
  if (root_.count == 0) return {};
  cells_.clear();
  readings_.clear();
  absent_ = ~uint64_t{0};
  for (int index = 0; const Literal literal : query) {
    add_reading(literal, index, false);
    if (literal.is_equation()) add_reading(literal, index, true);
    ++index;
  }
  used_.assign(query.size(), 0);
  if (bindings_.size() < cells_.size()) bindings_.resize(cells_.size() * 2);
  steps_left_ = kStepsPerQuery;
  may_resolve_ = allow_resolution;
  resolved_ = Subsumer::kNoLiteral;
  found_ = {};
  match_literal(root_, 0);
  work_.spend((cells_.size() * 8) + ((kStepsPerQuery - steps_left_) * 14));
  return found_;
}

// Both return true when the query is over.
bool ClauseTree::match_literal(const TrieNode& node, uint32_t bound) {
  if (node.first->is_leaf()) {
    found_ = {node.first->clause, resolved_};
    may_resolve_ = false;
    if (resolved_ == Subsumer::kNoLiteral) return true;
  }
  if (resolved_ != Subsumer::kNoLiteral && found_.clause != nullptr) return false;
  steps_left_ -= 1 + static_cast<int64_t>(readings_.size() / 2);
  if (steps_left_ < 0) return true;
  const TrieNode* end = node.first + node.count;
  for (const Reading& reading : readings_) {
    if (used_[reading.literal] != 0) continue;
    const int32_t negative = reading.key & ~1;
    for (const TrieNode* child = TrieNode::seek(node.first, end, negative);
         child != end && child->key <= negative + 1; ++child) {
      const bool resolves = child->key != reading.key;
      if ((child->note & absent_) != 0) continue;
      if (resolves && (!may_resolve_ || resolved_ != Subsumer::kNoLiteral)) continue;
      if (resolves) resolved_ = reading.literal;
      used_[reading.literal] = 1;
      if (match_cells(child, cells_.data() + reading.begin, cells_.data() + reading.end, bound)) {
        return true;
      }
      used_[reading.literal] = 0;
      if (resolves) resolved_ = Subsumer::kNoLiteral;
    }
  }
  return false;
}

bool ClauseTree::match_cells(const TrieNode* node, const Cell* cell, const Cell* end,
                             uint32_t bound) {
  for (; cell != end; ++cell) {
    --steps_left_;
    const TrieNode* child = node->first;
    const TrieNode* last = child + node->count;
    for (; child != last && child->key < 0; ++child) {
      if ((child->note & absent_) != 0) continue;
      const uint32_t variable = ~static_cast<uint32_t>(child->key);
      if (variable == bound) {
        bindings_[bound] = cell->term;
        if (match_cells(child, cell + cell->size, end, bound + 1)) return true;
      } else if (bindings_[variable] == cell->term &&
                 match_cells(child, cell + cell->size, end, bound)) {
        return true;
      }
    }
    node = TrieNode::seek(child, last, cell->head);
    if (node == last || node->key != cell->head || (node->note & absent_) != 0) return false;
  }
  return match_literal(*node, bound);
}

}  // namespace hammer::indexes
