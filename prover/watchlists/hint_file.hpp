// Hints as bytes: a signature and a format version, then the symbols, terms, clauses and lists, as
// variable-length numbers. Reading checks every number, so a damaged file is an error.
#pragma once

#include <string>
#include <string_view>

#include "prover/watchlists/hints.hpp"

namespace hammer::watchlists {

std::string write_hints(const Hints& hints);

// Throws std::invalid_argument with the cause.
Hints read_hints(std::string_view bytes);

}  // namespace hammer::watchlists
