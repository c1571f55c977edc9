#include "prover/translate/patterns.hpp"

#include <algorithm>
#include <map>

namespace hammer::translate {
namespace {

constexpr uint32_t kLargestTarget = 400;
constexpr size_t kMatchesPerPremise = 24;
constexpr size_t kAttemptsPerRound = 200'000;

// What a trigger and its target must share: the constant at the head, or else the kind.
uint64_t shape_of(Calculus& calculus, TermId id) {
  const Term term = calculus[id];
  if (term.kind == TermKind::application) return calculus.child(id);
  return (uint64_t{term.detail} * 32 + static_cast<uint64_t>(term.kind) + 1) << 32U;
}

bool is_rigid(Calculus& calculus, TermId id) {
  const TermKind kind = calculus.kind_of(id);
  if (kind == TermKind::application)
    return calculus.kind_of(calculus.child(id)) == TermKind::constant;
  return kind == TermKind::forall || kind == TermKind::exists || kind == TermKind::equality;
}

class Matcher {
 public:
  Matcher(Calculus& calculus, std::span<const TermId> variables)
      : calculus_(calculus), variables_(variables.begin(), variables.end()) {}

  // Extends the values. On failure some may have been set.
  bool match(TermId pattern, TermId target, TermMap& values) {
    calculus_.step();
    const Term own = calculus_[pattern];
    const Term other = calculus_[target];
    if (own.type != other.type) return false;
    if (!own.has_free || pattern == target) return pattern == target;
    if (variables_.contains(calculus_.spine(pattern).head)) return bind(pattern, target, values);
    if (own.kind == TermKind::lambda || other.kind == TermKind::lambda) {
      const TermId variable = calculus_.bound(0, calculus_.types().domain(own.type));
      const TermId body = calculus_.apply(calculus_.shift(pattern, 1), variable);
      return match(body, calculus_.apply(calculus_.shift(target, 1), variable), values);
    }
    if (own.kind != other.kind || own.head != other.head || own.detail != other.detail ||
        own.arity != other.arity) {
      return false;
    }
    for (uint32_t position = 0; position < own.arity; ++position) {
      if (!match(calculus_.child(pattern, position), calculus_.child(target, position), values)) {
        return false;
      }
    }
    return true;
  }

 private:
  // The pattern is a variable with any number of arguments.
  bool bind(TermId pattern, TermId target, TermMap& values) {
    auto [variable, arguments] = calculus_.spine(pattern);
    if (const auto known = values.find(variable); known != values.end()) {
      return match(calculus_.apply(known->second, arguments), target, values);
    }
    std::vector<TermId> sorted = arguments;
    std::ranges::sort(sorted);
    const auto is_bound = [&](TermId each) { return calculus_.kind_of(each) == TermKind::bound; };
    if (std::ranges::all_of(arguments, is_bound) &&
        std::ranges::adjacent_find(sorted) == sorted.end()) {
      const TermId value = abstraction(arguments, target);
      if (value != kNoTerm) values[variable] = value;
      return value != kNoTerm;
    }
    // Outside the pattern fragment, only the first-order solution is tried.
    auto [head, rest] = calculus_.spine(target);
    if (rest.empty() || !match(arguments.back(), rest.back(), values)) return false;
    arguments.pop_back();
    rest.pop_back();
    return match(calculus_.apply(variable, arguments), calculus_.apply(head, rest), values);
  }

  // `^[Xs]: target`, or kNoTerm if the target has another loose index.
  TermId abstraction(std::span<const TermId> bound, TermId target) {
    std::vector<TermId> parameters;
    for (const TermId each : bound) {
      parameters.push_back(calculus_.fresh_variable(calculus_.type_of(each)));
    }
    bool escapes = false;
    const TermId body = calculus_.map_loose(target, [&](uint32_t index, TypeId type) {
      const auto found = std::ranges::find(bound, calculus_.bound(index, type));
      escapes = escapes || found == bound.end();
      return escapes ? calculus_.bound(index, type) : parameters[found - bound.begin()];
    });
    return escapes ? kNoTerm : calculus_.abstract(TermKind::lambda, parameters, body);
  }

  Calculus& calculus_;
  std::unordered_set<TermId> variables_;
};

struct TriggeredPremise {
  FactId fact;
  OpenFormula opened;
  std::vector<TermId> triggers;  // The largest come first.
};

struct Match {
  double cost;
  size_t premise;
  TermMap values;
};

class PatternInstantiation {
 public:
  PatternInstantiation(Calculus& calculus, Facts& facts) : calculus_(calculus), facts_(facts) {}

  void add_premise(FactId fact) {
    formulas_.insert(facts_.formula(fact));
    TriggeredPremise premise{fact, facts_.open(facts_.formula(fact)), {}};
    if (std::ranges::none_of(premise.opened.variables,
                             [&](TermId each) { return is_higher(each); })) {
      return;
    }
    calculus_.walk(premise.opened.matrix, [&](TermId id) {
      const Term term = calculus_[id];
      if (term.has_free && term.loose == 0 && term.size <= kLargestTarget &&
          is_rigid(calculus_, id) && open_count(id, {}) > 0) {
        premise.triggers.push_back(id);
      }
      return term.has_free;
    });
    if (!premise.triggers.empty()) premises_.push_back(std::move(premise));
  }

