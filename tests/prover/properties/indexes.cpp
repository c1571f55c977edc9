// Each index against a plain scan, while entries come and go.
#include <set>

#include "prover/indexes/fingerprint_index.hpp"
#include "prover/indexes/subsumption_matcher.hpp"
#include "prover/indexes/term_tree.hpp"
#include "prover/terms/unifier.hpp"
#include "tests/prover/properties/trial.hpp"

namespace hammer::properties {
namespace {

constexpr uint32_t kRounds = 100;

struct Entry {
  Term* term;
  Clause* clause;
  uint32_t date;
};

using Found = std::multiset<const Clause*>;

// Adds the entry, and at times removes another.
template <class Update>
void churn(Trial& trial, std::vector<Entry>& entries, Entry fresh, const Update& update) {
  update(true, entries.emplace_back(fresh));
  if (trial.percent(60)) return;
  std::swap(entries[trial.below(entries.size())], entries.back());
  update(false, entries.back());
  entries.pop_back();
}

template <class Test>
Found scan(const std::vector<Entry>& entries, const Test& test) {
  Found found;
  for (const Entry& entry : entries) {
    if (test(entry)) found.insert(entry.clause);
  }
  return found;
}

}  // namespace

int fingerprints_agree_with_a_scan(Trial& trial) {
  rules::Workspace& space = trial.space;
  indexes::FingerprintIndex index(trial.signature.symbols.size(), space.work);
  Unifier unifier(space.bank, space.work);
  Matcher matcher(space.bank, space.work);
  std::vector<Entry> entries;
  int cases = 0;
  for (uint32_t round = 0; round < kRounds; ++round) {
    churn(trial, entries, {trial.term(4), trial.clause(1), 0}, [&](bool present, Entry entry) {
      index.update(present, entry.term, {entry.clause, 0, 0, 0});
    });
    Term* query = trial.term(4);
    const bool unifying = query->is_variable() || trial.percent(50);
    const auto fits = [&](Term* term) {
      return unifying ? unifier.unify(query, 0, term, 1) : matcher.match(query, term);
    };
    Found found;
    const auto visit = [&](Term* term, indexes::Occurrences occurrences) {
      for (const indexes::Occurrence& occurrence : occurrences) {
        if (fits(term)) found.insert(occurrence.clause);
      }
      return true;
    };
    if (unifying) {
      index.unifiable(query, visit);
    } else {
      index.instances(query, visit);
    }
    require(found == scan(entries, [&](Entry entry) { return fits(entry.term); }),
            "the same terms");
    cases += static_cast<int>(!found.empty());
  }
  return cases;
}

int term_trees_agree_with_a_scan(Trial& trial) {
  rules::Workspace& space = trial.space;
  indexes::TermTree tree(trial.signature.symbols.size(), space.arena, space.work);
  Matcher matcher(space.bank, space.work);
  std::vector<Entry> entries;
  int cases = 0;
  for (uint32_t date = 1; date <= kRounds; ++date) {
    churn(trial, entries, {trial.application(), trial.clause(1), date},
          [&](bool present, Entry entry) {
            tree.update(present, entry.term, entry.clause, entry.date % 2, entry.date);
          });
    Term* query = trial.application();
    const uint32_t since = trial.percent(50) ? 0 : trial.below(date);
    Found found;
    tree.find(query, since, [&](Clause* clause, uint32_t) {
      found.insert(clause);
      return false;
    });
    const auto fits = [&](Entry entry) {
      return entry.date > since && matcher.match(entry.term, query);
    };
    require(found == scan(entries, fits), "the same generalisations");
    cases += static_cast<int>(!found.empty());
  }
  return cases;
}

int clause_trees_agree_with_a_scan(Trial& trial) {
  rules::Workspace& space = trial.space;
  indexes::ClauseTree tree(space.arena, space.work);
  indexes::ClauseMatcher matcher(space.bank, space.work);
  std::vector<Entry> entries;
  trial.nesting = 20;
  int cases = 0;
  for (uint32_t round = 0; round < kRounds; ++round) {
    churn(trial, entries, {nullptr, trial.clause(2 + trial.below(2)), 0},
          [&](bool present, Entry entry) { tree.update(present, entry.clause); });
    const std::span<Literal> query = trial.clause(2 + trial.below(5))->literals();
    const auto subsumers = [&](bool allow_resolution) {
      return scan(entries, [&](Entry entry) {
        matcher.set_pattern(entry.clause->literals());
        return matcher.matches({query, INT64_MAX}, {.allow_resolution = allow_resolution});
      });
    };
    const bool allow_resolution = trial.percent(50);
    const indexes::Subsumer found = tree.find(query, allow_resolution);
    require((found.clause == nullptr) == subsumers(allow_resolution).empty(),
            "it finds one if any");
    if (found.clause == nullptr) continue;
    if (found.resolved != indexes::Subsumer::kNoLiteral) {
      require(subsumers(false).empty(), "subsumption comes before subsumption resolution");
      query[found.resolved] = query[found.resolved].negated();
    }
    require(subsumers(false).contains(found.clause), "what it finds does subsume");
    ++cases;
  }
  return cases;
}

}  // namespace hammer::properties
