// The storage of the discrimination trees: a trie over the symbols of terms in preorder, with
// variables numbered by first occurrence. A node's children lie side by side in key order, leaves
// first, then variables, then symbols, so a step costs one cache line.
#pragma once

#include <vector>

#include "prover/base/arena.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::indexes {

using namespace terms;

struct TrieNode {
  static constexpr int32_t kLeaf = INT32_MIN;  // Plus a tag of 0 or 1.

  int32_t key = 0;
  uint32_t count = 0;
  union {
    TrieNode* first = nullptr;
    Clause* clause;  // Of a leaf.
  };
  uint64_t note = 0;  // A summary of the entries below, by which queries skip them.

  [[nodiscard]] bool is_leaf() const { return key <= kLeaf + 1; }
  [[nodiscard]] uint32_t tag() const { return key - kLeaf; }
  [[nodiscard]] std::span<const TrieNode> children() const { return {first, count}; }

  // The first of [from, end) whose key is not below the given one.
  [[gnu::always_inline]] static const TrieNode* seek(const TrieNode* from, const TrieNode* end,
                                                     int32_t key) {
    while (end - from > 6) {
      const TrieNode* middle = from + ((end - from) / 2);
      if (middle->key < key) {
        from = middle + 1;
      } else {
        end = middle;
      }
    }
    while (from != end && from->key < key) ++from;
    return from;
  }
};

class TriePath {
 public:
  explicit TriePath(Arena& arena) : arena_(arena) {}

  void clear();
  void add_key(int32_t key) { keys_.push_back(key); }
  void add_arguments(const Term* term);

  using Merge = uint64_t (*)(uint64_t, uint64_t);
  void insert(TrieNode& root, Clause* clause, uint32_t tag, uint64_t note, Merge merge);
  void remove(TrieNode& root, const Clause* clause, uint32_t tag);

 private:
  TrieNode& add_child(TrieNode& parent, size_t place, TrieNode child);
  void remove_child(TrieNode& parent, size_t place);
  void resize(TrieNode& parent, uint32_t count);

  Arena& arena_;
  std::vector<int32_t> keys_;
  std::vector<uint32_t> variables_;  // In order of first occurrence.
  std::vector<TrieNode*> trail_;
};

}  // namespace hammer::indexes
