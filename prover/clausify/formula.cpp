#include "prover/clausify/formula.hpp"

#include <new>

namespace hammer::clausify {
namespace {

bool holds_terms(Kind kind) {
  return kind == Kind::atom || kind == Kind::equality || kind == Kind::distinct;
}

}  // namespace

Formula::Formula(const Problem& problem, std::span<const NodeId> roots, bool negated,
                 CancellationPoll& poll)
    : problem_(problem), poll_(poll) {
  for (const NodeId source : roots) number_variables(source);
  words_ = (variables_.size() + 63) / 64;
  // Each variable has a quantifier, so this many would fill the table in the end.
  if (variables_.size() * words_ > kTableLimit) throw std::bad_alloc();
  std::vector<NodeId> parts;
  for (const NodeId source : roots) parts.push_back(import(source));
  root = parts.size() == 1 ? parts[0] : make(Kind::conjunction, 0, parts);
  if (negated) root = make(Kind::negation, 0, root);
}

void Formula::number_variables(NodeId source) {
  stack_.assign(1, source);
  while (!stack_.empty()) {
    poll_.step();
    const NodeId id = stack_.back();
    stack_.pop_back();
    const formulas::Node& node = problem_.nodes[id];
    if (node.kind == Kind::variable) {
      if (numbers_.emplace(node.variable(), variables_.size()).second)
        variables_.push_back(node.variable());
    } else if (!holds_terms(node.kind)) {
      const auto children = problem_.nodes.children(id);
      stack_.insert(stack_.end(), children.rbegin(), children.rend());
    }
  }
}

NodeId Formula::import(NodeId source) {
  std::vector<std::pair<NodeId, bool>> pending{{source, false}};  // With: are its parts done?
  std::vector<NodeId> done;
  while (!pending.empty()) {
    const auto [id, ready] = pending.back();
    pending.pop_back();
    const Kind kind = problem_.nodes[id].kind;
    const auto children = problem_.nodes.children(id);
    if (holds_terms(kind)) {
      done.push_back(make(kind, id, std::span<const NodeId>{}));
    } else if (!ready) {
      pending.emplace_back(id, true);
      const size_t first = is_quantifier(kind) ? children.size() - 1 : 0;
      for (size_t i = children.size(); i-- > first;) pending.emplace_back(children[i], false);
    } else if (is_quantifier(kind)) {
      for (size_t i = children.size() - 1; i-- > 0;) {
        done.back() = make(kind, number_of(problem_.nodes[children[i]].variable()), done.back());
      }
    } else {
      const NodeId made = make(kind, 0, std::span(done).last(children.size()));
      done.resize(done.size() - children.size());
      done.push_back(made);
    }
  }
  return done.back();
}

NodeId Formula::make(Kind kind, uint32_t head, std::span<const NodeId> children) {
  poll_.step((1 + children.size()) * (1 + words_ / 16));
  const uint32_t old_size = size();
  const NodeId id = nodes_.make(kind, head, children);
  if (id < old_size || words_ == 0) return id;
  if (free_.size() > kTableLimit) throw std::bad_alloc();
  free_.resize(free_.size() + words_);
  uint64_t* bits = &free_[id * words_];
  for (const NodeId child : children) {
    for (size_t word = 0; word < words_; ++word) bits[word] |= free_[child * words_ + word];
  }
  if (is_quantifier(kind)) bits[head / 64] &= ~(uint64_t{1} << head % 64);
  if (holds_terms(kind)) {
    formulas::for_each_node(problem_, source(id), stack_, [&](const formulas::Node& node) {
      poll_.step();
      if (node.kind != Kind::variable) return;
      const uint32_t variable = number_of(node.variable());
      bits[variable / 64] |= uint64_t{1} << variable % 64;
    });
  }
  return id;
}

std::vector<uint32_t> Formula::free_variables(NodeId id) const {
  std::vector<uint32_t> found;
  for (size_t word = 0; word < words_; ++word) {
    for (uint64_t bits = free_[id * words_ + word]; bits != 0; bits &= bits - 1) {
      found.push_back(static_cast<uint32_t>(word * 64 + std::countr_zero(bits)));
    }
  }
  poll_.step(found.size() + words_ / 16);
  return found;
}

}  // namespace hammer::clausify
