// One seeded trial of a property: random options, a small signature, and random terms over it.
#pragma once

#include <random>
#include <stdexcept>

#include "prover/rules/workspace.hpp"
#include "prover/terms/clause_store.hpp"

namespace hammer::properties {

using namespace terms;

inline void require(bool holds, const char* property) {
  if (!holds) throw std::runtime_error(property);
}

class Trial {
  std::mt19937 chance_;

 public:
  static constexpr int32_t kEquality = 0;
  static constexpr int32_t kPredicates = 4;
  static constexpr int32_t kFunctions = 4;
  static constexpr int32_t kConstants = 7;
  static constexpr int32_t kFirstFunction = 1 + kPredicates;
  static constexpr int32_t kFirstConstant = kFirstFunction + kFunctions;
  static constexpr int32_t kFirstWitness = kFirstConstant + kConstants;  // In no random term.
  static constexpr int32_t kWide = kFirstWitness + 8;  // Nor is this, which has five arguments.
  static constexpr uint32_t kVariables = 3;

  explicit Trial(uint32_t seed);

  uint32_t below(size_t bound) { return chance_() % bound; }
  bool percent(uint32_t share) { return below(100) < share; }
  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }

  Options draw_options();
  Term* term(int depth = 3);
  Term* application();
  Literal literal();
  Clause* clause(uint32_t size);

  // Shares in per cent, and how many of the constants occur.
  uint32_t variables = 50;
  uint32_t nesting = 55;
  uint32_t equality = 30;
  uint32_t constants = 2;
  uint32_t first_variable = 0;
  const cnf::ClauseSet signature;
  rules::Workspace space;
  ClauseStore store;

 private:
  Term* applied(int32_t head, int depth);
};

// Each returns how many cases met its property's condition, and throws if the property is broken.
int banks_hold_each_term_once(Trial& trial);
int unifiers_unify(Trial& trial);
int unifiers_are_most_general(Trial& trial);
int term_orderings_are_stable(Trial& trial);
int variable_orders_hold_for_their_instances(Trial& trial);
int unbuilt_instances_compare_as_built_ones(Trial& trial);
int literal_orderings_are_stable(Trial& trial);
int fingerprints_agree_with_a_scan(Trial& trial);
int term_trees_agree_with_a_scan(Trial& trial);
int clause_trees_agree_with_a_scan(Trial& trial);
int lazy_heaps_agree_with_a_set(Trial& trial);
int joint_weights_agree_with_single_ones(Trial& trial);
int saturation_loses_no_clause(Trial& trial);

}  // namespace hammer::properties
