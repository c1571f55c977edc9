#include "prover/elaborate/transcript.hpp"

namespace hammer::elaborate {

int32_t Transcript::term(const Term* term, uint32_t sort) {
  if (const auto known = rows_.find({term, sort}); known != rows_.end()) return known->second;
  if (!term->is_variable() && space_.input.term_names.has_symbol(term->head)) {
    const auto filled = [&](const auto& self, Term* part) -> Term* {
      if (part->is_variable()) return term->argument(part->variable());
      return space_.bank.map(part, [&](Term* argument) { return self(self, argument); });
    };
    return this->term(filled(filled, meaning(term->head)), sort);
  }
  space_.work.spend(300);
  std::vector<int32_t> arguments(term->arity);
  for (uint32_t index = 0; index < term->arity; ++index) {
    arguments[index] =
        this->term(term->argument(index), space_.input.symbols[term->head].argument_sorts[index]);
  }
  // Uncurrying may have added the equality of a sort.
  if (space_.numbers.is_added(term->head) || (term->is_equation && moves_arguments())) {
    derivation_.added_symbols.try_emplace(term->head, space_.input.symbols[term->head]);
  }
  const auto row = static_cast<int32_t>(derivation_.terms.size());
  derivation_.terms.emplace_back(sort, term->head, std::move(arguments));
  rows_.emplace(std::pair(term, sort), row);
  return row;
}

bool Transcript::moves_arguments() const {
  const cnf::TermNames names = space_.input.term_names;
  const auto symbols = std::span(space_.input.symbols).subspan(names.first_symbol, names.count);
  return std::ranges::any_of(symbols, [](const auto& symbol) { return symbol.arity() > 0; });
}

void Transcript::add_written_path(const Term* term, std::span<const uint32_t> path,
                                  Derivation::Path& written) {
  for (const uint32_t index : path) {
    if (space_.input.term_names.has_symbol(term->head)) {
      const Term* whole = meaning(term->head);
      const bool inner = index < whole->argument(0)->arity;
      add_written_path(whole, inner ? Derivation::Path{0, index} : Derivation::Path{1}, written);
    } else {
      written.push_back(index);
    }
    term = term->argument(index);
  }
}

Term* Transcript::meaning(int32_t name) {
  const cnf::TermNames names = space_.input.term_names;
  const auto& clause = space_.input.clauses[name - names.first_symbol + names.first_clause];
  Term* atom = input_term(clause.literals[0].atom);
  return atom->is_equation ? atom->argument(0) : atom;
}

Derivation::Substitution Transcript::substitution(std::span<const Literal> literals,
                                                  const Image& image) {
  Derivation::Substitution substitution;
  for (const Literal literal : literals) add_variables(literal.atom(), image, substitution);
  return substitution;
}

void Transcript::add_variables(const Term* term, const Image& image,
                               Derivation::Substitution& substitution) {
  if (term->is_ground()) return;
  space_.work.spend(30);
  for (uint32_t index = 0; index < term->arity; ++index) {
    Term* argument = term->argument(index);
    if (!argument->is_variable()) {
      add_variables(argument, image, substitution);
    } else if (!substitution.contains(argument->variable())) {
      const uint32_t sort = space_.input.symbols[term->head].argument_sorts[index];
      substitution[argument->variable()] = this->term(image(argument), sort);
    }
  }
}

std::pair<bool, int32_t> Transcript::proposition(int32_t signed_proposition) {
  const int32_t number = std::abs(signed_proposition);
  const auto [component, is_new] = derivation_.components.try_emplace(number);
  if (is_new) add_literals(splitter_.meaning(number), component->second);
  return {signed_proposition > 0, ~number};
}

void Transcript::add_literals(std::span<const Literal> literals, Derivation::Literals& rows) {
  for (const Literal literal : literals) {
    rows.emplace_back(literal.positive(), term(literal.atom(), 0));
  }
}

Written Transcript::write(Derivation::Row row, std::span<const Literal> literals,
                          std::span<const int32_t> assertions) {
  add_literals(literals, row.literals);
  for (const int32_t assertion : assertions) row.literals.push_back(proposition(-assertion));
  derivation_.steps.push_back(std::move(row));
  return {static_cast<uint32_t>(derivation_.steps.size() - 1),
          {literals.begin(), literals.end()},
          {assertions.begin(), assertions.end()}};
}

Written Transcript::write_input(int32_t index) {
  std::vector<Literal> literals;
  for (const cnf::InputLiteral literal : space_.input.clauses[index].literals) {
    literals.emplace_back(input_term(literal.atom), literal.positive);
  }
  // With the term in the place of its name, the clause that introduced the name says t = t.
  const bool names = space_.input.term_names.has_clause(index);
  return write({.rule = names ? "identity" : "input", .source = index}, literals, {});
}

Term* Transcript::input_term(uint32_t node) {
  const int32_t head = space_.input.nodes[node].head;
  if (head < 0) return space_.bank.variable(~static_cast<uint32_t>(head));
  if (const auto known = input_terms_.find(node); known != input_terms_.end()) return known->second;
  std::vector<Term*> arguments;
  for (const uint32_t argument : space_.input.arguments_of(node)) {
    arguments.push_back(input_term(argument));
  }
  return input_terms_[node] = space_.bank.make(head, arguments);
}

}  // namespace hammer::elaborate
