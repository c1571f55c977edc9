#include "prover/rules/extensionality_resolution.hpp"

namespace hammer::rules {

bool ExtensionalityResolution::takes_part(const Clause& clause, Literal literal) const {
  if (!literal.is_equation()) return false;
  const Term* left = literal.atom()->argument(0);
  const Term* right = literal.atom()->argument(1);  // The variable, if only one side is.
  if (!literal.positive()) {
    if (!clause.lineage.goal || right->is_variable()) return false;
    if (space_.options.extensionality == ExtensionalityGoals::units) return clause.size == 1;
    return literal.eligible() && (clause.size == 1 || literal.atom()->is_ground());
  }
  if (clause.lineage.depth > 0 || !right->is_variable() || clause.size == 1) return false;
  if (!left->is_variable()) return (left->variable_mask & right->variable_mask) == 0;
  // Most clauses with X = Y say that something is unique, and would meet every goal in vain.
  const auto relates_both = [&](Literal other) {
    const uint32_t both = literal.atom()->variable_mask;
    return !other.is_equation() && (other.atom()->variable_mask & both) == both;
  };
  return std::ranges::any_of(clause.literals(), relates_both);
}

void ExtensionalityResolution::update(bool present, Clause* clause) {
  for (uint32_t index = 0; index < clause->size; ++index) {
    const Literal literal = clause->literals()[index];
    if (!takes_part(*clause, literal)) continue;
    equations_[literal.positive() ? 1 : 0].update(present, literal.atom(), {clause, index, 0, 0});
  }
}

void ExtensionalityResolution::generate(Clause& given) {
  for (uint32_t index = 0; index < given.size; ++index) {
    const Literal literal = given.literals()[index];
    if (!takes_part(given, literal)) continue;
    const indexes::Occurrence own{&given, index, 0, 0};
    for (const bool mirrored : {false, true}) {
      const Term* query = mirrored ? space_.bank.mirrored(literal.atom()) : literal.atom();
      equations_[literal.positive() ? 0 : 1].unifiable(
          query, [&](Term*, indexes::Occurrences found) {
            for (const indexes::Occurrence& other : found) {
              literal.positive() ? resolve(other, own, mirrored) : resolve(own, other, mirrored);
            }
            return true;
          });
    }
  }
}

void ExtensionalityResolution::resolve(indexes::Occurrence goal, indexes::Occurrence law,
                                       bool mirrored) {
  const Inference how{Rule::resolution,
                      {goal.clause, law.clause},
                      {static_cast<int32_t>(goal.literal), static_cast<int32_t>(law.literal)},
                      static_cast<uint8_t>(mirrored ? 2 : 0)};
  if (!calculus_.unify(how) || !calculus_.conclude(how, builder_.literals)) return;
  builder_.start(how);
  sink_(builder_);
}

}  // namespace hammer::rules
