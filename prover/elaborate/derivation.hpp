// A refutation in the checker's small steps, as plain data. `hammer/_prover.pyi` gives the meaning.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "prover/cnf/clause_set.hpp"

namespace hammer::elaborate {

struct Derivation {
  using TermRow = std::tuple<uint32_t, int32_t, std::vector<int32_t>>;  // Sort, head, arguments.
  using Literals = std::vector<std::pair<bool, int32_t>>;
  using Substitution = std::map<uint32_t, int32_t>;
  using Path = std::vector<uint32_t>;

  struct Link {
    enum class Kind : uint8_t {
      instantiate,
      resolve,
      rewrite,
      rewrite_next,
      rewrite_assuming,
      reflexivity
    };
    Kind kind = Kind::reflexivity;
    uint32_t parent = 0;
    Substitution substitution = {};
    size_t pivot = 0;
    bool right_to_left = false;
    size_t literal = 0;
    size_t up = 0;
    Path path = {};
    int32_t term = 0;
  };

  struct Row {
    std::string_view rule;
    Literals literals = {};
    int32_t source = 0;  // An input clause, a signed proposition, or the step that is split.
    std::vector<std::pair<int32_t, Substitution>> parts = {};
    std::vector<Link> links = {};
  };

  std::vector<TermRow> terms;
  std::map<int32_t, cnf::ClauseSymbol> added_symbols;  // Those that the clause set lacks.
  std::map<int32_t, Literals> components;
  std::vector<Row> steps;
  std::vector<uint32_t> roots;
};

}  // namespace hammer::elaborate
