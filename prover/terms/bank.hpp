// The bank of one search's shared terms: a hash table from a head and arguments to the one term.
#pragma once

#include <array>
#include <vector>

#include "prover/base/arena.hpp"
#include "prover/base/work_counter.hpp"
#include "prover/cnf/clause_set.hpp"
#include "prover/terms/term.hpp"

namespace hammer::terms {

// A total order that depends on structure alone. A larger term goes first.
bool goes_first(const Term* one, const Term* other);

class Bank {
 public:
  Bank(const cnf::ClauseSet& input, const std::vector<uint32_t>& symbol_weights, Arena& arena,
       WorkCounter& work);

  Term* variable(uint32_t number) {
    if (number >= variables_.size()) add_variables(number + 1);
    return variables_[number];
  }
  [[nodiscard]] size_t variable_count() const { return variables_.size(); }

  // Takes the arguments as they are, even an equation's.
  Term* make(int32_t head, std::span<Term* const> arguments);
  // Puts the sides in the order that literals need.
  Term* equation(int32_t head, Term* one, Term* other);
  Term* canonical(Term* atom) {
    return atom->is_equation ? equation(atom->head, atom->argument(0), atom->argument(1)) : atom;
  }
  Term* mirrored(const Term* equation) {
    return make(equation->head, std::array{equation->argument(1), equation->argument(0)});
  }

  // The term with `change` applied to each argument, from left to right.
  template <class Change>
  Term* map(Term* term, const Change& change) {
    constexpr size_t kInline = 8;
    if (term->arity > kInline) [[unlikely]]
      return map_wide(term, change);
    std::array<Term*, kInline> arguments;
    return map_into(term, arguments.data(), change);
  }

  template <class Change>
  Literal map(Literal literal, const Change& change) {
    Term* atom = literal.atom();
    if (!atom->is_equation) return {map(atom, change), literal.positive()};
    Term* left = change(atom->argument(0));
    Term* right = change(atom->argument(1));
    const bool same = left == atom->argument(0) && right == atom->argument(1);
    return {same ? atom : equation(atom->head, left, right), literal.positive()};
  }

  // Replaces every outermost occurrence.
  Term* replace(Term* term, const Term* from, Term* to);
  Literal replace(Literal literal, const Term* from, Term* to) {
    return map(literal, [&](Term* argument) { return replace(argument, from, to); });
  }
  bool contains(const Term* term, const Term* part);

  // Garbage collection: mark what is still used, then sweep.
  void mark(Term* term);
  void sweep();
  [[nodiscard]] uint64_t sweeps() const { return sweeps_; }
  [[nodiscard]] size_t table_bytes() const { return table_.size() * sizeof(uintptr_t); }

 private:
  template <class Change>
  [[gnu::noinline]] Term* map_wide(Term* term, const Change& change) {
    std::vector<Term*> arguments(term->arity);
    return map_into(term, arguments.data(), change);
  }

  template <class Change>
  [[gnu::always_inline]] Term* map_into(Term* term, Term** arguments, const Change& change) {
    bool same = true;
    const uint32_t arity = term->arity;
    for (uint32_t index = 0; index < arity; ++index) {
      arguments[index] = change(term->argument(index));
      same &= arguments[index] == term->argument(index);
    }
    return same ? term : make(term->head, {arguments, arity});
  }

  struct SymbolInfo {
    uint32_t weight;
    bool is_equality;
  };

  void add_variables(uint32_t count);
  Term* find_or_create(int32_t head, std::span<Term* const> arguments);
  Term* find(int32_t head, std::span<Term* const> arguments, uint32_t hash) const;
  void file(Term*& term);
  void file_all();
  Term* create(int32_t head, std::span<Term* const> arguments, uint32_t hash);
  void rehash(size_t slots);

  Arena& arena_;
  WorkCounter& work_;
  std::vector<SymbolInfo> symbols_;
  std::vector<Term*> variables_;
  // An address with part of the hash above it, so that most probes touch no term.
  std::vector<uintptr_t> table_;
  // The youngest terms wait here while their slots are fetched, in a ring that `count_` indexes.
  std::array<Term*, 8> unfiled_{};
  // The terms that were last asked for, as in `table_` but by the addresses of their arguments.
  // It answers most requests, and is small enough to stay in the processor's cache.
  std::vector<uintptr_t> recent_;
  size_t count_ = 0;
  uint64_t sweeps_ = 0;
};

// Calls `visit` on the term and each subterm that is not a variable, outermost first.
template <class Visit>
void for_each_application(Term* term, const Visit& visit) {
  if (term->is_variable()) return;
  visit(term);
  for (Term* argument : term->arguments()) for_each_application(argument, visit);
}

// Calls `visit` on each occurrence of a variable, from left to right.
template <class Visit>
void for_each_variable(const Term* term, const Visit& visit) {
  if (term->is_variable()) {
    visit(term->variable());
  } else if (!term->is_ground()) {
    for (const Term* argument : term->arguments()) {
      argument->is_variable() ? void(visit(argument->variable()))
                              : for_each_variable(argument, visit);
    }
  }
}

}  // namespace hammer::terms
