#include "prover/rules/generator.hpp"

namespace hammer::rules {

// Each once.
const std::vector<Term*>& Generator::targets_of(Literal literal) {
  subterms_.clear();
  Term* atom = literal.atom();
  for (uint32_t index = 0; index < atom->arity; ++index) {
    if (atom->is_equation && !space_.ordering.may_be_greater(atom, index)) continue;
    for_each_application(atom->argument(index), [&](Term* term) {
      if (!term->marked) subterms_.push_back(term);
      term->marked = 1;
    });
  }
  for (Term* term : subterms_) term->marked = 0;
  space_.work.spend(uint64_t{5} * atom->size);
  return subterms_;
}

void Generator::update(bool present, Clause* clause) {
  for (uint32_t index = 0; index < clause->size; ++index) {
    const Literal literal = clause->literals()[index];
    if (!literal.eligible()) continue;
    const indexes::Occurrence occurrence{clause, index, 0, 0};
    for (Term* term : targets_of(literal)) targets_.update(present, term, occurrence);
    if (!literal.is_equation()) {
      atoms_[literal.positive() ? 1 : 0].update(present, literal.atom(), occurrence);
    }
    for (uint32_t side = 0; side < 2; ++side) {
      if (!is_source(literal, side)) continue;
      sources_.update(present, literal.atom()->argument(side), {clause, index, side, 0});
    }
  }
}

void Generator::generate(Clause& given) {
  for (int32_t index = 0; const Literal literal : given.literals()) {
    if (literal.eligible()) {
      if (!literal.is_equation()) {
        resolve(given, index);
      } else if (!literal.positive()) {
        attempt({.rule = Rule::equality_resolution, .parents = {&given}, .detail = {index}});
      }
      for (uint32_t side = 0; side < 2; ++side) {
        if (is_source(literal, side)) superpose_from(given, index, side);
      }
      superpose_into(given, index);
      factor(given, index);
    }
    ++index;
  }
}

void Generator::resolve(Clause& given, int32_t index) {
  const Literal literal = given.literals()[index];
  atoms_[literal.positive() ? 0 : 1].unifiable(literal.atom(), [&](Term* atom,
                                                                   indexes::Occurrences found) {
    if (!calculus_.unifier().unify(literal.atom(), 0, atom, 1)) return true;
    for (const indexes::Occurrence& other : found) {
      emit(
          {Rule::resolution, {&given, other.clause}, {index, static_cast<int32_t>(other.literal)}});
    }
    return true;
  });
}

void Generator::superpose_from(Clause& given, int32_t index, uint32_t side) {
  const Term* equation = given.literals()[index].atom();
  Term* source = equation->argument(side);
  targets_.unifiable(source, [&](Term* target, indexes::Occurrences found) {
    if (source->is_variable() && !same_sort(equation, target)) return true;
    if (!calculus_.unifier().unify(source, 0, target, 1)) return true;
    for (const indexes::Occurrence& into : found) {
      emit({Rule::superposition,
            {&given, into.clause},
            {index, static_cast<int32_t>(into.literal)},
            static_cast<uint8_t>(side),
            target});
    }
    return true;
  });
}

void Generator::superpose_into(Clause& given, int32_t index) {
  for (Term* target : targets_of(given.literals()[index])) {
    sources_.unifiable(target, [&](Term* source, indexes::Occurrences found) {
      if (!calculus_.unifier().unify(source, 0, target, 1)) return true;
      for (const indexes::Occurrence& from : found) {
        if (from.clause == &given) continue;  // Done from the other end.
        if (source->is_variable() &&
            !same_sort(from.clause->literals()[from.literal].atom(), target)) {
          continue;
        }
        emit({Rule::superposition,
              {from.clause, &given},
              {static_cast<int32_t>(from.literal), index},
              static_cast<uint8_t>(from.side),
              target});
      }
      return true;
    });
  }
}

void Generator::factor(Clause& given, int32_t index) {
  const Literal literal = given.literals()[index];
  if (!literal.positive()) return;
  space_.work.spend(uint64_t{3} * given.size);
  for (int32_t second = 0; second < static_cast<int32_t>(given.size); ++second) {
    const Literal other = given.literals()[second];
    if (second == index || !other.positive() || other.atom()->head != literal.atom()->head)
      continue;
    if (!literal.is_equation()) {
      if (!other.eligible() || second < index)
        attempt({Rule::factoring, {&given}, {index, second}});
      continue;
    }
    for (uint8_t sides = 0; sides < 4; ++sides) {
      if (!is_source(literal, sides & 1U)) continue;
      attempt({Rule::equality_factoring, {&given}, {index, second}, sides});
    }
  }
}

void Generator::attempt(const Inference& how) {
  if (calculus_.unify(how)) emit(how);
}

void Generator::emit(const Inference& how) {
  if (!calculus_.conclude(how, builder_.literals)) return;
  builder_.start(how);
  sink_(builder_);
}

size_t Generator::count_partners(Literal literal, size_t limit) {
  size_t count = 0;
  const auto count_in = [&](const indexes::FingerprintIndex& index, Term* query) {
    if (count > limit) return;
    index.unifiable(query, [&](Term* term, indexes::Occurrences found) {
      if (calculus_.unifier().unify(query, 0, term, 1)) count += found.size();
      return count <= limit;
    });
  };
  if (!literal.is_equation()) count_in(atoms_[literal.positive() ? 0 : 1], literal.atom());
  for (uint32_t side = 0; side < 2; ++side) {
    if (is_source(literal, side)) count_in(targets_, literal.atom()->argument(side));
  }
  for (Term* target : targets_of(literal)) count_in(sources_, target);
  return count;
}

}  // namespace hammer::rules
