// From a problem to the clauses of one slice: select premises, clausify each, remove what is
// unused, unfold definitions.
//
// A schedule asks many times with different options, so a formula's clauses are kept, and serve all
// options that would give the same ones. Threads work without a lock; if two race for one formula,
// both get equal results.
#pragma once

#include <array>
#include <mutex>

#include "prover/base/options.hpp"
#include "prover/clausify/assembly.hpp"
#include "prover/premises/background.hpp"

namespace hammer::clausify {

class Clausifier {
 public:
  // `extended` says that the problem's goal is not to be extended again.
  explicit Clausifier(std::shared_ptr<const formulas::Problem> problem, bool extended = false);

  // Throws Interrupted, and std::bad_alloc if a formula has too many clauses to hold.
  // `ranking` is read under PremiseRanking::learned. Closeness ranks the premises that it omits.
  cnf::ClauseSet clauses(const Options& options, const Control& control,
                         std::span<const uint32_t> ranking = {});

  // The formulas that the options select. Of a problem that needs translation, this is all that
  // may be asked.
  std::vector<uint32_t> premises(const Options& options, const Control& control,
                                 std::span<const uint32_t> ranking = {});

 private:
  // What no option changes.
  struct Analysis {
    Analysis(const formulas::Problem& problem, CancellationPoll& poll);

    premises::SymbolStatistics statistics;
    FreshPrefixes prefixes;
    std::vector<uint8_t> levels;
    std::vector<uint32_t> conjectures;
    bool has_numerals = false;
  };

  // A formula's clauses, and the options that give them.
  struct Variant {
    int least_threshold, greatest_threshold;
    std::optional<bool> miniscoping;  // Empty if it makes no difference.
    std::shared_ptr<const FormulaClauses> clauses;
  };

  template <class Value, class Make>
  Value& once(std::unique_ptr<Value>& slot, Make make);

  // The clausifier of the problem with a guessed or extended goal, or null if none is wanted or
  // needed.
  Clausifier* guessing(const Options& options, CancellationPoll& poll);
  Clausifier* extending(GoalExtent extent, CancellationPoll& poll);
  std::vector<uint32_t> select(const Analysis& analysis, const Options& options,
                               std::span<const uint32_t> ranking, CancellationPoll& poll);
  // Adds the first or the last of the allowed premises, and the background that they need.
  void take_by_place(const Options& options, const std::vector<bool>& allowed,
                     std::vector<bool>& taken, CancellationPoll& poll);
  std::shared_ptr<const FormulaClauses> cached(uint32_t index, const Analysis& analysis,
                                               const Options& options, CancellationPoll& poll);
  Variant make_variant(uint32_t index, const Analysis& analysis, const Options& options,
                       CancellationPoll& poll) const;

  std::shared_ptr<const formulas::Problem> problem_;
  bool is_extended_;
  std::mutex mutex_;  // Guards the rest.
  std::unique_ptr<const Analysis> analysis_;
  std::unique_ptr<const std::vector<uint32_t>> closeness_;
  std::unique_ptr<const premises::Background> background_;
  std::array<std::unique_ptr<Clausifier>, 2> guessing_;  // For `last` and for `rare`.
  std::array<std::unique_ptr<Clausifier>, 2> extended_;  // For `hypotheses` and for `guessed`.
  std::vector<std::vector<Variant>> variants_;           // By formula.
};

}  // namespace hammer::clausify
