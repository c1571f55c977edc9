#include "prover/elaborate/replay.hpp"

#include <stdexcept>

namespace hammer::elaborate {
namespace {

using Path = Derivation::Path;

constexpr rules::Subsumption::Terms kAnyMatch = {.merging = true, .steps = INT64_MAX};

void require(bool condition) {
  if (!condition) throw std::logic_error("an inference of the proof cannot be replayed");
}

Term* unchanged(Term* variable) { return variable; }

std::string_view name_of(Rule rule) {
  switch (rule) {
    case Rule::resolution:
      return "resolution";
    case Rule::factoring:
      return "factoring";
    case Rule::superposition:
      return "superposition";
    case Rule::equality_resolution:
      return "equality_resolution";
    default:
      return "equality_factoring";
  }
}

// The paths to the outermost occurrences of `part`, from left to right, up to `most` of them.
void find_paths(Bank& bank, const Term* term, const Term* part, size_t most, Path& path,
                std::vector<Path>& found) {
  if (term == part) found.push_back(path);
  if (term == part || !bank.contains(term, part)) return;
  for (uint32_t index = 0; index < term->arity && found.size() < most; ++index) {
    path.push_back(index);
    find_paths(bank, term->argument(index), part, most, path, found);
    path.pop_back();
  }
}

std::vector<Path> paths_to(Bank& bank, const Term* term, const Term* part, size_t most) {
  std::vector<Path> found;
  Path path;
  find_paths(bank, term, part, most, path, found);
  return found;
}

Term* replace_at(Bank& bank, const Term* term, std::span<const uint32_t> path, Term* by) {
  if (path.empty()) return by;
  std::vector<Term*> arguments(term->arguments().begin(), term->arguments().end());
  arguments[path[0]] = replace_at(bank, arguments[path[0]], path.subspan(1), by);
  return bank.make(term->head, arguments);
}

}  // namespace

void Replay::write(const Clause& clause) {
  if (clause.rule == Rule::input) {
    written_[&clause] = transcript_.write_input(clause.input_index());
    return;
  }
  if (clause.rule == Rule::component) {
    written_[&clause] = transcript_.write({.rule = "component", .source = clause.proposition()},
                                          clause.literals(), clause.assertions());
    return;
  }
  infer(Inference::of(clause));
  for (std::span<const Step> steps = clause.steps(); !steps.empty();) {
    size_t done = 1;
    if (steps[0].kind == Step::Kind::focus) {
      done = rewrite(steps);
    } else if (steps[0].kind == Step::Kind::cut) {
      cut(steps[0]);
    } else {
      instantiate(steps[0]);
    }
    steps = steps.subspan(done);
  }
  // A clause that was set uncounted as it was inferred may repeat a literal.
  if (literals_.size() != clause.size) continue_chain();
  literals_.assign(clause.literals().begin(), clause.literals().end());
  end_chain();
  written_[&clause] = last_;
}

void Replay::infer(const Inference& how) {
  const Clause& first = *how.parents[0];
  assertions_.clear();
  if (how.rule == Rule::simplification || how.rule == Rule::unit_resulting_resolution) {
    last_ = written(&first);
    assertions_ = last_.assertions;
    literals_.assign(first.literals().begin(), first.literals().end());
    tidy_literals();
    return;
  }
  require(calculus_.unify(how) && calculus_.conclude(how, literals_));
  const uint32_t main = how.rule == Rule::superposition ? 1 : 0;
  start_chain(name_of(how.rule), written(how.parents[main]), unified(main));
  if (how.rule == Rule::resolution) {
    const Written& partner = written(how.parents[1]);
    cite(Link::Kind::resolve, partner, unified(1)).pivot = place_in(partner, how.literal(1, 1));
  }
  if (how.rule == Rule::equality_resolution) chain_->links.emplace_back();
  if (how.rule == Rule::superposition) superpose(how);
  if (how.rule == Rule::equality_factoring) factor_equations(how);
  tidy_literals();
}

void Replay::superpose(const Inference& how) {
  Unifier& unifier = calculus_.unifier();
  const Written& from = written(how.parents[0]);
  const Written& into = written(how.parents[1]);
  const Literal equation = how.literal(0, 0);
  const size_t pivot = place_in(from, equation);
  const Term* replaced = unifier.instance(how.target, 1);
  for (size_t index = 0; index < into.literals.size(); ++index) {
    const Term* atom = unifier.instance(into.literals[index].atom(), 1);
    for (Path& path : paths_to(space_.bank, atom, replaced, SIZE_MAX)) {
      Link& link = cite(Link::Kind::rewrite, from, unified(0));
      link.pivot = pivot;
      link.right_to_left = (from.literals[pivot] == equation) == (how.side(0) == 1);
      link.literal = index;
      link.path = std::move(path);
    }
  }
}

void Replay::factor_equations(const Inference& how) {
  const Written& parent = written(how.parents[0]);
  const Literal first = how.literal(0, 0);
  const size_t place = place_in(parent, first);
  const uint32_t side = parent.literals[place] == first ? 1 - how.side(0) : how.side(0);
  Term* other = how.literal(0, 1).atom()->argument(1 - how.side(1));
  const uint32_t sort = space_.input.symbols[first.atom()->head].argument_sorts[0];
  chain_->links.push_back({.kind = Link::Kind::rewrite_assuming,
                           .literal = place,
                           .path = {side},
                           .term = transcript_.term(calculus_.unifier().instance(other, 0), sort)});
}

// Takes the whole run of rewriting steps at the front, and returns its length.
size_t Replay::rewrite(std::span<const Step> steps) {
  Bank& bank = space_.bank;
  Matcher& matcher = subsumption_.matcher();
  // Rewriting goes by position, so the chain must start from exactly these literals.
  end_chain();
  start_chain("rewriting", last_, unchanged);
  size_t index = 0;
  size_t place = 0;
  bool mirrored = false;
  size_t done = 0;
  for (; done < steps.size() && steps[done].kind <= Step::Kind::rewrite_reversed; ++done) {
    const Step& step = steps[done];
    if (step.kind == Step::Kind::focus) {
      index = index_of(step.term);
      place = place_in(last_, literals_[index]);
      mirrored = last_.literals[place] != literals_[index];
      continue;
    }
    const Literal equation = step.by->literals()[0];
    const uint32_t side = step.kind == Step::Kind::rewrite ? 0 : 1;
    const Term* atom = literals_[index].atom();
    const std::vector<Path> paths = paths_to(bank, atom, step.term, 1);
    require(!paths.empty() && matcher.match(equation.atom()->argument(side), step.term));
    Term* result = matcher.instance(equation.atom()->argument(1 - side));
    literals_[index] = {replace_at(bank, atom, paths[0], result), literals_[index].positive()};
    Link& link = cite(Link::Kind::rewrite, written(step.by), matched());
    link.right_to_left = (written(step.by).literals[0] == equation) == (side == 1);
    link.literal = place;
    link.path = paths[0];
    if (mirrored) link.path[0] = 1 - link.path[0];
  }
  for (Literal& literal : literals_) literal = {bank.canonical(literal.atom()), literal.positive()};
  tidy_literals();
  return done;
}

void Replay::cut(const Step& step) {
  if (chain_ && chain_->rule != "subsumption_resolution") end_chain();
  if (!chain_) start_chain("subsumption_resolution", last_, unchanged);
  const Written& cutter = written(step.by);
  const size_t index = index_of(step.term);
  const Literal opposite = literals_[index] = literals_[index].negated();
  subsumption_.set_pattern(step.by->literals());
  require(subsumption_.matches(literals_, kAnyMatch));
  const std::span<const Literal> own = std::as_const(*step.by).literals();
  const auto pivot = std::ranges::find_if(
      own, [&](Literal literal) { return subsumption_.matcher().instance(literal) == opposite; });
  if (pivot == own.end()) {
    start_chain("instantiation", cutter, matched());  // It subsumes what is left.
  } else {
    cite(Link::Kind::resolve, cutter, matched()).pivot = place_in(cutter, *pivot);
  }
  literals_.erase(literals_.begin() + static_cast<ptrdiff_t>(index));
}

// The steps that drop a literal by instantiating the whole clause.
void Replay::instantiate(const Step& step) {
  end_chain();
  const size_t index = index_of(step.term);
  if (step.kind == Step::Kind::eliminate) {
    require(calculus_.eliminate(literals_, index));
    start_chain("equality_resolution", last_, unified(0));
    chain_->links.emplace_back();
  } else if (step.kind == Step::Kind::resolve) {
    require(calculus_.resolve_with_unit(literals_, index, *step.by));
    start_chain("resolution", last_, unified(0));
    cite(Link::Kind::resolve, written(step.by), unified(1));
  } else {
    subsumption_.set_pattern(literals_);
    literals_.erase(literals_.begin() + static_cast<ptrdiff_t>(index));
    require(subsumption_.matches(literals_, kAnyMatch));
    start_chain("condensation", last_, matched());
  }
  tidy_literals();
}

void Replay::start_chain(std::string_view rule, const Written& parent,
                         const Transcript::Image& image) {
  chain_ = {.rule = rule};
  cite(Link::Kind::instantiate, parent, image);
}

void Replay::continue_chain() {
  if (!chain_) start_chain("simplification", last_, unchanged);
}

void Replay::end_chain() {
  if (!chain_) return;
  last_ = transcript_.write(std::move(*chain_), literals_, assertions_);
  chain_.reset();
}

Replay::Link& Replay::cite(Link::Kind kind, const Written& parent, const Transcript::Image& image) {
  for (const int32_t assertion : parent.assertions) {
    if (std::ranges::count(assertions_, assertion) == 0) assertions_.push_back(assertion);
  }
  return chain_->links.emplace_back(
      Link{kind, parent.row, transcript_.substitution(parent.literals, image)});
}

void Replay::tidy_literals() {
  const size_t before = literals_.size();
  const bool reflexive = std::ranges::any_of(literals_, is_reflexive, &Literal::atom);
  require(tidy(literals_));
  if (literals_.size() != before) continue_chain();
  if (reflexive) chain_->links.emplace_back();
}

Transcript::Image Replay::unified(uint32_t side) {
  return [this, side](Term* variable) { return calculus_.unifier().instance(variable, side); };
}

Transcript::Image Replay::matched() {
  return [this](Term* variable) { return subsumption_.matcher().instance(variable); };
}

// The last, since rewriting may have made an earlier literal the same.
size_t Replay::index_of(const Term* atom) const {
  size_t end = literals_.size();
  while (end > 0 && literals_[end - 1].atom() != atom) --end;
  require(end > 0);
  return end - 1;
}

size_t Replay::place_in(const Written& step, Literal literal) {
  const auto found = std::ranges::find_if(step.literals, [&](Literal stated) {
    return Literal(space_.bank.canonical(stated.atom()), stated.positive()) == literal;
  });
  require(found != step.literals.end());
  return found - step.literals.begin();
}

}  // namespace hammer::elaborate
