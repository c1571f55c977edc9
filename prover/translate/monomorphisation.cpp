#include "prover/translate/monomorphisation.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace hammer::translate {
namespace {

using Substitution = std::vector<TypeId>;

// A premise with no polymorphic symbol is matched by the types of its variables. This number stands
// for "some term has the type" among the numbers of the constants.
constexpr uint32_t kInhabitant = kNone;
// What one premise may spend in one round, and on the joins that start from one match.
constexpr size_t kMatchesPerRound = 1500;
constexpr size_t kJoinsPerStart = 24;
constexpr uint32_t kLargestInstanceType = 64;
constexpr size_t kMostClassInstances = 4000;
constexpr double kGenerationCost = 0.08;
constexpr double kSizeCost = 0.01;

// A constant with its list of type arguments, or kInhabitant with a type.
struct Occurrence {
  uint32_t symbol;
  TypeId types;

  [[nodiscard]] uint64_t key() const { return uint64_t{symbol} << 32U | types; }
};

struct Premise {
  PolymorphicPremise source;
  std::vector<Occurrence> patterns;  // The symbols come before the types of variables.
  size_t symbol_count = 0;
  std::set<Substitution> taken{};
};

struct Candidate {
  double cost;
  size_t premise;
  Substitution types;
};

class Monomorphiser {
 public:
  Monomorphiser(Calculus& calculus, Facts& facts, Definitions& definitions, const Options& options)
      : calculus_(calculus),
        types_(calculus.types()),
        facts_(facts),
        definitions_(definitions),
        options_(options) {}

  // A generation is 0 for the goal, and grows with the distance from it.
  void learn(FactId fact, uint32_t generation) {
    calculus_.walk(facts_.formula(fact), learned_, [&](TermId id) {
      const Term term = calculus_[id];
      if (term.kind == TermKind::constant && term.detail != typed::kEmptyList) {
        add({term.head, term.detail}, generation);
      }
      // The type of a symbol that takes arguments is rarely that of a term.
      const bool is_operator = term.kind == TermKind::constant && types_.is_function(term.type);
      if (term.type != kBooleanType && !is_operator) add({kInhabitant, term.type}, generation);
      if (term.kind == TermKind::bound) add({kInhabitant, term.type}, generation);
      return true;
    });
  }

  Premise prepare(const PolymorphicPremise& source) {
    Premise premise{source, {}};
    std::vector<Occurrence> variables;
    calculus_.walk(definitions_.unfold(facts_.formula(source.input)), [&](TermId id) {
      const Term term = calculus_[id];
      if (types_[term.detail].ground) return !term.ground;
      if (term.kind == TermKind::constant) {
        premise.patterns.push_back({term.head, term.detail});
      } else if (std::ranges::find(variables, term.detail, &Occurrence::types) == variables.end()) {
        variables.push_back({kInhabitant, term.detail});
      }
      return true;
    });
    premise.symbol_count = premise.patterns.size();
    // Larger types say more about the type variables.
    std::ranges::stable_sort(variables, std::greater(),
                             [&](const Occurrence& each) { return types_[each.types].size; });
    premise.patterns.insert(premise.patterns.end(), variables.begin(), variables.end());
    return premise;
  }

  void run(std::vector<Premise>& premises, std::vector<FactId>& instances) {
    const auto limit = static_cast<size_t>(options_.type_instance_limit);
    for (int round = 0; round < options_.type_rounds; ++round) {
      std::vector<Candidate> chosen;
      for (size_t index = 0; index < premises.size(); ++index)
        choose(premises[index], index, chosen);
      if (chosen.empty()) return;
      std::ranges::stable_sort(chosen, {}, &Candidate::cost);
      // Later rounds keep a third of the room, as a chain of lemmas needs them.
      const size_t room = limit - instances.size();
      const size_t share = round + 1 == options_.type_rounds ? room : room - room / 3;
      chosen.resize(std::min(chosen.size(), share));
      for (const Candidate& candidate : chosen) {
        instances.push_back(instantiate(premises[candidate.premise], candidate.types));
        learn(instances.back(), round + 2);
      }
    }
  }

