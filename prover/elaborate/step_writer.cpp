#include "prover/elaborate/step_writer.hpp"

namespace hammer::elaborate {

const Written& StepWriter::written(const Clause* clause) {
  if (clause->is_lemma() && !written_.contains(clause)) {
    written_[clause] = transcript_.write({.rule = "lemma"}, clause->literals(), {});
  }
  return written_.at(clause);
}

void StepWriter::write(const Clause& clause) {
  if (clause.is_lemma()) return;
  if (clause.kind == InferenceKind::input && clause.is_listed_pair()) {
    last_ =
        transcript_.write({.rule = "pair", .source = clause.input_index()}, clause.literals(), {});
  } else if (clause.kind == InferenceKind::input) {
    last_ = transcript_.write_input(clause.input_index());
  } else if (clause.kind == InferenceKind::component) {
    last_ = transcript_.write({.rule = "component", .source = clause.proposition()},
                              clause.literals(), clause.assertions());
  } else {
    replay(clause);
  }
  written_[&clause] = last_;
}

void StepWriter::replay(const Clause& clause) {
  assertions_.clear();
  if (clause.kind == InferenceKind::simplification) {
    start_from(*clause.parents[0]);
  } else {
    calculus_.rule(clause.rule).replay_inference(Inference::of(clause), *this);
  }
  for (std::span<const Step> steps = clause.steps(); !steps.empty();) {
    const RuleId rule = steps.front().rule;
    const auto end =
        std::ranges::find_if(steps, [&](const Step& step) { return step.rule != rule; });
    calculus_.rule(rule).replay_steps({steps.begin(), end}, *this);
    steps = {end, steps.end()};
  }
  // A clause that was locked just as it was inferred may repeat a literal.
  if (literals.size() != clause.size) ensure_open_step();
  literals.assign(clause.literals().begin(), clause.literals().end());
  end_step();
}

void StepWriter::start_from(const Clause& premise) {
  last_ = written(&premise);
  assertions_ = last_.assertions;
  literals.assign(premise.literals().begin(), premise.literals().end());
  remove_trivial_literals();
}

void StepWriter::begin_step(std::string_view name, const Clause& premise,
                            const Substitution& substitution) {
  begin_from(name, written(&premise), substitution);
}

void StepWriter::begin_step(std::string_view name, const Substitution& substitution) {
  begin_from(name, last_, substitution);
}

void StepWriter::begin_from(std::string_view name, const Written& start,
                            const Substitution& substitution) {
  open_step_ = {.rule = name};
  start_ = &start;
  cite(Link::Kind::instantiate, start, substitution);
  if (paths_) paths_->start(start.literals, substitution);
}

void StepWriter::continue_step(std::string_view name) {
  if (open_step_ && open_step_->rule == name) return;
  end_step();
  begin_step(name, rules::identity);
}

void StepWriter::ensure_open_step() {
  if (!open_step_) begin_step("simplification", rules::identity);
}

void StepWriter::end_step() {
  if (!open_step_) return;
  last_ = transcript_.write(std::move(*open_step_), literals, assertions_);
  open_step_.reset();
}

void StepWriter::resolve(const Clause& premise, Literal pivot, const Substitution& substitution) {
  const Written& partner = written(&premise);
  cite(Link::Kind::resolve, partner, substitution).pivot = place_in(partner, pivot);
}

void StepWriter::rewrite(const Clause& premise, Literal equation, uint32_t side,
                         const Substitution& substitution, size_t place, Path path) {
  const Written& from = written(&premise);
  Link& link = cite(Link::Kind::rewrite, from, substitution);
  link.pivot = place_in(from, equation);
  link.right_to_left = (from.literals[link.pivot] == equation) == (side == 1);
  link.literal = place;
  if (paths_) {
    Term* result = paths_->instance(equation.atom()->argument(1 - side), substitution);
    path = paths_->rewrite(place, path, result);
  }
  link.path = std::move(path);
}

void StepWriter::rewrite_next(const Clause& premise, Literal equation, uint32_t side, size_t place,
                              size_t up, Path path) {
  if (paths_) {
    auto [whole, matcher] = paths_->find_next(place, up, path, equation.atom()->argument(side));
    return rewrite(premise, equation, side, rules::substitution_of(matcher), place, whole);
  }
  rewrite(premise, equation, side, rules::identity, place, std::move(path));
  Link& link = open_step_->links.back();
  link.kind = Link::Kind::rewrite_next;
  link.substitution.clear();
  link.up = up;
}

void StepWriter::rewrite_assuming(const Term* term, uint32_t sort, size_t place, Path path) {
  if (paths_) path = paths_->rewrite(place, path, paths_->own(term));
  open_step_->links.push_back({.kind = Link::Kind::rewrite_assuming,
                               .literal = place,
                               .path = std::move(path),
                               .term = transcript_.term(term, sort)});
}

void StepWriter::remove_trivial_literals() {
  const size_t before = literals.size();
  const bool reflexive = std::ranges::any_of(literals, is_reflexive, &Literal::atom);
  rules::require_replayed(terms::remove_trivial_literals(literals));
  if (literals.size() != before) ensure_open_step();
  if (reflexive) drop_reflexive();
}

StepWriter::Link& StepWriter::cite(Link::Kind kind, const Written& premise,
                                   const Substitution& substitution) {
  for (const int32_t assertion : premise.assertions) {
    if (std::ranges::count(assertions_, assertion) == 0) assertions_.push_back(assertion);
  }
  return open_step_->links.emplace_back(
      Link{kind, premise.row, transcript_.substitution(premise.literals, substitution)});
}

size_t StepWriter::place_in(const Written& step, Literal literal) {
  const auto found = std::ranges::find_if(step.literals, [&](Literal stated) {
    return Literal(bank_.canonical(stated.atom()), stated.positive()) == literal;
  });
  rules::require_replayed(found != step.literals.end());
  return found - step.literals.begin();
}

}  // namespace hammer::elaborate
