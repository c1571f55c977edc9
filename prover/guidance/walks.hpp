// ENIGMA's vertical, horizontal and symbol features (Jakubův and Urban, Hammering Mizar, 2019).
//
// A feature is a string such as `+:p:*`, and its key is that string's sdbm hash. The hash is a
// polynomial, so the hash of a concatenation follows from those of its parts, and no string is
// built.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prover/guidance/input_statistics.hpp"

namespace hammer::guidance {

struct Feature {
  uint64_t key;
  uint32_t value;  // Features of one key add up.
};

// How features call the symbols.
enum class SymbolNaming : uint8_t {
  merged,     // By name, and every fresh symbol `?`.
  classes,    // Fresh symbols by kind and arity, with those of the goal apart.
  keyed,      // Fresh symbols outside the goal by the formula that they come from.
  anonymous,  // Every symbol by kind, arity, freshness and whether the goal has it.
};

// Each method writes at most two features a node, and returns the end of what it wrote.
class Walks {
 public:
  Walks(const cnf::ClauseSet& input, const InputStatistics& statistics, SymbolNaming naming);

  Feature* vertical(const FlatClause& clause, Feature* out);
  Feature* horizontal(const FlatClause& clause, Feature* out);
  Feature* symbols(const FlatClause& clause, Feature* out);

 private:
  struct Name {
    StoredFeatureHash text;
    uint32_t first = 0;  // The first symbol of this name; 0 if symbol features leave it out.
    uint32_t rank = 0;   // In alphabetical order.
  };

  std::vector<Name> names_;  // By symbol_of.
  std::vector<uint64_t> prefixes_;
  NodeCounts counts_;
};

}  // namespace hammer::guidance
