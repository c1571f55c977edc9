// Finds a stored clause that subsumes a query, or would if one literal had the other sign.
//
// Whole clauses are paths in one discrimination tree, like Vampire's code trees, so clauses with a
// common beginning are matched together and no candidate needs a second test. Each node knows the
// symbols that all clauses below it have.
#pragma once

#include "prover/base/work_counter.hpp"
#include "prover/indexes/trie.hpp"

namespace hammer::indexes {

// A bit for each symbol. A clause subsumes only clauses that have all its bits.
uint64_t symbol_mask(std::span<const Literal> literals);

inline uint32_t folded_symbol_mask(std::span<const Literal> literals) {
  const uint64_t mask = symbol_mask(literals);
  return static_cast<uint32_t>(mask | (mask >> 32U));
}

// The literals in an order in which matching fails early.
void order_for_matching(std::span<const Literal> literals, std::vector<Literal>& ordered);

struct Subsumer {
  static constexpr int kNoLiteral = -1;

  Clause* clause = nullptr;
  int resolved = kNoLiteral;  // The query's literal that was matched with the other sign.
};

class ClauseTree {
 public:
  ClauseTree(Arena& arena, WorkCounter& work) : path_(arena), work_(work) {}

  void update(bool present, Clause* clause);
  // Prefers subsumption to subsumption resolution. Matching is NP-complete, so it gives up after a
  // while.
  Subsumer find(std::span<const Literal> query, bool allow_resolution);

 private:
  struct Cell {
    int32_t head;
    uint32_t size;
    const Term* term;
  };
  // One way to read a literal of the query; an equation has two.
  struct Reading {
    int32_t key;
    int literal;
    uint32_t begin;
    uint32_t end;
  };

  void flatten(const Term* term);
  void add_reading(Literal literal, int index, bool mirrored);
  bool match_literal(const TrieNode& node, uint32_t bound);
  bool match_cells(const TrieNode* node, const Cell* cell, const Cell* end, uint32_t bound);

  TrieNode root_;
  TriePath path_;
  WorkCounter& work_;
  std::vector<Literal> ordered_;
  std::vector<Cell> cells_;
  std::vector<Reading> readings_;
  std::vector<uint8_t> used_;
  std::vector<const Term*> bindings_;
  uint64_t absent_ = 0;  // The bits of symbols that the query lacks.
  int64_t steps_left_ = 0;
  bool may_resolve_ = false;
  int resolved_ = Subsumer::kNoLiteral;
  Subsumer found_;
};

}  // namespace hammer::indexes
