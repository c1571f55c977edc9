// ProofWatch (Goertzel, Jakubův, Schulz and Urban, 2018): many lists of hints, each with its
// progress, and the relevance of a clause as the best completion ratio among the lists it matches.
//
// The lists and their index never change, so all searches share them. What a search has matched is
// in its own watcher.
#pragma once

#include <span>
#include <vector>

#include "prover/guidance/interface.hpp"
#include "prover/watchlists/hints.hpp"
#include "prover/watchlists/index.hpp"

namespace hammer::watchlists {

enum class Mode : uint8_t {
  kept,      // Static: a hint marks every clause that subsumes it.
  removed,   // Dynamic: only the first.
  observed,  // Progress is counted, and no clause is marked.
};

enum class Matching : uint8_t {
  exact,
  approximate,  // The index alone decides, with no test of how variables are shared.
  scan,         // Exact, with no index: the reference for tests and measurements.
};

struct WatchSettings {
  Mode mode = Mode::removed;
  Matching matching = Matching::exact;
  bool any_skolem = false;
  float inheritance = 0;  // The share of its parents' mean relevance that a clause gets.
};

class IndexedWatchlists final : public guidance::Watchlists {
 public:
  // Indexes the chosen lists, the most trusted first. The others keep their places in the vector,
  // and stay zero.
  IndexedWatchlists(const Hints& all, std::span<const uint32_t> chosen,
                    const WatchSettings& settings, const Control& control);

  [[nodiscard]] std::unique_ptr<guidance::Watcher> start(
      const cnf::ClauseSet& input) const override;

 private:
  friend class ListWatcher;

  struct Choice {
    uint32_t rank = UINT32_MAX;  // Of the first list that selected a literal of the hint.
    uint32_t atom = kNoAtom;
  };

  Hints hints_;
  std::vector<Choice> choices_;  // By hint.
  std::vector<uint32_t> sizes_;  // By place.
  WatchSettings settings_;
  HintIndex index_;
  Rows<uint32_t> owners_;  // By hint, the places of the lists that hold it.
};

}  // namespace hammer::watchlists
