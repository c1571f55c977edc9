#include "prover/translate/lifting.hpp"

#include <algorithm>
#include <array>

namespace hammer::translate {
namespace {

bool is_connective(TermKind kind) {
  return kind == TermKind::forall || kind == TermKind::exists || kind == TermKind::negation ||
         kind == TermKind::conjunction || kind == TermKind::disjunction ||
         kind == TermKind::implication || kind == TermKind::equality || kind == TermKind::distinct;
}

class ArgumentCounter {
 public:
  ArgumentCounter(Calculus& calculus, bool sides) : calculus_(calculus), sides_(sides) {}

  void visit(TermId id, bool counts_head) {
    calculus_.step();
    if (counts_head && !seen_.insert(id).second) return;
    const auto [head, arguments] = calculus_.spine(id);
    const Term term = calculus_[head];
    if (term.kind == TermKind::constant && counts_head) {
      const auto count = static_cast<uint32_t>(arguments.size());
      ArgumentCounts& entry = counts.try_emplace(head, ArgumentCounts{count, count}).first->second;
      entry = {std::min(entry.least, count), std::max(entry.most, count)};
    }
    for (const TermId part : calculus_.children(head)) {
      visit(part, sides_ || term.kind != TermKind::equality || !calculus_.is_function(part));
    }
    for (const TermId argument : arguments) visit(argument, true);
  }

  std::unordered_map<TermId, ArgumentCounts> counts;