  // Chains backwards from the known instances of the class that each fact concludes.
  void close_classes(std::vector<Premise>& classes, std::vector<FactId>& instances) {
    size_t count = 0;
    for (size_t before = SIZE_MAX; count != before;) {
      before = count;
      for (Premise& fact : classes) {
        TermId conclusion = facts_.formula(fact.source.input);
        while (calculus_.kind_of(conclusion) == TermKind::implication) {
          conclusion = calculus_.child(conclusion, 1);
        }
        const Term head = calculus_[calculus_.spine(conclusion).head];
        if (head.kind != TermKind::constant) continue;
        for (size_t index = 0; index < known_[head.head].size(); ++index) {
          calculus_.step();
          Substitution types(fact.source.type_variables, kNoType);
          if (!types_.match(head.detail, known_[head.head][index], types)) continue;
          std::ranges::replace(types, kNoType, typed::kIndividualType);
          if (fact.taken.contains(types)) continue;
          if (++count > kMostClassInstances) return;
          instances.push_back(instantiate(fact, types));
          learn(instances.back(), 1);
        }
      }
    }
  }

 private:
  void add(Occurrence instance, uint32_t generation) {
    if (generations_.emplace(instance.key(), generation).second) {
      known_[instance.symbol].push_back(instance.types);
    }
  }

  FactId instantiate(Premise& premise, const Substitution& types) {
    premise.taken.insert(types);
    return definitions_.instantiate(premise.source.input, types);
  }

  // Appends the premise's best new instances.
  void choose(const Premise& premise, size_t index, std::vector<Candidate>& chosen) {
    std::set<Substitution> found;
    const Substitution unset(premise.source.type_variables, kNoType);
    std::vector<Occurrence> starts = premise.patterns;
    starts.resize(premise.symbol_count > 0 ? premise.symbol_count
                                           : std::min<size_t>(1, starts.size()));
    std::ranges::stable_sort(starts, {},
                             [&](const Occurrence& each) { return known_[each.symbol].size(); });
    if (starts.empty()) join(premise, unset, found);
    matches_ = 0;
    for (const Occurrence& start : starts) {
      for (const TypeId known : known_[start.symbol]) {
        if (++matches_ > kMatchesPerRound) break;
        Substitution types = unset;
        joins_ = 0;
        if (types_.match(start.types, known, types)) join(premise, types, found);
      }
    }
    calculus_.step(matches_);
    std::vector<Candidate> candidates;
    for (const Substitution& types : found) {
      if (const auto cost = cost_of(premise, types)) candidates.push_back({*cost, index, types});
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::cost);
    candidates.resize(std::min<size_t>(candidates.size(), options_.type_instances));
    // Under the limit on all instances, every premise should get its first before any gets many.
    for (size_t rank = 0; rank < candidates.size(); ++rank) {
      candidates[rank].cost +=
          0.1 * std::log2(static_cast<double>(1 + rank + premise.taken.size()));
      chosen.push_back(std::move(candidates[rank]));
    }
  }

  // Extends the values by the first pattern that sets a further variable and has a match.
  void join(const Premise& premise, const Substitution& types, std::set<Substitution>& found) {
    if (std::ranges::find(types, kNoType) != types.end()) {
      for (const Occurrence& pattern : premise.patterns) {
        if (is_settled(pattern.types, types)) continue;
        bool matched = false;
        for (const TypeId known : known_[pattern.symbol]) {
          if (joins_ > kJoinsPerStart || ++matches_ > 4 * kMatchesPerRound) return;
          Substitution extended = types;
          if (!types_.match(pattern.types, known, extended)) continue;
          matched = true;
          join(premise, extended, found);
        }
        if (matched) return;
      }
    }
    // Nothing asks for a particular value of the variables that are left.
    Substitution complete = types;
    const auto set = std::ranges::find_if(types, [](TypeId type) { return type != kNoType; });
    std::ranges::replace(complete, kNoType, set != types.end() ? *set : any_type());
    ++joins_;
    if (!premise.taken.contains(complete)) found.insert(std::move(complete));
  }

  TypeId any_type() {
    return known_[kInhabitant].empty() ? typed::kIndividualType : known_[kInhabitant].front();
  }

