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
    return walk(&root, with_arguments(query, nullptr, pending_.data()),
                pending_.data() + query->arity, 0, accept);
  }

 private:
  // The subterms still to be matched, as a list. Branches share its tail and never change it, so
  // nothing is to be undone, and the last branch of a node needs no call.
  struct Pending {
    const Term* term;
    const Pending* next;
  };

  // Writes as many links from `room` on as the term has arguments.
  [[gnu::always_inline]] static const Pending* with_arguments(const Term* term, const Pending* rest,
                                                              Pending* room) {
    for (uint32_t index = term->arity; index-- > 0; rest = room++)
      *room = {term->argument(index), rest};
    return rest;
  }

  template <class Accept>
  bool walk(const TrieNode* node, const Pending* pending, Pending* room, uint32_t bound,
            const Accept& accept) {
    const uint32_t since = since_;
    while (pending != nullptr) {
      work_.spend(18);
      const Term* term = pending->term;
      pending = pending->next;
      const TrieNode* child = node->first;
      const TrieNode* end = child + node->count;
      node = nullptr;
      for (; child != end && child->key < 0; ++child) {
        const uint32_t variable = ~static_cast<uint32_t>(child->key);
        const bool fresh = variable == bound;
        if (child->note <= since || !(fresh || bindings_[variable] == term)) continue;
        bindings_[variable] = term;
        if (child + 1 == end) {
          node = child;
          bound += fresh ? 1 : 0;
        } else if (walk(child, pending, room, bound + (fresh ? 1 : 0), accept)) {
          return true;
        }
      }
      if (node != nullptr) continue;
      node = TrieNode::seek(child, end, term->head);
      if (node == end || node->key != term->head || node->note <= since) return false;
      pending = with_arguments(term, pending, room);
      room += term->arity;
    }
    work_.spend(18);
    return std::ranges::any_of(node->children(), [&](const TrieNode& leaf) {
      return leaf.note > since && accept(leaf.clause, leaf.tag());
    });
  }

  std::vector<TrieNode> roots_;
  TriePath path_;
  WorkCounter& work_;
  std::vector<Pending> pending_;
  std::vector<const Term*> bindings_;
  uint32_t since_ = 0;
};

}  // namespace hammer::indexes
