#include "prover/rules/literal_selection.hpp"

#include <bit>
#include <tuple>

#include "prover/base/hash.hpp"

namespace hammer::rules {
namespace {

void select_only(Clause& clause, const Literal* chosen) {
  for (Literal& literal : clause.literals()) literal.set_eligible(&literal == chosen);
  clause.selected = true;
}

int size_of(Literal literal) { return static_cast<int>(literal.atom()->size); }
int variables_of(Literal literal) { return std::popcount(literal.atom()->variable_mask); }
bool is_positive_equation(Literal literal) { return literal.positive() && literal.is_equation(); }

int top_variables_of(Literal literal) {
  return static_cast<int>(std::ranges::count_if(literal.atom()->arguments(), &Term::is_variable));
}

// Qualities of literals: the greatest is selected.
auto heaviness(Literal literal) {
  const bool disequation = literal.is_equation() && !literal.positive();
  return std::tuple(disequation, size_of(literal), !literal.positive());
}

auto negativity(Literal literal) { return std::tuple(!literal.positive(), size_of(literal)); }

// Literals with few variables near the top unify with few others.
auto specificity(Literal literal) {
  return std::tuple(!is_positive_equation(literal), -top_variables_of(literal),
                    -variables_of(literal), size_of(literal), !literal.positive());
}

// The size of the sides and their difference, at 2 for a symbol and 1 for a variable.
int complexity(Literal literal) {
  const auto weigh = [](const Term* term) {
    return static_cast<int>((2 * term->size) - term->occurrences);
  };
  const Term* atom = literal.atom();
  const int left = weigh(atom->is_equation ? atom->argument(0) : atom);
  const int right = atom->is_equation ? weigh(atom->argument(1)) : 2;
  return (100 * std::abs(left - right)) + left + right;
}

// In one word: maximal, then between variables, then ground, and then complex.
int64_t complex_quality(Literal literal) {
  const Term* atom = literal.atom();
  const bool of_variables = atom->is_equation && atom->argument(0)->is_variable();
  const int64_t kind =
      (literal.eligible() ? 4 : 0) + (of_variables ? 2 : 0) + (atom->is_ground() ? 1 : 0);
  return (kind << 32) + complexity(literal);
}

}  // namespace

void LiteralSelector::select_all(Clause& clause) {
  for (Literal& literal : clause.literals()) literal.set_eligible(true);
  clause.selected = true;
}

size_t LiteralSelector::mark_maximal(Clause& clause) {
  const std::span<Literal> literals = clause.literals();
  select_all(clause);
  clause.selected = false;
  size_t count = literals.size();
  for (size_t first = 0; first < literals.size(); ++first) {
    space_.work.spend(literals.size());
    for (size_t second = first + 1; second < literals.size() && literals[first].eligible();
         ++second) {
      if (!literals[second].eligible()) continue;
      const Order order = space_.ordering.compare(literals[first], literals[second]);
      if (order != Order::greater && order != Order::less) continue;
      literals[order == Order::greater ? second : first].set_eligible(false);
      --count;
    }
  }
  return count;
}

// Changes nothing if no literal qualifies.
template <class Quality>
void LiteralSelector::select_best(Clause& clause, Among among, const Quality& quality) {
  const Literal* best = nullptr;
  decltype(quality(Literal())) best_quality{};
  for (const Literal& literal : clause.literals()) {
    if (among == Among::negative && literal.positive()) continue;
    space_.work.spend(10);
    const auto candidate = quality(literal);
    if (best != nullptr && !(best_quality < candidate)) continue;
    best = &literal;
    best_quality = candidate;
  }
  if (best != nullptr) select_only(clause, best);
}

// The best negative literal, unless one maximal literal alone is better still.
template <class Quality>
void LiteralSelector::select_complete(Clause& clause, const Quality& quality) {
  if (mark_maximal(clause) == 1) {
    const Literal maximal = *std::ranges::find_if(clause.literals(), &Literal::eligible);
    const auto standard = quality(maximal);
    if (maximal.positive() && std::ranges::all_of(clause.literals(), [&](Literal literal) {
          return literal.positive() || quality(literal) < standard;
        })) {
      return;
    }
  }
  select_best(clause, Among::negative, quality);
}

void LiteralSelector::select_complex_negative(Clause& clause) {
  if (mark_maximal(clause) == 1) return;
  const auto positive_uses = [&](const Literal* literal) {
    return std::ranges::count_if(clause.literals(), [&](Literal other) {
      return other.positive() && other.atom()->head == literal->atom()->head;
    });
  };
  // This is `select_best`, but only a tie makes it count the uses of the predicates.
  const Literal* best = nullptr;
  int64_t best_quality = -1;
  for (const Literal& literal : clause.literals()) {
    if (literal.positive()) continue;
    space_.work.spend(10);
    const int64_t quality = complex_quality(literal);
    if (quality > best_quality ||
        (quality == best_quality && literal.atom()->head != best->atom()->head &&
         positive_uses(&literal) < positive_uses(best))) {
      best = &literal;
      best_quality = quality;
    }
  }
  if (best != nullptr) select_only(clause, best);
}

void LiteralSelector::select_by_lookahead(Clause& clause, bool complete,
                                          guidance::Watcher* watcher) {
  const auto hint = watcher != nullptr ? watcher->suggest(clause) : guidance::Watcher::Suggestion{};
  space_.work.spend(hint.work);
  size_t fewest = 1000;
  const auto quality = [&](Literal literal) {
    const size_t count =
        std::min(calculus_.count_inferences(with_polarity(literal), fewest), fewest + 1);
    fewest = std::min(fewest, count);
    return std::tuple(hint.literal == literal, -static_cast<int64_t>(count), specificity(literal));
  };
  complete ? select_complete(clause, quality) : select_best(clause, Among::all, quality);
}

// Turns a literal into what selection sees, and back.
Literal LiteralSelector::with_polarity(Literal literal) const {
  const Polarities polarities = space_.options.polarities;
  if (polarities == Polarities::plain || literal.is_equation()) return literal;
  if (polarities == Polarities::random &&
      hash_combine(space_.options.seed, literal.atom()->head) % 2 == 0) {
    return literal;
  }
  Literal reversed = literal.negated();
  reversed.set_eligible(literal.eligible());
  return reversed;
}

void LiteralSelector::apply_polarities(Clause& clause) const {
  if (space_.options.polarities == Polarities::plain) return;
  for (Literal& literal : clause.literals()) literal = with_polarity(literal);
}

void LiteralSelector::preselect(Clause& clause) {
  const Selection selection = space_.options.selection;
  if (selection == Selection::lookahead || selection == Selection::any_lookahead) {
    mark_maximal(clause);
  } else {
    select(clause);
  }
}

void LiteralSelector::select(Clause& clause, guidance::Watcher* watcher) {
  if (clause.size == 1) {
    select_all(clause);
    return;
  }
  apply_polarities(clause);
  // No hint would match a clause with reversed signs.
  select_by_option(clause, space_.options.polarities == Polarities::plain ? watcher : nullptr);
  apply_polarities(clause);
  if (space_.numbers.has_numbers()) avoid_pure_arithmetic(clause);
}

// A literal such as X < Y has few partners of any use, until other literals bind its variables.
void LiteralSelector::avoid_pure_arithmetic(Clause& clause) {
  const auto is_pure = [&](Literal literal) {
    bool pure = true;
    space_.work.spend(uint64_t{3} * literal.atom()->size);
    for_each_application(literal.atom(), [&](const Term* term) {
      using enum arithmetic::Operation;
      const arithmetic::Operation operation = space_.numbers.operation(term);
      pure = pure && (operation <= product || (operation >= less && operation != none));
    });
    return pure;
  };
  const auto literals = clause.literals();
  const auto is_useful = [&](Literal literal) { return literal.eligible() && !is_pure(literal); };
  if (std::ranges::any_of(literals, is_useful) || std::ranges::all_of(literals, is_pure)) return;
  select_best(clause, Among::all,
              [&](Literal literal) { return std::tuple(!is_pure(literal), negativity(literal)); });
}

void LiteralSelector::select_by_option(Clause& clause, guidance::Watcher* watcher) {
  if (space_.options.selection >= Selection::any_heavy) space_.complete = false;
  switch (space_.options.selection) {
    case Selection::none:
      mark_maximal(clause);
      break;
    case Selection::complex_negative:
      select_complex_negative(clause);
      break;
    case Selection::heavy_negative:
      select_complete(clause, heaviness);
      break;
    case Selection::maximal_or_negative:
      if (mark_maximal(clause) > 1) select_best(clause, Among::negative, specificity);
      break;
    case Selection::specific_negative:
      select_complete(clause, specificity);
      break;
    case Selection::always_negative:
      if (std::ranges::all_of(clause.literals(), &Literal::positive)) mark_maximal(clause);
      select_best(clause, Among::negative, specificity);
      break;
    case Selection::lookahead:
    case Selection::any_lookahead:
      select_by_lookahead(clause, space_.options.selection == Selection::lookahead, watcher);
      break;
    case Selection::any_heavy:
      select_best(clause, Among::all, heaviness);
      break;
    case Selection::any_negative:
      select_best(clause, Among::all, negativity);
      break;
    case Selection::any_specific:
      select_best(clause, Among::all, specificity);
      break;
  }
}

}  // namespace hammer::rules
