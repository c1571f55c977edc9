// Conditional rewriting (Kaplan, 1984), which includes subsumption demodulation (Gleiss, Kovács and
// Rath, 2020).
//
// With an active clause G1 | ... | Gn | l = r, replace a subterm lσ of a literal by rσ, if each
// guard Giσ is another literal of the same clause, or can be refuted. guard_prover.hpp seeks the
// proofs.
//
// It applies only if:
//  - l = r is the largest positive equation of its clause;
//  - l is not a variable, and has all the variables of r;
//  - lσ is greater than rσ;
//  - where lσ is a whole side of a positive equation lσ = t, t is greater than rσ. Else the clause
//    would delete its own children, whose guards are gone, and which superposition needs;
//  - no guard, nor any atom of their proofs, contains lσ. Else a fact could help to rewrite itself;
//  - the clause is the given one, or the option `conditional_rewriting` says `generated`.
// Nothing ensures that the guards and their proofs are smaller than the clause, so a search that
// has rewritten in this way is incomplete.
#pragma once

#include "prover/rules/guarded_rule.hpp"

namespace hammer::rules {

class ConditionalRewriter final : public GuardedRule {
 public:
  explicit ConditionalRewriter(RuleContext& context) : GuardedRule(context) {
    for (const auto& rule : context.rules) {
      if (auto* earlier = dynamic_cast<SimplifyingRule*>(rule.get())) earlier_.push_back(earlier);
    }
  }

  void update(bool active, Clause* clause) override {
    GuardedRule::update(active, clause);
    for_each_left_side(*clause, [&](uint32_t /*index*/, uint32_t side, Term* left) {
      if (active) ++date_;
      left_sides_.update(active, left, clause, side, date_);
    });
    for (uint32_t index = 0; index < clause->size; ++index) {
      for (Term* argument : clause->literals()[index].atom()->arguments()) {
        for_each_application(
            argument, [&](Term* term) { subterms_.update(active, term, {clause, index, 0, 0}); });
      }
    }
  }

  // The rules before this one in the table see each result.
  bool simplify(ClauseBuilder& clause, Stage stage) override {
    const ConditionalRewriting when = space_.options.conditional_rewriting;
    if (date_ == 0 || (stage != Stage::given && when != ConditionalRewriting::generated))
      return true;
    attempts_left_ = kAttemptsPerClause;
    while (rewrite_once(clause)) {
      space_.complete = false;
      if (!remove_trivial_literals(clause.literals) || !space_.fits(clause.literals)) return false;
      for (SimplifyingRule* rule : earlier_) {
        if (!rule->simplify(clause, stage)) return false;
      }
    }
    return true;
  }

  void find_simplified(const Clause& given, std::vector<Clause*>& found) override {
    attempts_left_ = kAttemptsPerEquation;
    for_each_left_side(given, [&](uint32_t index, uint32_t side, Term* left) {
      subterms_.instances(left, [&](Term* term, Occurrences occurrences) {
        const Term* result = result_of(given.literals()[index].atom(), side, term);
        if (result == nullptr) return true;
        for (const Occurrence& each : occurrences) {
          if (--attempts_left_ < 0) return false;
          // The proof is not recorded, so nothing can change the clause through this reference.
          if (applies({each.clause->literals(), each.literal}, const_cast<Clause&>(given), side,
                      term, result)) {
            found.push_back(each.clause);
          }
        }
        return true;
      });
    });
  }

  [[nodiscard]] size_t bytes() const override { return GuardedRule::bytes() + subterms_.bytes(); }

 private:
  static constexpr int kAttemptsPerClause = 48;
  static constexpr int kAttemptsPerEquation = 200;
  static constexpr uint32_t kLargestTerm = 400;
  static constexpr size_t kUnmatchedSlots = size_t{1} << 15U;

  // No equation up to the date could rewrite within a term of this hash, whatever its guards.
  struct Unmatched {
    uint32_t hash = 0;
    uint32_t date = 0;
  };
  enum class Found : uint8_t { no_match, match, rewrite };

  [[nodiscard]] std::string_view step_name() const override { return "conditional_rewriting"; }

