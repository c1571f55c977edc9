// How names enter a signature: by a type declaration, or by their first use, which gives a symbol
// TPTP's default type. Input errors are thrown as parsers::ReadingError, in the user's own names.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "parsers/items.hpp"
#include "prover/formulas/problem.hpp"

namespace hammer::formulas {

// Thrown at a construct from beyond TF0. The statement is then read as a typed term instead.
struct NotFirstOrder : std::exception {};

using parsers::shown;

std::string_view sort_name(const Signature& signature, SortId sort);

// Throws NotFirstOrder if the items hold a construct from beyond TF0. This comes before any other
// check of them, since such a construct makes its surroundings look ill-typed.
void require_first_order(const parsers::Statement& statement, std::span<const parsers::Item> items);

// A declared sort or $i.
SortId read_sort(const Signature& signature, const parsers::Statement& statement,
                 const parsers::Item& token);
void read_declaration(Signature& signature, const parsers::Statement& statement,
                      std::span<const parsers::Item> items);

// The symbol of this name. Only a new one takes the kind and arity, with $i throughout.
SymbolId use_symbol(Signature& signature, std::string_view name, SymbolKind kind, uint32_t arity);
VariableId use_variable(Signature& signature, uint32_t name, SortId sort);

}  // namespace hammer::formulas