  [[nodiscard]] bool is_settled(TypeId pattern, const Substitution& values) const {
    const typed::Type type = types_[pattern];
    if (type.kind == typed::TypeKind::variable) return values[type.head] != kNoType;
    for (uint32_t position = 0; position < type.arity && !type.ground; ++position) {
      if (!is_settled(types_.child(pattern, position), values)) return false;
    }
    return true;
  }

  // Nothing if the instance is too far from the problem.
  std::optional<double> cost_of(const Premise& premise, const Substitution& values) {
    double size = 0;
    for (const TypeId type : values) {
      if (types_[type].size > kLargestInstanceType) return std::nullopt;
      size += types_[type].size;
    }
    double total = 0, novelty = 0, distance = 0;
    const size_t count = premise.symbol_count > 0 ? premise.symbol_count : premise.patterns.size();
    for (const Occurrence& pattern : std::span(premise.patterns).first(count)) {
      calculus_.step();
      const size_t instances = known_[pattern.symbol].size();
      // A symbol that the problem has at no type at all must be new in any instance.
      const double weight = instances == 0 ? 0.1 : 1 / std::sqrt(static_cast<double>(instances));
      const Occurrence instance{pattern.symbol, types_.substitute(pattern.types, values)};
      const auto known = generations_.find(instance.key());
      total += weight;
      if (known == generations_.end()) {
        novelty += weight;
      } else {
        distance += weight * known->second;
      }
    }
    if (novelty > options_.type_novelty * total + 1e-9) return std::nullopt;
    return (total > 0 ? (novelty + kGenerationCost * distance) / total : 0) + kSizeCost * size;
  }

  Calculus& calculus_;
  typed::Types& types_;
  Facts& facts_;
  Definitions& definitions_;
  const Options& options_;
  std::unordered_map<uint32_t, std::vector<TypeId>> known_;  // By symbol, nearest the goal first.
  std::unordered_map<uint64_t, uint32_t> generations_;
  std::unordered_set<TermId> learned_;
  size_t matches_ = 0;
  size_t joins_ = 0;
};

// `ring @ A`, or in older exports `ring @ A @ (type @ A)`.
bool is_class_atom(const typed::Theory& theory, TermId id) {
  const Term term = theory.terms[id];
  if (term.kind == TermKind::constant) return term.detail != typed::kEmptyList;
  if (term.kind != TermKind::application || term.arity != 2) return false;
  const Term head = theory.terms[theory.terms.child(id, 0)];
  const Term witness = theory.terms[theory.terms.child(id, 1)];
  const typed::Types& types = theory.signature.types;
  return head.kind == TermKind::constant && witness.kind == TermKind::constant &&
         head.detail == witness.detail && types[head.detail].arity == 1 &&
         types.children(witness.type) == types.children(head.detail);
}

}  // namespace

bool is_class_fact(const typed::Theory& theory, TermId formula) {
  const TermKind kind = theory.terms[formula].kind;
  if (kind != TermKind::implication && kind != TermKind::conjunction) {
    return is_class_atom(theory, formula);
  }
  return std::ranges::all_of(theory.terms.children(formula),
                             [&](TermId part) { return is_class_fact(theory, part); });
}

std::vector<FactId> monomorphise(Calculus& calculus, Facts& facts, Definitions& definitions,
                                 std::span<const FactId> monomorphic,
                                 std::span<const PolymorphicPremise> premises,
                                 std::span<const PolymorphicPremise> class_facts,
                                 const Options& options) {
  std::vector<FactId> instances;
  if (premises.empty() && class_facts.empty()) return instances;
  Monomorphiser monomorphiser(calculus, facts, definitions, options);
  for (const uint32_t generation : {0, 1}) {
    for (const FactId fact : monomorphic) {
      const bool is_premise = facts[fact].standing == Standing::premise;
      if (is_premise == (generation == 1)) monomorphiser.learn(fact, generation);
    }
  }
  const auto prepared = [&](std::span<const PolymorphicPremise> sources) {
    std::vector<Premise> result;
    for (const PolymorphicPremise& source : sources)
      result.push_back(monomorphiser.prepare(source));
    return result;
  };
  std::vector<Premise> ordinary = prepared(premises);
  monomorphiser.run(ordinary, instances);
  std::vector<Premise> classes = prepared(class_facts);
  monomorphiser.close_classes(classes, instances);
  return instances;
}

}  // namespace hammer::translate