  // The index of the largest positive equation, or the clause's size if it has none.
  static uint32_t equation_in(const Clause& clause) {
    uint32_t best = clause.size;
    uint32_t largest = 0;
    for (uint32_t index = 0; index < clause.size; ++index) {
      const Literal literal = clause.literals()[index];
      if (!literal.positive() || !literal.is_equation() || literal.atom()->size <= largest)
        continue;
      best = index;
      largest = literal.atom()->size;
    }
    return best;
  }

  template <class Visit>
  void for_each_left_side(const Clause& clause, const Visit& visit) {
    const uint32_t index = equation_in(clause);
    if (clause.size == 1 || index == clause.size || !GuardProver::is_usable(clause)) return;
    Term* equation = clause.literals()[index].atom();
    for (uint32_t side = 0; side < 2; ++side) {
      Term* left = equation->argument(side);
      if (!left->is_variable() && left->variable_mask == equation->variable_mask &&
          space_.ordering.may_be_greater(equation, side)) {
        visit(index, side, left);
      }
    }
  }

  // Returns what the equation would make of the term at its root, or null.
  Term* result_of(Term* equation, uint32_t side, Term* term) {
    if (term->size > kLargestTerm || !matcher_.match(equation->argument(side), term))
      return nullptr;
    Term* result = matcher_.instance(equation->argument(1 - side));
    if (result->size > kLargestTerm) return nullptr;
    const bool oriented = space_.ordering.orientation(equation) != Order::incomparable;
    return oriented || space_.ordering.greater(term, result) ? result : nullptr;
  }

  // Whether the term may become the result at this place. If so, the prover has the proof.
  bool applies(GuardProver::Place place, Clause& equation, uint32_t side, Term* term,
               const Term* result) {
    const Literal literal = place.literals[place.index];
    if (literal.positive() && literal.is_equation()) {
      const std::span<Term* const> sides = literal.atom()->arguments();
      if (sides[0] == term && !space_.ordering.greater(sides[1], result)) return false;
      if (sides[1] == term && !space_.ordering.greater(sides[0], result)) return false;
    }
    return prover().discharge(place, equation, equation_in(equation), side, term) &&
           std::ranges::none_of(prover().proof(), [&](const Step& step) {
             return step.kind != Step::Kind::rewrite && step.kind != Step::Kind::rewrite_reversed &&
                    space_.bank.contains(step.term, term);
           });
  }

  bool rewrite_once(ClauseBuilder& clause) {
    for (size_t index = 0; index < clause.literals.size(); ++index) {
      for (Term* argument : clause.literals[index].atom()->arguments()) {
        if (rewrite_within(argument, clause, index) == Found::rewrite) return true;
      }
    }
    return false;
  }

  // Rewrites the innermost term that it can, wherever that occurs in the literal.
  Found rewrite_within(Term* term, ClauseBuilder& clause, size_t index) {
    if (term->is_variable()) return Found::no_match;
    if (attempts_left_ <= 0) return Found::match;
    space_.work.spend(15);
    Unmatched& known = unmatched_[term->hash % kUnmatchedSlots];
    const uint32_t since = known.hash == term->hash ? known.date : 0;
    if (since == date_) return Found::no_match;
    Found found = Found::no_match;
    for (Term* argument : term->arguments()) {
      found = std::max(found, rewrite_within(argument, clause, index));
      if (found == Found::rewrite) return found;
    }
    left_sides_.find(term, since, [&](Clause* equation, uint32_t side) {
      Term* result = result_of(equation->literals()[equation_in(*equation)].atom(), side, term);
      if (result == nullptr) return false;
      found = Found::match;
      if (--attempts_left_ < 0) return true;
      if (!applies({clause.literals, index}, *equation, side, term, result)) return false;
      record_proof(clause, index);
      clause.literals[index] = space_.bank.replace(clause.literals[index], term, result);
      found = Found::rewrite;
      return true;
    });
    if (found == Found::no_match) known = {term->hash, date_};
    return found;
  }

  std::vector<SimplifyingRule*> earlier_;
  Matcher matcher_{space_.bank, space_.work};
  indexes::TermTree left_sides_{space_.input.symbols.size(), space_.arena, space_.work};
  // Of the active clauses.
  indexes::FingerprintIndex subterms_{space_.input.symbols.size(), space_.work};
  std::vector<Unmatched> unmatched_ = std::vector<Unmatched>(kUnmatchedSlots);
  uint32_t date_ = 0;  // Of the youngest equation.
  int attempts_left_ = 0;
};

}  // namespace hammer::rules