 private:
  Calculus& calculus_;
  bool sides_;
  std::unordered_set<TermId> seen_;
};

}  // namespace

std::unordered_map<TermId, ArgumentCounts> argument_counts(Calculus& calculus,
                                                           std::span<const TermId> roots,
                                                           bool sides) {
  ArgumentCounter counter(calculus, sides);
  for (const TermId root : roots) counter.visit(root, true);
  return std::move(counter.counts);
}

Lifting::Lifting(Calculus& calculus, Facts& facts, std::span<const FactId> all,
                 const Options& options)
    : calculus_(calculus), facts_(facts), options_(options) {
  if (options.function_equations != FunctionEquations::both) return;
  std::vector<TermId> roots;
  for (const FactId fact : all) roots.push_back(facts.formula(fact));
  counts_ = argument_counts(calculus, roots, false);
}

void Lifting::add(FactId fact) {
  const TermId root = facts_.formula(fact);
  for (const TermId shared : shared_subterms(calculus_, root, SharingScope::everywhere)) {
    shared_.insert(shared);
  }
  const TermId lifted = formula(root, Polarity::positive);
  if (calculus_.kind_of(lifted) != TermKind::truth) formulas_.push_back({lifted, fact});
}

TermId Lifting::formula(TermId id, Polarity polarity) {
  calculus_.step();
  if (!is_connective(calculus_.kind_of(id))) return term(id);
  const bool shared = shared_.contains(id);
  if (shared) polarity = Polarity::both;
  const uint64_t key = uint64_t{id} << 2U | static_cast<uint64_t>(polarity);
  if (const auto found = lifted_formulas_.find(key); found != lifted_formulas_.end()) {
    return found->second;
  }
  TermId lifted = connective(id, polarity);
  if (shared) lifted = named(parametrise(lifted, Lambdas::variables), "shared");
  return lifted_formulas_[key] = lifted;
}

TermId Lifting::connective(TermId id, Polarity polarity) {
  const TermKind kind = calculus_.kind_of(id);
  std::vector<TermId> parts = calculus_.children(id);
  if (kind == TermKind::equality && calculus_.is_function(parts[0])) {
    return function_equation(id, polarity);
  }
  const Polarity opposite = polarity == Polarity::both       ? Polarity::both
                            : polarity == Polarity::positive ? Polarity::negative
                                                             : Polarity::positive;
  for (size_t position = 0; position < parts.size(); ++position) {
    TermId& part = parts[position];
    if (kind == TermKind::distinct) {
      part = term(part);
    } else if (kind == TermKind::equality) {
      part = calculus_.type_of(part) == kBooleanType ? formula(part, Polarity::both) : term(part);
    } else {
      const bool negated =
          kind == TermKind::negation || (kind == TermKind::implication && position == 0);
      part = formula(part, negated ? opposite : polarity);
    }
  }
  return calculus_.rebuild(id, parts);
}

// The checker takes both forms for the same formula, and so their conjunction and disjunction too.
TermId Lifting::function_equation(TermId id, Polarity polarity) {
  const TermId left = calculus_.child(id, 0);
  const TermId right = calculus_.child(id, 1);
  const auto unapplied = [&] {
    const TermId first = term(left);
    return calculus_.equality(first, term(right));
  };
  const auto applied = [&] { return formula(calculus_.pointwise_equality(left, right), polarity); };
  if (options_.function_equations == FunctionEquations::unapplied) return unapplied();
  if (options_.function_equations == FunctionEquations::applied ||
      !(is_passed(left) || is_passed(right))) {
    return applied();
  }
  const auto is = [&](TermId side, TermKind kind) { return calculus_.kind_of(side) == kind; };
  // Such an equation is there to substitute one side for the other.
  if (is(left, TermKind::bound) && is(right, TermKind::bound)) return unapplied();
  if (polarity == Polarity::both) {
    return is(left, TermKind::lambda) || is(right, TermKind::lambda) ? applied() : unapplied();
  }
  const bool assumed = polarity == Polarity::positive;
  return calculus_.join(assumed ? TermKind::conjunction : TermKind::disjunction,
                        {unapplied(), applied()});
}

bool Lifting::is_passed(TermId side) {
  const auto [head, arguments] = calculus_.spine(side);
  if (calculus_.kind_of(head) == TermKind::bound) return true;
  const auto found = counts_.find(head);
  return found != counts_.end() && found->second.least <= arguments.size();
}

TermId Lifting::term(TermId id) {
  calculus_.step();
  if (calculus_[id].arity == 0) return id;
  if (const auto found = lifted_terms_.find(id); found != lifted_terms_.end()) return found->second;
  TermId lifted = convert(id);
  if (shared_.contains(id) && calculus_.kind_of(id) == TermKind::application) {
    lifted = named(parametrise(lifted, Lambdas::variables), "shared");
  }
  return lifted_terms_[id] = lifted;
}

TermId Lifting::convert(TermId id) {
  const TermKind kind = calculus_.kind_of(id);
  if (kind == TermKind::lambda) return lambda(id);
  if (kind == TermKind::conditional) return conditional(id);
  if (is_connective(kind)) {
    const bool has_proxy = options_.lambdas == Lambdas::combinators && kind != TermKind::distinct;
    if (has_proxy && !shared_.contains(id)) return proxy(id);
    const TermId lifted = formula(id, Polarity::both);
    if (!is_connective(calculus_.kind_of(lifted))) return lifted;
    return named(parametrise(lifted, std::min(options_.lambdas, Lambdas::subterms)), "formula",
                 true);
  }
  std::vector<TermId> parts = calculus_.children(id);
  for (TermId& part : parts) part = term(part);
  return calculus_.rebuild(id, parts);
}

// Inner lambdas go first. Applying the outer one's constant then gives the inner one's, as beta
// reduction would.
TermId Lifting::lambda(TermId id) {
  const bool by_combinators = options_.lambdas == Lambdas::combinators;
  TermId body = calculus_.child(id);
  body = calculus_.type_of(body) == kBooleanType && !by_combinators ? formula(body, Polarity::both)
                                                                    : term(body);
  const TermId lifted = calculus_.rebuild(id, std::span(&body, 1));
  if (calculus_.kind_of(lifted) != TermKind::lambda) return lifted;
  return by_combinators ? combinators(lifted)
                        : named(parametrise(lifted, options_.lambdas), "lambda");
}

TermId Lifting::conditional(TermId id) {
  const std::array parts{formula(calculus_.child(id, 0), Polarity::both),
                         term(calculus_.child(id, 1)), term(calculus_.child(id, 2))};
  const TermId lifted = calculus_.rebuild(id, parts);
  if (calculus_.kind_of(lifted) != TermKind::conditional) return lifted;
  const Abstraction abstraction = parametrise(lifted, Lambdas::variables);
  const auto [constant, is_new] = constant_for(abstraction, "conditional", false);
  if (is_new) {
    const std::vector<TermId> opened = calculus_.children(abstraction.body);
    const std::array values{meaning(opened[0]), meaning(opened[1]), meaning(opened[2])};
    const TermId value = calculus_.apply(constant, abstraction.parameters);
    for (const bool first : {true, false}) {
      const TermId guard = first ? opened[0] : calculus_.negation(opened[0]);
      const TermId law =
          calculus_.implication(guard, calculus_.equality(value, opened[first ? 1 : 2]));
      formulas_.push_back(
          {calculus_.abstract(TermKind::forall, abstraction.parameters, law),
           facts_.instantiate(facts_.conditional_axiom(first), std::array{calculus_.type_of(id)},
                              values, abstraction.parameters)});
    }
  }
  return calculus_.apply(constant, abstraction.arguments);
}

// Bracket abstraction (Turner, 1979) of a lambda whose body has none.
TermId Lifting::combinators(TermId id) {
  if (calculus_.kind_of(id) != TermKind::lambda) return id;
  const TypeId domain = calculus_[id].detail;
  const TermId body = calculus_.child(id);
  const auto varies = [&](TermId part) { return calculus_[part].may_use_innermost(1); };
  if (body == calculus_.bound(0, domain)) return named({id}, "combinator_i");
  if (varies(body) && calculus_.kind_of(body) != TermKind::application) {
    return named(parametrise(id, Lambdas::subterms), "lambda");
  }
  std::vector<TermId> parts{body};
  if (varies(body)) {
    auto [head, arguments] = calculus_.spine(body);
    parts = {calculus_.apply(head, std::span(arguments).first(arguments.size() - 1)),
             arguments.back()};
  }
  const char* name = parts.size() == 1   ? "combinator_k"
                     : !varies(parts[0]) ? "combinator_b"
                     : !varies(parts[1]) ? "combinator_c"
                                         : "combinator_s";
  Abstraction abstraction;
  for (TermId& part : parts) {
    const bool applied = varies(part);
    const TermId argument = applied ? combinators(calculus_.binder(TermKind::lambda, domain, part))
                                    : calculus_.shift(part, -1);
    abstraction.arguments.push_back(argument);
    part =
        abstraction.parameters.emplace_back(calculus_.fresh_variable(calculus_.type_of(argument)));
    if (applied) part = calculus_.apply(part, calculus_.bound(0, domain));
  }
  abstraction.body = calculus_.binder(TermKind::lambda, domain,
                                      calculus_.apply(parts[0], std::span(parts).subspan(1)));
  return named(abstraction, name);
}

// The formula's connective as a constant, applied to its parts as terms.
TermId Lifting::proxy(TermId id) {
  const Term shape = calculus_[id];
  std::vector<TermId> parts = calculus_.children(id);
  if (is_binder(shape.kind)) parts = {calculus_.binder(TermKind::lambda, shape.detail, parts[0])};
  if (parts.size() > 2) {
    const std::span all(parts);
    parts = {calculus_.join(shape.kind, all.first(all.size() / 2)),
             calculus_.join(shape.kind, all.subspan(all.size() / 2))};
  }
  Abstraction abstraction;
  for (const TermId part : parts) {
    abstraction.arguments.push_back(term(part));
    abstraction.parameters.push_back(calculus_.fresh_variable(calculus_.type_of(part)));
  }
  parts = abstraction.parameters;
  if (is_binder(shape.kind)) parts = {calculus_.apply(parts[0], calculus_.bound(0, shape.detail))};
  abstraction.body = calculus_.rebuild(id, parts);
  return named(abstraction, "connective", true);
}

Lifting::Abstraction Lifting::parametrise(TermId root, Lambdas how) {
  Abstraction abstraction;
  abstraction.body = extract(root, 0, false, how, abstraction);
  return abstraction;
}

// `depth` binders of the root lie above the term.
TermId Lifting::extract(TermId id, uint32_t depth, bool as_term, Lambdas how,
                        Abstraction& abstraction) {
  calculus_.step();
  const Term term = calculus_[id];
  const bool is_variable =
      term.kind == TermKind::free || (term.kind == TermKind::bound && term.head >= depth);
  const bool by_subterms = how != Lambdas::variables;
  if (is_variable || (by_subterms && as_term && !term.may_use_innermost(depth))) {
    const TermId argument = calculus_.shift(id, -static_cast<int>(depth));
    // With a parameter for each occurrence, a lambda and its instances get the same constant.
    const auto old = by_subterms ? abstraction.arguments.end()
                                 : std::ranges::find(abstraction.arguments, argument);
    if (old != abstraction.arguments.end()) {
      return abstraction.parameters[old - abstraction.arguments.begin()];
    }
    abstraction.arguments.push_back(argument);
    return abstraction.parameters.emplace_back(calculus_.fresh_variable(term.type));
  }
  if (term.arity == 0 || (!by_subterms && term.loose <= depth && !term.has_free)) return id;
  std::vector<TermId> parts = calculus_.children(id);
  bool head_is_term = false;
  if (term.kind == TermKind::application && how == Lambdas::heads &&
      term.may_use_innermost(depth)) {
    const auto varying = std::ranges::find_if(
        parts, [&](TermId part) { return calculus_[part].may_use_innermost(depth); });
    head_is_term = varying != parts.begin();
    if (head_is_term) {
      parts[0] = calculus_.apply(parts[0], std::span(parts.begin() + 1, varying));
      parts.erase(parts.begin() + 1, varying);
    }
  }
  for (size_t position = 0; position < parts.size(); ++position) {
    const bool is_term = term.kind == TermKind::application
                             ? position > 0 || head_is_term
                             : calculus_.type_of(parts[position]) != kBooleanType;
    parts[position] =
        extract(parts[position], depth + (is_binder(term.kind) ? 1 : 0), is_term, how, abstraction);
  }
  return calculus_.rebuild(id, parts);
}

// Also says whether the constant is new.
std::pair<TermId, bool> Lifting::constant_for(const Abstraction& abstraction, const char* name,
                                              bool valued) {
  const TermId closed =
      calculus_.abstract(TermKind::lambda, abstraction.parameters, abstraction.body);
  const uint64_t key =
      uint64_t{closed} << 32U | abstraction.parameters.size() << 1U | (valued ? 1U : 0U);
  const auto [entry, is_new] = constants_.try_emplace(key);
  if (is_new) {
    const std::string fresh = calculus_.fresh_name(name + std::to_string(constants_.size()));
    entry->second =
        calculus_.constant(calculus_.signature().add(fresh, {calculus_.type_of(closed), 0}));
    const TermId stands_for = meaning(closed);
    meanings_[entry->second] = stands_for;
    if (valued) valued_.insert(entry->second);
  }
  return {entry->second, is_new};
}

// The abstraction's constant at its arguments. A new one gets an equation as its definition.
TermId Lifting::named(const Abstraction& abstraction, const char* name, bool valued) {
  const auto [constant, is_new] = constant_for(abstraction, name, valued);
  if (is_new) {
    std::vector<TermId> variables = abstraction.parameters;
    TermId body = abstraction.body;
    if (calculus_.kind_of(body) == TermKind::lambda) {
      body = calculus_.apply(
          body, variables.emplace_back(calculus_.fresh_variable(calculus_[body].detail)));
    }
    const TermId equation = calculus_.equality(calculus_.apply(constant, variables), body);
    formulas_.push_back({calculus_.abstract(TermKind::forall, variables, equation)});
  }
  return calculus_.apply(constant, abstraction.arguments);
}

}  // namespace hammer::translate
