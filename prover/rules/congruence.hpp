// The congruence closure of ground unit clauses, with explanations (Nieuwenhuis and Oliveras,
// "Proof-producing congruence closure", 2005).
//
// Each merge of two classes adds an edge to a forest, which is labelled with an equation, or joins
// two terms with equal arguments. The one path between two terms of a class says how to rewrite the
// first into the second.
#pragma once

#include <optional>
#include <unordered_map>

#include "prover/rules/workspace.hpp"
#include "prover/terms/clause.hpp"

namespace hammer::rules {

class Congruence {
 public:
  // An equation, and the atom that it leaves after rewriting one position.
  struct Rewrite {
    Clause* equation;
    Term* atom;
  };
  // The rewrites turn the atom of `denial` into that of `fact`, or into t = t if that is null.
  struct Conflict {
    Clause* denial;
    Clause* fact;
    std::vector<Rewrite> rewrites = {};
  };

  explicit Congruence(Workspace& space) : space_(space) {}

  void clear();
  // Returns false if the clauses contradict each other. Then `clear` must come before the next.
  bool add(Clause* unit);
  // Explains the contradiction, unless that takes too many rewrites.
  std::optional<Conflict> explain();
  [[nodiscard]] size_t bytes() const { return nodes_.size() * 200; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  // A term, an atom of a predicate, or a denied equation.
  struct Node {
    Term* term;
    uint32_t first_argument;  // Into arguments_.
    uint32_t root;
    uint32_t next;             // The members of a class form a ring.
    uint32_t edge = kNone;     // Towards the root of its tree in the forest.
    Clause* reason = nullptr;  // Of that edge. It is null if the arguments are equal.
    uint64_t visit = 0;
    // The rest is up to date only for the root of a class.
    uint32_t size = 1;
    std::array<Clause*, 2> units = {};  // That deny, and that assert, a member.
    std::vector<uint32_t> parents = {};
  };
  struct Merge {
    uint32_t one;
    uint32_t other;
    Clause* reason;
  };

  uint32_t node_of(Term* term);
  [[nodiscard]] uint32_t argument(uint32_t node, uint32_t index) const {
    return arguments_[nodes_[node].first_argument + index];
  }
  void look_up(uint32_t node);
  void note_unit(uint32_t root, Clause* unit);
  void merge(Merge pair);
  void add_edge(uint32_t from, uint32_t to, Clause* reason);
  bool rewrite(uint32_t from, uint32_t to);
  bool follow_edge(uint32_t from, uint32_t to, Clause* reason);
  Term* replaced(Term* term, size_t depth, Term* by);

  Workspace& space_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> arguments_;
  std::unordered_map<const Term*, uint32_t> numbers_;
  std::unordered_map<uint64_t, uint32_t> signatures_;  // By the head and the arguments' classes.
  std::vector<Merge> pending_;
  std::optional<Conflict> conflict_;

  // These describe the explanation that is being written.
  Term* atom_ = nullptr;
  std::vector<uint32_t> path_;
  int edges_left_ = 0;
  uint64_t visit_ = 0;
};

}  // namespace hammer::rules
