#include "prover/rules/congruence.hpp"

#include <algorithm>
#include <utility>

#include "prover/base/hash.hpp"

namespace hammer::rules {
namespace {

// Shared terms can make an explanation exponentially long.
constexpr int kEdgesPerExplanation = 500;

}  // namespace

void Congruence::clear() {
  space_.work.spend(100 + (30 * nodes_.size()));
  nodes_.clear();
  arguments_.clear();
  numbers_.clear();
  signatures_.clear();
  pending_.clear();
  conflict_.reset();
}

bool Congruence::add(Clause* unit) {
  const Literal literal = unit->literals()[0];
  Term* atom = literal.atom();
  if (literal.is_equation() && literal.positive()) {
    const uint32_t left = node_of(atom->argument(0));
    const uint32_t right = node_of(atom->argument(1));
    pending_.push_back({left, right, unit});
  } else {
    const uint32_t node = node_of(atom);
    note_unit(nodes_[node].root, unit);
    if (literal.is_equation()) look_up(node);
  }
  while (!pending_.empty() && !conflict_) {
    const Merge pair = pending_.back();
    pending_.pop_back();
    merge(pair);
  }
  return !conflict_;
}

uint32_t Congruence::node_of(Term* term) {
  space_.work.spend(20);
  if (const auto known = numbers_.find(term); known != numbers_.end()) return known->second;
  space_.work.spend(100);
  for (Term* each : term->arguments()) node_of(each);
  const auto node = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back({term, static_cast<uint32_t>(arguments_.size()), node, node});
  numbers_.emplace(term, node);
  for (const Term* each : term->arguments()) {
    arguments_.push_back(numbers_.at(each));
    nodes_[nodes_[arguments_.back()].root].parents.push_back(node);
  }
  if (term->arity > 0 && !term->is_equation) look_up(node);
  return node;
}

// Draws the consequences of the classes that the node's arguments are in now.
void Congruence::look_up(uint32_t node) {
  const Term* term = nodes_[node].term;
  space_.work.spend(40 + (10 * term->arity));
  const auto root = [&](uint32_t of, uint32_t index) { return nodes_[argument(of, index)].root; };
  if (term->is_equation) {
    if (root(node, 0) == root(node, 1)) conflict_ = Conflict{nodes_[node].units[0], nullptr};
    return;
  }
  uint64_t hash = hash_combine(0, term->head);
  for (uint32_t index = 0; index < term->arity; ++index)
    hash = hash_combine(hash, root(node, index));
  const uint32_t other = signatures_.try_emplace(hash, node).first->second;
  if (nodes_[other].root == nodes_[node].root || nodes_[other].term->head != term->head) return;
  for (uint32_t index = 0; index < term->arity; ++index) {
    if (root(node, index) != root(other, index)) return;
  }
  pending_.push_back({node, other, nullptr});
}

void Congruence::note_unit(uint32_t root, Clause* unit) {
  std::array<Clause*, 2>& units = nodes_[root].units;
  Clause*& same_sign = units[unit->literals()[0].positive() ? 1 : 0];
  if (same_sign == nullptr) same_sign = unit;
  if (units[0] != nullptr && units[1] != nullptr) conflict_ = Conflict{units[0], units[1]};
}

// The smaller class joins the larger.
void Congruence::merge(Merge pair) {
  uint32_t from = nodes_[pair.one].root;
  uint32_t to = nodes_[pair.other].root;
  if (from == to) return;
  if (nodes_[from].size > nodes_[to].size) {
    std::swap(from, to);
    std::swap(pair.one, pair.other);
  }
  space_.work.spend(50 + (10 * nodes_[from].size));
  add_edge(pair.one, pair.other, pair.reason);
  for (uint32_t member = from; nodes_[member].root != to; member = nodes_[member].next) {
    nodes_[member].root = to;
  }
  std::swap(nodes_[from].next, nodes_[to].next);
  nodes_[to].size += nodes_[from].size;
  for (Clause* unit : nodes_[from].units) {
    if (unit != nullptr) note_unit(to, unit);
  }
  for (const uint32_t parent : std::exchange(nodes_[from].parents, {})) {
    look_up(parent);
    nodes_[to].parents.push_back(parent);
  }
}

// Turns the edges above `from` round, so that it is the root of its tree, and hangs it below `to`.
void Congruence::add_edge(uint32_t from, uint32_t to, Clause* reason) {
  while (from != kNone) {
    const uint32_t above = std::exchange(nodes_[from].edge, to);
    reason = std::exchange(nodes_[from].reason, reason);
    to = std::exchange(from, above);
  }
}

std::optional<Congruence::Conflict> Congruence::explain() {
  atom_ = conflict_->denial->literals()[0].atom();
  edges_left_ = kEdgesPerExplanation;
  const uint32_t denied = numbers_.at(atom_);
  path_.clear();
  bool explained = false;
  if (conflict_->fact != nullptr) {
    explained = follow_edge(denied, numbers_.at(conflict_->fact->literals()[0].atom()), nullptr);
  } else {
    path_.push_back(0);
    explained = rewrite(argument(denied, 0), argument(denied, 1));
  }
  return explained ? conflict_ : std::nullopt;
}

// The term at `path_` is that of `from`, and becomes that of `to`.
bool Congruence::rewrite(uint32_t from, uint32_t to) {
  ++visit_;
  for (uint32_t node = from; node != kNone; node = nodes_[node].edge) {
    space_.work.spend(5);
    nodes_[node].visit = visit_;
  }
  std::vector<uint32_t> below;  // From `to` up to where the two paths meet.
  for (; nodes_[to].visit != visit_; to = nodes_[to].edge) below.push_back(to);
  for (; from != to; from = nodes_[from].edge) {
    if (!follow_edge(from, nodes_[from].edge, nodes_[from].reason)) return false;
  }
  return std::all_of(below.rbegin(), below.rend(), [&](uint32_t node) {
    return follow_edge(nodes_[node].edge, node, nodes_[node].reason);
  });
}

bool Congruence::follow_edge(uint32_t from, uint32_t to, Clause* reason) {
  space_.work.spend(60);
  if (--edges_left_ < 0) return false;
  if (reason != nullptr) {
    atom_ = replaced(atom_, 0, nodes_[to].term);
    conflict_->rewrites.push_back({reason, atom_});
    return atom_->size < kHugeSize;
  }
  for (uint32_t index = 0; index < nodes_[from].term->arity; ++index) {
    path_.push_back(index);
    if (!rewrite(argument(from, index), argument(to, index))) return false;
    path_.pop_back();
  }
  return true;
}

Term* Congruence::replaced(Term* term, size_t depth, Term* by) {
  if (depth == path_.size()) return by;
  uint32_t index = 0;
  return space_.bank.map(term, [&](Term* each) {
    return index++ == path_[depth] ? replaced(each, depth + 1, by) : each;
  });
}

}  // namespace hammer::rules
