// Finds the symbols with which a problem encodes typed higher-order logic, by their use alone.
//
// In mem(X, nat) => p(ap(ap(less, X), Y)), `ap` is an apply symbol, `p` a truth predicate and `mem`
// a guard (Blanchette et al., "Encoding monomorphic and polymorphic types", 2016). A problem may
// have many of each. The roles are guesses, so only heuristics may rest on them.
#pragma once

#include "prover/cnf/clause_set.hpp"

namespace hammer::cnf {

enum class SymbolRole : uint8_t { plain, apply, truth, guard };

struct SymbolRoles {
  // Symbols that were added later are plain.
  [[nodiscard]] SymbolRole operator[](size_t symbol) const {
    return symbol < roles.size() ? roles[symbol] : SymbolRole::plain;
  }

  std::vector<SymbolRole> roles;  // By symbol.
  std::vector<uint32_t> guarded;  // By guard: the argument whose type it states.
  bool applicative = false;       // Whether there is an apply symbol.
};

// Gathers the uses of symbols, from clauses or from formulas.
class RoleCensus {
 public:
  // These stand for the head of an argument that has no symbol.
  static constexpr int32_t kVariable = -1;
  static constexpr int32_t kWitness = -2;  // An existential variable, or a Skolem term.

  explicit RoleCensus(size_t symbols) : uses_(symbols) {}

  // Says that the sort of a binary function's first argument is neither of its other two sorts.
  void note_sorted_like_apply(uint32_t symbol, uint32_t first_sort);
  // Takes the heads of the arguments.
  void add_term(uint32_t symbol, std::span<const int32_t> arguments);
  // Each literal belongs to the clause or formula that was last started.
  void start_statement(bool goal) { statements_.push_back({literals_.size(), goal}); }
  void add_literal(uint32_t predicate, bool positive, std::span<const int32_t> arguments);
  // An equation, or another literal that is no guard.
  void add_other_literal() { statements_.back().says_more = true; }

  [[nodiscard]] SymbolRoles roles() const;

 private:
  struct Uses {
    uint32_t arity = 0;
    uint32_t count = 0;        // As a head.
    uint32_t as_argument = 0;  // Of a function.
    uint32_t function_sort = UINT32_MAX;
  };
  struct Statement {
    size_t first_literal;
    bool says_more;  // Than what has which type.
  };
  struct LiteralUse {
    uint32_t predicate;
    bool positive;
    size_t first_argument;  // Into arguments_.
  };
  // What stands in the first argument of a symbol.
  struct FirstArguments {
    uint32_t terms = 0;
    uint32_t owned = 0;  // Terms whose head is an argument mostly here.
    uint32_t owned_heads = 0;
    uint32_t nested = 0;  // Terms with the symbol itself as their head. They count only here.
  };

  [[nodiscard]] std::vector<FirstArguments> first_arguments() const;
  void find_apply_symbols(std::span<const FirstArguments> firsts, SymbolRoles& found) const;
  void find_truth_predicates(std::span<const FirstArguments> firsts, SymbolRoles& found) const;
  void suspect_guards(SymbolRoles& found) const;
  bool clear_false_guards(SymbolRoles& found) const;

  std::vector<Uses> uses_;
  // A binary function or a unary predicate, and the head of its first argument.
  std::vector<std::pair<uint32_t, uint32_t>> first_heads_;
  std::vector<Statement> statements_;
  std::vector<LiteralUse> literals_;
  std::vector<int32_t> arguments_;
};

// Takes time in proportion to the set's size. See formulas/symbol_roles.hpp for a whole problem.
SymbolRoles find_roles(const ClauseSet& set);

}  // namespace hammer::cnf
