// Properties of the bank, of unification and of the orderings.
#include <map>

#include "prover/ordering/instance_order.hpp"
#include "prover/ordering/variable_order.hpp"
#include "prover/terms/matcher.hpp"
#include "prover/terms/unifier.hpp"
#include "tests/prover/properties/trial.hpp"

namespace hammer::properties {
namespace {

constexpr int kCases = 100;

// A random substitution, drawn as it is needed.
class Substitution {
 public:
  explicit Substitution(Trial& trial) : trial_(trial) {}

  Term* of(Term* term) {
    if (!term->is_variable()) {
      return trial_.space.bank.map(term, [&](Term* argument) { return of(argument); });
    }
    Term*& image = images_[term->variable()];
    if (image == nullptr) image = trial_.term(2);
    return image;
  }
  Literal of(Literal literal) {
    return trial_.space.bank.map(literal, [&](Term* argument) { return of(argument); });
  }

 private:
  Trial& trial_;
  std::map<uint32_t, Term*> images_;
};

// Replaces some subterms by variables; variable n stands for hidden[n].
Term* generalised(Trial& trial, Term* term, std::vector<Term*>& hidden) {
  if (trial.percent(70)) {
    return trial.space.bank.map(term, [&](Term* part) { return generalised(trial, part, hidden); });
  }
  const size_t number = std::ranges::find(hidden, term) - hidden.begin();
  if (number == hidden.size()) hidden.push_back(term);
  return trial.space.bank.variable(number);
}

}  // namespace

int banks_hold_each_term_once(Trial& trial) {
  Bank& bank = trial.space.bank;
  std::map<std::pair<int32_t, std::vector<Term*>>, Term*> made;
  std::vector<Term*> pool{bank.variable(0), bank.variable(1)};
  int cases = 0;
  for (int round = 1; round <= 20'000; ++round) {
    const int32_t head = trial.percent(20)
                             ? Trial::kWide
                             : Trial::kFirstFunction + static_cast<int32_t>(trial.below(5));
    std::vector<Term*> arguments(trial.signature.symbols[head].arity());
    const size_t among = std::min(pool.size(), trial.one_of<size_t>({3, 30, SIZE_MAX}));
    for (Term*& argument : arguments) argument = pool[trial.below(among)];
    Term* term = bank.make(head, arguments);
    require(term->head == head && std::ranges::equal(term->arguments(), arguments),
            "it is the term asked for");
    const auto [known, fresh] = made.try_emplace({head, arguments}, term);
    require(known->second == term, "an equal term is the same one");
    fresh ? pool.push_back(term) : void(++cases);
    if (round % 7000 != 0) continue;
    pool.resize(pool.size() / 2);  // A term's arguments are older than it is.
    for (Term* kept : pool) bank.mark(kept);
    std::erase_if(made, [](const auto& entry) { return !entry.second->marked; });
    bank.sweep();
  }
  return cases;
}

int unifiers_unify(Trial& trial) {
  Unifier unifier(trial.space.bank, trial.space.work);
  int cases = 0;
  for (int round = 0; round < kCases; ++round) {
    Term* one = trial.application();
    Term* other = trial.application();
    const uint32_t side = trial.below(2);
    if (!unifier.unify(one, 0, other, side)) continue;
    Term* instance = unifier.instance(one, 0);
    require(instance == unifier.instance(other, side), "the instances are equal");
    ++cases;
  }
  return cases;
}

int unifiers_are_most_general(Trial& trial) {
  Unifier unifier(trial.space.bank, trial.space.work);
  Matcher matcher(trial.space.bank, trial.space.work);
  trial.variables = 0;
  for (int round = 0; round < kCases; ++round) {
    Term* common = trial.term(4);
    const uint32_t side = trial.below(2);
    std::array<std::vector<Term*>, 2> hidden;
    Term* one = generalised(trial, common, hidden[0]);
    Term* other = generalised(trial, common, hidden[side]);
    require(unifier.unify(one, 0, other, side), "terms with a common instance unify");
    require(matcher.match(unifier.instance(one, 0), common), "it is an instance of the unifier's");
  }
  return kCases;
}

int term_orderings_are_stable(Trial& trial) {
  ordering::Ordering& ordering = trial.space.ordering;
  Bank& bank = trial.space.bank;
  int cases = 0;
  for (int round = 0; round < kCases; ++round) {
    Term* one = trial.term();
    Term* other = trial.term();
    Term* third = trial.term();
    for (const Term* argument : one->arguments()) {
      require(ordering.greater(one, argument), "a term exceeds its arguments");
    }
    if (one->is_ground() && other->is_ground()) {
      require(ordering.compare(one, other) != Order::incomparable, "ground terms compare");
    }
    if (!ordering.greater(one, other)) continue;
    require(!ordering.greater(other, one), "asymmetry");
    require(!ordering.greater(other, third) || ordering.greater(one, third), "transitivity");
    Substitution substitution(trial);
    Term* instance = substitution.of(one);
    require(ordering.greater(instance, substitution.of(other)), "stability under substitution");
    const bool first = trial.percent(50);
    const auto within = [&](Term* term) {
      return bank.make(Trial::kFirstFunction + 1,
                       first ? std::array{term, third} : std::array{third, term});
    };
    require(ordering.greater(within(one), within(other)), "stability under context");
    ++cases;
  }
  return cases;
}

int variable_orders_hold_for_their_instances(Trial& trial) {
  ordering::Ordering& ordering = trial.space.ordering;
  ordering::VariableOrder assumed(ordering, trial.space.work);
  trial.first_variable = 0;
  int cases = 0;
  for (int round = 0; round < kCases; ++round) {
    trial.variables = 70;
    Term* one = trial.term();
    Term* other = trial.term();
    trial.variables = 0;
    Substitution substitution(trial);
    const auto image = [&](uint32_t number) {
      return substitution.of(trial.space.bank.variable(number));
    };
    std::array<uint32_t, Trial::kVariables> variables{0, 1, 2};
    std::ranges::sort(variables, [&](uint32_t low, uint32_t high) {
      return ordering.greater(image(high), image(low));
    });
    if (std::ranges::adjacent_find(variables, {}, image) != variables.end()) continue;
    assumed.assume(variables);
    const bool greater = assumed.greater(one, other);
    require(greater || !ordering.greater(one, other), "it extends the ordering");
    require(!greater || ordering.greater(substitution.of(one), substitution.of(other)),
            "it holds for an instance that respects the order");
    cases += greater && !ordering.greater(one, other) ? 1 : 0;
  }
  return cases;
}

int unbuilt_instances_compare_as_built_ones(Trial& trial) {
  ordering::Ordering& ordering = trial.space.ordering;
  Matcher matcher(trial.space.bank, trial.space.work);
  ordering::InstanceOrder unbuilt(ordering, matcher, trial.space.work);
  for (int round = 0; round < kCases; ++round) {
    Substitution substitution(trial);
    matcher.clear();
    for (uint32_t number = 0; number < Trial::kVariables; ++number) {
      Term* variable = trial.space.bank.variable(trial.first_variable + number);
      matcher.extend(variable, substitution.of(variable));
    }
    Term* term = substitution.of(trial.term());
    Term* pattern = trial.term();
    const Term* instance = substitution.of(pattern);
    const bool may_exceed = unbuilt.may_exceed(term, pattern);
    require(may_exceed || !ordering.greater(term, instance), "it finds each greater term");
    require(!may_exceed || !ordering.greater(instance, term), "it refuses each smaller term");
  }
  return kCases;
}

int literal_orderings_are_stable(Trial& trial) {
  ordering::Ordering& ordering = trial.space.ordering;
  int cases = 0;
  for (int round = 0; round < kCases; ++round) {
    const Literal one = trial.literal();
    const Literal other = trial.literal();
    const Literal third = trial.literal();
    const Order order = ordering.compare(one, other);
    if (one.atom()->is_ground() && other.atom()->is_ground()) {
      require(order != Order::incomparable, "ground literals compare");
    }
    if (order != Order::greater) continue;
    require(ordering.compare(other, one) == Order::less, "asymmetry");
    require(ordering.compare(other, third) != Order::greater ||
                ordering.compare(one, third) == Order::greater,
            "transitivity");
    Substitution substitution(trial);
    const Literal instance = substitution.of(one);
    require(ordering.compare(instance, substitution.of(other)) == Order::greater,
            "stability under substitution");
    ++cases;
  }
  return cases;
}

}  // namespace hammer::properties
