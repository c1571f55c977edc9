// The table of all rules.
#pragma once

#include "prover/rules/rule.hpp"

namespace hammer::rules {

struct RuleRow {
  std::string_view name;
  std::unique_ptr<Rule> (*make)(RuleContext&);
  bool (*enabled)(const Options&) = [](const Options&) { return true; };
};

// Rules are tried in the order of their rows.
std::span<const RuleRow> rule_table();

}  // namespace hammer::rules
