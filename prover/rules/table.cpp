#include "prover/rules/table.hpp"

#include "prover/rules/ac_redundancy.hpp"
#include "prover/rules/arithmetic_normalisation.hpp"
#include "prover/rules/backward_chaining.hpp"
#include "prover/rules/condensation.hpp"
#include "prover/rules/conditional_rewriting.hpp"
#include "prover/rules/congruence_closure.hpp"
#include "prover/rules/demodulation.hpp"
#include "prover/rules/distinct_cutting.hpp"
#include "prover/rules/distinct_release.hpp"
#include "prover/rules/equality_factoring.hpp"
#include "prover/rules/equality_resolution.hpp"
#include "prover/rules/equality_resolution_with_abstraction.hpp"
#include "prover/rules/equation_subsumption.hpp"
#include "prover/rules/extensionality_resolution.hpp"
#include "prover/rules/factoring.hpp"
#include "prover/rules/fourier_motzkin.hpp"
#include "prover/rules/gaussian_elimination.hpp"
#include "prover/rules/ground_joinability.hpp"
#include "prover/rules/guard_cutting.hpp"
#include "prover/rules/horn_decoding.hpp"
#include "prover/rules/resolution.hpp"
#include "prover/rules/resolution_with_abstraction.hpp"
#include "prover/rules/subsumption.hpp"
#include "prover/rules/superposition.hpp"
#include "prover/rules/superposition_with_abstraction.hpp"
#include "prover/rules/tautology_deletion.hpp"
#include "prover/rules/theory_axioms.hpp"
#include "prover/rules/trichotomy.hpp"
#include "prover/rules/unit_resulting_resolution.hpp"
#include "prover/rules/unit_simplification.hpp"
#include "prover/rules/variable_elimination.hpp"

namespace hammer::rules {
namespace {

template <class Concrete>
std::unique_ptr<Rule> make(RuleContext& context) {
  return std::make_unique<Concrete>(context);
}

bool evaluates(const Options& options) { return options.arithmetic != Arithmetic::off; }
bool normalises(const Options& options) { return options.arithmetic == Arithmetic::normal_forms; }
bool adds_bounds(const Options& options) { return normalises(options) && options.fourier_motzkin; }
bool results_in_units(const Options& options) {
  return options.unit_resulting || options.resolution == ResolutionPremises::off;
}
bool abstracts(const Options& options) {
  return evaluates(options) && options.abstraction != Abstraction::off;
}

// clang-format off
constexpr RuleRow kRows[] = {
    // Simplifying rules.
    {"tautology_deletion", make<TautologyDeletion>},
    {"congruence_closure", make<CongruenceClosure>,
     [](const Options& options) { return options.congruence_closure; }},
    {"horn_decoding", make<HornDecoding>,
     [](const Options& options) { return options.horn_decoding; }},
    {"variable_elimination", make<DestructiveEqualityResolution>,
     [](const Options& options) { return options.variable_elimination != VariableElimination::off; }},
    {"gaussian_elimination", make<GaussianElimination>, normalises},
    {"demodulation", make<Demodulation>},
    {"arithmetic_normalisation", make<ArithmeticNormalisation>, evaluates},
    {"distinct_cutting", make<DistinctCutting>},
    {"unit_simplification", make<UnitSimplification>},
    {"backward_chaining", make<BackwardChaining>,
     [](const Options& options) { return options.chaining != 0; }},
    {"conditional_rewriting", make<ConditionalRewriter>,
     [](const Options& options) { return options.conditional_rewriting != ConditionalRewriting::off; }},
    {"guard_cutting", make<GuardCutter>,
     [](const Options& options) { return options.guard_cutting != GuardCutting::off; }},
    {"ac_redundancy", make<AcRedundancy>,
     [](const Options& options) { return options.ac_redundancy; }},
    {"equation_subsumption", make<EquationSubsumption>,
     [](const Options& options) { return options.equation_subsumption; }},
    {"ground_joinability", make<GroundJoinability>,
     [](const Options& options) { return options.joinability != 0; }},
    {"subsumption", make<Subsumption>},
    {"condensation", make<Condensation>,
     [](const Options& options) { return options.condensation; }},

    // Generating rules.
    {"resolution", make<Resolution>,
     [](const Options& options) { return options.resolution != ResolutionPremises::off; }},
    {"equality_resolution", make<EqualityResolution>},
    {"superposition", make<Superposition>},
    {"factoring", make<Factoring>},
    {"equality_factoring", make<EqualityFactoring>},
    {"unit_resulting_resolution", make<UnitResultingResolution>, results_in_units},
    {"extensionality_resolution", make<ExtensionalityResolution>,
     [](const Options& options) { return options.extensionality != ExtensionalityGoals::off; }},
    {"distinct_release", make<DistinctRelease>},
    {"resolution_with_abstraction", make<ResolutionWithAbstraction>, abstracts},
    {"equality_resolution_with_abstraction", make<EqualityResolutionWithAbstraction>, abstracts},
    {"superposition_with_abstraction", make<SuperpositionWithAbstraction>, abstracts},
    {"fourier_motzkin", make<FourierMotzkin>, adds_bounds},
    {"trichotomy", make<Trichotomy>, adds_bounds},
    {"theory_axioms", make<TheoryAxioms>,
     [](const Options& options) { return evaluates(options) && options.theory_factor != 0; }},
};
// clang-format on

}  // namespace

std::span<const RuleRow> rule_table() { return kRows; }

}  // namespace hammer::rules
