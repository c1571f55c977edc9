// The closed, monomorphic formulas that a translation derives from the problem, each with the step
// that the checker needs for it. docs/reference/proof-format.md gives the meaning of each rule.
#pragma once

#include <string>
#include <vector>

#include "prover/translate/calculus.hpp"

namespace hammer::translate {

using FactId = uint32_t;

enum class FactRule : uint8_t {
  input,             // A formula of the problem. It alone may be polymorphic, as may an axiom.
  axiom,             // One of the logic's own, by its name.
  distinct_objects,  // Distinct objects of one type differ.
  negation,          // Of the conjunction of the conjectures, at new type constants.
  instance,          // Types go in, definitions are unfolded, and then terms go in.
  split,             // A conjunct of the parent.
  skolemization,     // The outermost existential variables become new constants.
};

// What the search should take a fact for.
enum class Standing : uint8_t { premise, hypothesis, goal };

struct Fact {
  FactRule rule;
  Standing standing;
  TermId formula;
  std::vector<FactId> parents{};  // Of an instance: its source, then the equations that it unfolds.
  std::vector<TypeId> types{};
  std::vector<TermId> terms{};  // Each takes the instance's `variables` as its first arguments.
  uint32_t variables = 0;
  uint32_t input = kNone;  // The formula's index in the problem.
  const char* axiom = "";
};

// The universal variables of `![X]: (A => ![Y]: B)` are X and Y: those of its quantifiers that lie
// on the path through the right sides of its implications.
struct OpenFormula {
  std::vector<TermId> variables;  // Free variables that stand for them.
  TermId matrix;
};

class Facts {
 public:
  explicit Facts(Calculus& calculus) : calculus_(calculus) {}

  // The reference lasts until the next fact is added.
  [[nodiscard]] const Fact& operator[](FactId id) const { return facts_[id]; }
  [[nodiscard]] TermId formula(FactId id) const { return facts_[id].formula; }
  FactId add(Fact fact);

  OpenFormula open(TermId formula);
  // The instance with these values for the first universal variables, closed over `variables`,
  // which must hold all their free variables. The parent is monomorphic, or gets the types.
  FactId instantiate(FactId parent, std::span<const TypeId> types, std::span<const TermId> values,
                     std::span<const TermId> variables);
  // The instance in which some variables of the opened formula have values.
  FactId instantiate(FactId parent, const OpenFormula& opened, const TermMap& values);
  // Sets the variables and the terms of an instance whose formula so far is its parent's.
  void put_terms(Fact& instance, std::span<const TermId> values, std::span<const TermId> variables);

  // Appends facts that together say what this one does: it is split into its conjuncts, whose
  // outermost existential variables become constants. With `pointwise`, a disequation between
  // functions becomes one at some arguments.
  void decompose(FactId id, bool pointwise, std::vector<FactId>& parts);

  // `c => $ite(c,x,y) = x`, and `~c => $ite(c,x,y) = y`, over c, x and y.
  FactId conditional_axiom(bool first_branch);
  // `f = g => q(f) = q(g)`, over q, f and g. Its types are those of f and of q's values.
  FactId congruence_axiom();
  // What `@@+` or `@@-` yields, over a predicate and a witness.
  FactId selection_axiom(uint32_t selector);

 private:
  TermId put(TermId formula, std::span<const TermId> values);
  void conjuncts(TermId formula, bool pointwise, std::unordered_set<TermId>& seen,
                 std::vector<TermId>& found);
  TermId negation_inwards(TermId formula, bool pointwise);
  FactId skolemize(FactId id);
  FactId axiom(const char* name, const std::function<TermId()>& make);

  Calculus& calculus_;
  std::vector<Fact> facts_;
  std::unordered_map<std::string, FactId> axioms_;
  uint32_t skolem_count_ = 0;
};

}  // namespace hammer::translate
