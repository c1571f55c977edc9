// `engine_laws LAW TRIALS [FIRST_SEED]` prints how many cases it checked, or the seeds that fail.
#include <iostream>
#include <map>

#include "tests/prover/laws/trial.hpp"

int main(int count, char** arguments) {
#define LAW(name)       \
  {                     \
    #name, hammer::name \
  }
  const std::map<std::string, int (*)(hammer::Trial&)> laws = {
      LAW(unifiers_unify),
      LAW(unifiers_are_most_general),
      LAW(term_orderings_are_stable),
      LAW(literal_orderings_are_stable),
      LAW(fingerprints_agree_with_a_scan),
      LAW(term_trees_agree_with_a_scan),
      LAW(clause_trees_agree_with_a_scan),
      LAW(saturation_loses_no_clause),
  };
  if (count < 3 || !laws.contains(arguments[1])) {
    std::cerr << "usage: engine_laws LAW TRIALS [FIRST_SEED]\n";
    return 2;
  }
  const uint32_t first = count > 3 ? std::stoul(arguments[3]) : 0;
  const uint32_t end = first + std::stoul(arguments[2]);
  int64_t cases = 0;
  bool broken = false;
  for (uint32_t seed = first; seed < end; ++seed) {
    try {
      hammer::Trial trial(seed);
      cases += laws.at(arguments[1])(trial);
    } catch (const std::exception& error) {
      std::cerr << "seed " << seed << " breaks the law: " << error.what() << '\n';
      broken = true;
    }
  }
  std::cout << cases << '\n';
  return broken ? 1 : 0;
}
