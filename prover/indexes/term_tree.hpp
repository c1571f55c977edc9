// A perfect discrimination tree: finds the stored terms of which a query is an instance.
//
// Each node knows the date of the youngest entry below it, so a term that was looked up before
// meets only what has come since.
#pragma once

#include <algorithm>

#include "prover/base/work_counter.hpp"
#include "prover/indexes/trie.hpp"

namespace hammer::indexes {

class TermTree {
 public:
  TermTree(size_t symbol_count, Arena& arena, WorkCounter& work)
      : roots_(symbol_count), path_(arena), work_(work) {}

  // The term is not a variable. Dates start at 1.
  void update(bool present, const Term* term, Clause* clause, uint32_t tag, uint32_t date) {
    work_.spend(uint64_t{60} * term->size);
    path_.clear();
    path_.add_arguments(term);
    if (present) {
      path_.insert(roots_[term->head], clause, tag, date,
                   [](uint64_t one, uint64_t other) { return std::max(one, other); });
    } else {
      path_.remove(roots_[term->head], clause, tag);
    }
  }

  // Offers entries younger than `since` to `accept(clause, tag)` until it returns true.
  template <class Accept>
  bool find(const Term* query, uint32_t since, const Accept& accept) {
    const TrieNode& root = roots_[query->head];
    if (root.note <= since) return false;
    if (pending_.size() < query->size) {
      pending_.resize(size_t{2} * query->size);
      bindings_.resize(size_t{2} * query->size);
    }
    since_ = since;
    return walk(root, push_arguments(query, 0), 0, accept);
  }

 private:
  [[gnu::always_inline]] size_t push_arguments(const Term* term, size_t top) {
    for (uint32_t index = term->arity; index-- > 0;) pending_[top++] = term->argument(index);
    return top;
  }

  // The subterms still to be matched are pending_[0, top). Each call leaves them as they were.
  template <class Accept>
  bool walk(const TrieNode& node, size_t top, uint32_t bound, const Accept& accept) {
    work_.spend(18);
    if (top == 0) {
      return std::ranges::any_of(node.children(), [&](const TrieNode& leaf) {
        return leaf.note > since_ && accept(leaf.clause, leaf.tag());
      });
    }
    const Term* term = pending_[--top];
    const TrieNode* child = node.first;
    const TrieNode* end = child + node.count;
    for (; child != end && child->key < 0; ++child) {
      if (child->note <= since_) continue;
      const uint32_t variable = ~static_cast<uint32_t>(child->key);
      if (variable == bound) {
        bindings_[bound] = term;
        if (walk(*child, top, bound + 1, accept)) return true;
      } else if (bindings_[variable] == term && walk(*child, top, bound, accept)) {
        return true;
      }
    }
    child = TrieNode::seek(child, end, term->head);
    if (child != end && child->key == term->head && child->note > since_ &&
        walk(*child, push_arguments(term, top), bound, accept)) {
      return true;
    }
    pending_[top] = term;
    return false;
  }

  std::vector<TrieNode> roots_;
  TriePath path_;
  WorkCounter& work_;
  std::vector<const Term*> pending_;
  std::vector<const Term*> bindings_;
  uint32_t since_ = 0;
};

}  // namespace hammer::indexes
