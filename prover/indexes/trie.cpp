#include "prover/indexes/trie.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

namespace hammer::indexes {
namespace {

size_t capacity_for(uint32_t count) { return count == 0 ? 0 : std::bit_ceil(count); }

size_t place_of(const TrieNode& parent, int32_t key) {
  return TrieNode::seek(parent.first, parent.first + parent.count, key) - parent.first;
}

}  // namespace

void TriePath::clear() {
  keys_.clear();
  variables_.clear();
}

void TriePath::add_arguments(const Term* term) {
  for (const Term* argument : term->arguments()) {
    if (argument->is_variable()) {
      const auto number = std::ranges::find(variables_, argument->variable()) - variables_.begin();
      if (std::cmp_equal(number, variables_.size())) variables_.push_back(argument->variable());
      keys_.push_back(~static_cast<int32_t>(number));
    } else {
      keys_.push_back(argument->head);
      add_arguments(argument);
    }
  }
}

void TriePath::insert(TrieNode& root, Clause* clause, uint32_t tag, uint64_t note, Merge merge) {
  root.note = root.count == 0 ? note : merge(root.note, note);
  TrieNode* node = &root;
  TrieNode fresh;
  fresh.note = note;
  for (const int32_t key : keys_) {
    const size_t place = place_of(*node, key);
    if (place < node->count && node->first[place].key == key) {
      node = &node->first[place];
      node->note = merge(node->note, note);
    } else {
      fresh.key = key;
      node = &add_child(*node, place, fresh);
    }
  }
  fresh.key = TrieNode::kLeaf + static_cast<int32_t>(tag);
  fresh.clause = clause;
  add_child(*node, place_of(*node, fresh.key + 1), fresh);
}

void TriePath::remove(TrieNode& root, const Clause* clause, uint32_t tag) {
  trail_.assign(1, &root);
  for (const int32_t key : keys_) {
    trail_.push_back(trail_.back()->first + place_of(*trail_.back(), key));
  }
  TrieNode* doomed = trail_.back()->first;
  while (doomed->clause != clause || doomed->tag() != tag) ++doomed;
  for (; !trail_.empty() && doomed->count == 0; trail_.pop_back()) {
    remove_child(*trail_.back(), doomed - trail_.back()->first);
    doomed = trail_.back();
  }
}

TrieNode& TriePath::add_child(TrieNode& parent, size_t place, TrieNode child) {
  resize(parent, parent.count + 1);
  std::copy_backward(parent.first + place, parent.first + parent.count - 1,
                     parent.first + parent.count);
  return parent.first[place] = child;
}

void TriePath::remove_child(TrieNode& parent, size_t place) {
  std::copy(parent.first + place + 1, parent.first + parent.count, parent.first + place);
  resize(parent, parent.count - 1);
}

void TriePath::resize(TrieNode& parent, uint32_t count) {
  const size_t before = capacity_for(parent.count);
  const size_t after = capacity_for(count);
  if (before != after) {
    TrieNode* moved = nullptr;
    if (after > 0) {
      moved = static_cast<TrieNode*>(arena_.allocate(after * sizeof(TrieNode)));
      std::uninitialized_copy_n(parent.first, std::min(count, parent.count), moved);
    }
    if (before > 0) arena_.release(parent.first, before * sizeof(TrieNode));
    parent.first = moved;
  }
  parent.count = count;
}

}  // namespace hammer::indexes
