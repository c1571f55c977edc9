// `engine_properties PROPERTY TRIALS [FIRST_SEED]` prints how many cases it checked, or the seeds
// that fail.
#include <iostream>
#include <map>

#include "tests/prover/properties/trial.hpp"

int main(int count, char** arguments) {
#define PROPERTY(name)              \
  {                                 \
    #name, hammer::properties::name \
  }
  const std::map<std::string, int (*)(hammer::properties::Trial&)> properties = {
      PROPERTY(banks_hold_each_term_once),
      PROPERTY(unifiers_unify),
      PROPERTY(unifiers_are_most_general),
      PROPERTY(term_orderings_are_stable),
      PROPERTY(variable_orders_hold_for_their_instances),
      PROPERTY(unbuilt_instances_compare_as_built_ones),
      PROPERTY(literal_orderings_are_stable),
      PROPERTY(fingerprints_agree_with_a_scan),
      PROPERTY(term_trees_agree_with_a_scan),
      PROPERTY(clause_trees_agree_with_a_scan),
      PROPERTY(lazy_heaps_agree_with_a_set),
      PROPERTY(joint_weights_agree_with_single_ones),
      PROPERTY(saturation_loses_no_clause),
  };
  if (count < 3 || !properties.contains(arguments[1])) {
    std::cerr << "usage: engine_properties PROPERTY TRIALS [FIRST_SEED]\n";
    return 2;
  }
  const uint32_t first = count > 3 ? std::stoul(arguments[3]) : 0;
  const uint32_t end = first + std::stoul(arguments[2]);
  int64_t cases = 0;
  bool broken = false;
  for (uint32_t seed = first; seed < end; ++seed) {
    try {
      hammer::properties::Trial trial(seed);
      cases += properties.at(arguments[1])(trial);
    } catch (const std::exception& error) {
      std::cerr << "seed " << seed << " breaks the property: " << error.what() << '\n';
      broken = true;
    }
  }
  std::cout << cases << '\n';
  return broken ? 1 : 0;
}
