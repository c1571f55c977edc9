// Erases the type guards of a clause set, and puts them back for the clauses that a proof used.
//
// Without guards, equations rewrite and no search enumerates well-typed terms. Erasure is unsound,
// so a refutation of the erased clauses only says which clauses to search again (Meng and Paulson,
// "Translating higher-order clauses to first-order clauses", 2008).
//
// A clause with a positive guard is a typing. It is erased or kept only if some guard needs it.
#pragma once

#include <map>

#include "prover/base/options.hpp"
#include "prover/cnf/symbol_roles.hpp"

namespace hammer::clausify {

class GuardEraser {
 public:
  struct Erased {
    cnf::ClauseSet clauses;         // No proof can be written from them.
    std::vector<uint32_t> origins;  // By clause: its index in the set.
  };

  // A clause, and for some of its variables a term: its heads in preorder, -1 for a new variable.
  using Instance = std::pair<uint32_t, std::map<uint32_t, std::vector<int32_t>>>;

  // The set must outlive the eraser.
  explicit GuardEraser(const cnf::ClauseSet& set);

  [[nodiscard]] bool has_guards() const;
  // A clause that would be plainly false without its guards keeps them under `safe`, and is left
  // out under `all`. The clauses listed as `intact` stay as they are.
  [[nodiscard]] Erased erased(const Options& options, std::span<const uint32_t> intact) const;
  // These instances with their guards, and the typings that those may need. With `subtyping`, the
  // type of a function may also be shown from the types of its values.
  [[nodiscard]] cnf::ClauseSet with_typings(std::span<const Instance> used, bool subtyping) const;

 private:
  using Literals = std::vector<cnf::InputLiteral>;
  using Heads = std::vector<int32_t>;  // Symbols and variables, sorted.

  [[nodiscard]] int32_t head(uint32_t node) const { return set_.nodes[node].head; }
  [[nodiscard]] bool is_guard(cnf::InputLiteral literal) const;
  [[nodiscard]] bool is_equation(cnf::InputLiteral literal) const;
  [[nodiscard]] bool is_typing(const Literals& literals) const;
  [[nodiscard]] uint32_t subject(cnf::InputLiteral guard) const;
  [[nodiscard]] Heads heads_in(uint32_t node) const;
  [[nodiscard]] uint32_t function_in(uint32_t term) const;

  void clear_relations();
  [[nodiscard]] std::vector<bool> need_guards(const Options& options) const;
  [[nodiscard]] bool equates_anything(const Literals& literals, bool claims_bind) const;
  [[nodiscard]] bool holds_of_anything(const Literals& literals) const;
  [[nodiscard]] bool rests_on_guard(const Literals& literals) const;
  [[nodiscard]] Literals erased_typing(const Literals& literals) const;
  [[nodiscard]] int32_t linked_symbol(const Literals& literals) const;
  [[nodiscard]] bool is_wanted(const Literals& literals, const std::vector<bool>& known,
                               const std::vector<bool>& stated) const;
  [[nodiscard]] bool has_new_witness(const Literals& literals,
                                     const std::vector<bool>& known) const;
  [[nodiscard]] Erased taken(std::vector<Literals> chosen) const;

  const cnf::ClauseSet& set_;
  cnf::SymbolRoles roles_;
};

}  // namespace hammer::clausify