  void add_targets(FactId fact) {
    calculus_.walk(facts_.formula(fact), seen_, [&](TermId id) {
      if (calculus_[id].size <= kLargestTarget && is_rigid(calculus_, id)) {
        targets_[shape_of(calculus_, id)].push_back(with_free_variables(calculus_, id));
      }
      return true;
    });
  }

  // Makes up to `room` instances, those with the most specific triggers first.
  std::vector<FactId> round(size_t room) {
    std::vector<Match> matches;
    attempts_ = 0;
    for (size_t index = 0; index < premises_.size(); ++index) collect(index, matches);
    std::ranges::stable_sort(matches, {}, &Match::cost);
    std::vector<FactId> instances;
    for (const Match& match : matches) {
      if (instances.size() == room) break;
      const TriggeredPremise& premise = premises_[match.premise];
      const FactId instance = facts_.instantiate(premise.fact, premise.opened, match.values);
      const TermId formula = facts_.formula(instance);
      if (calculus_.kind_of(formula) != TermKind::truth && formulas_.insert(formula).second) {
        instances.push_back(instance);
      }
    }
    return instances;
  }

 private:
  bool is_higher(TermId variable) const {
    return calculus_.is_function(variable) || calculus_.type_of(variable) == kBooleanType;
  }

  // How many of the term's function and Boolean variables have no value.
  size_t open_count(TermId term, const TermMap& values) {
    return std::ranges::count_if(calculus_.free_variables(std::span(&term, 1)), [&](TermId each) {
      return is_higher(each) && !values.contains(each);
    });
  }

  void collect(size_t index, std::vector<Match>& matches) {
    const TriggeredPremise& premise = premises_[index];
    Matcher matcher(calculus_, premise.opened.variables);
    std::vector<Match> own;
    for (const TermId trigger : premise.triggers) {
      const size_t constants = calculus_.constants_of(trigger).size();
      for (const TermId target : targets_[shape_of(calculus_, trigger)]) {
        TermMap values;
        if (++attempts_ > kAttemptsPerRound || own.size() > 8 * kMatchesPerPremise) break;
        if (!matcher.match(trigger, target, values) || !needs_lambdas(trigger, values)) continue;
        const double specificity = static_cast<double>(2 * constants + calculus_[trigger].size);
        own.push_back({1 / specificity + (constants == 0 ? 0.3 : 0), index, values});
        if (complete(premise, matcher, values))
          own.push_back({own.back().cost * 0.9, index, values});
      }
    }
    for (Match& match : own) {
      match.cost += 0.05 * static_cast<double>(open_count(premise.opened.matrix, match.values));
    }
    std::ranges::stable_sort(own, {}, &Match::cost);
    own.resize(std::min(own.size(), kMatchesPerPremise));
    for (size_t rank = 0; rank < own.size(); ++rank) {
      own[rank].cost += 0.02 * static_cast<double>(rank);
      matches.push_back(std::move(own[rank]));
    }
  }

  // Gives further variables values, from the first targets that fit the other triggers.
  bool complete(const TriggeredPremise& premise, Matcher& matcher, TermMap& values) {
    const size_t before = values.size();
    for (const TermId trigger : premise.triggers) {
      if (open_count(trigger, values) == 0) continue;
      for (const TermId target : targets_[shape_of(calculus_, trigger)]) {
        TermMap extended = values;
        if (++attempts_ > kAttemptsPerRound) break;
        if (!matcher.match(trigger, target, extended)) continue;
        values = std::move(extended);
        break;
      }
    }
    return values.size() > before;
  }

  // Otherwise first-order unification finds the instance by itself.
  bool needs_lambdas(TermId trigger, const TermMap& values) {
    bool found = std::ranges::any_of(values, [&](const auto& entry) {
      return calculus_.kind_of(entry.second) == TermKind::lambda;
    });
    calculus_.walk(trigger, [&](TermId id) {
      found = found || (calculus_.kind_of(id) == TermKind::lambda && calculus_[id].has_free);
      return !found;
    });
    return found;
  }

  Calculus& calculus_;
  Facts& facts_;
  std::vector<TriggeredPremise> premises_;
  std::unordered_map<uint64_t, std::vector<TermId>> targets_;
  std::unordered_set<TermId> seen_;
  std::unordered_set<TermId> formulas_;
  size_t attempts_ = 0;
};

}  // namespace

TermId with_free_variables(Calculus& calculus, TermId term) {
  std::map<uint32_t, TermId> variables;
  return calculus.map_loose(term, [&](uint32_t index, TypeId type) {
    if (!variables.contains(index)) variables[index] = calculus.fresh_variable(type);
    return variables[index];
  });
}

std::vector<FactId> pattern_instances(Calculus& calculus, Facts& facts,
                                      std::span<const FactId> given, const Options& options) {
  std::vector<FactId> instances;
  if (options.pattern_rounds == 0) return instances;
  PatternInstantiation instantiation(calculus, facts);
  for (const FactId fact : given) {
    instantiation.add_premise(fact);
    if (facts[fact].standing != Standing::premise) instantiation.add_targets(fact);
  }
  for (int round = 0; round < options.pattern_rounds; ++round) {
    const size_t room = options.lambda_limit - instances.size();
    const size_t share = round + 1 == options.pattern_rounds ? room : room - room / 2;
    for (const FactId instance : instantiation.round(share)) {
      instances.push_back(instance);
      instantiation.add_premise(instance);
      instantiation.add_targets(instance);
    }
  }
  return instances;
}

}  // namespace hammer::translate
