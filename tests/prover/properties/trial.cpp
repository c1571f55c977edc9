#include "tests/prover/properties/trial.hpp"

#include <iterator>
#include <sstream>

namespace hammer::properties {
namespace {

cnf::ClauseSet make_signature() {
  cnf::ClauseSet set;
  set.sorts = {"$i"};
  const auto add = [&](cnf::ClauseSymbolKind kind, size_t arity) {
    cnf::ClauseSymbol& symbol = set.symbols.emplace_back();
    symbol.kind = kind;
    symbol.argument_sorts.resize(arity);
  };
  add(cnf::ClauseSymbolKind::equality, 2);
  for (const size_t arity : {1, 2, 1, 0}) add(cnf::ClauseSymbolKind::predicate, arity);
  for (const size_t arity : {1, 2, 1, 3}) add(cnf::ClauseSymbolKind::function, arity);
  while (set.symbols.size() < Trial::kWide) add(cnf::ClauseSymbolKind::function, 0);
  add(cnf::ClauseSymbolKind::function, 5);
  return set;
}

template <class Value>
std::vector<Value> words(const char* list) {
  std::istringstream stream(list);
  return {std::istream_iterator<Value>(stream), {}};
}

}  // namespace

Trial::Trial(uint32_t seed)
    : chance_(seed),
      signature(make_signature()),
      space(signature, draw_options()),
      store(space.bank, space.arena, space.work) {
  // A term's mask of variables is exact only below 31.
  first_variable = one_of({0, 0, 30});
  space.bank.variable(first_variable + kVariables);
}

Options Trial::draw_options() {
  Options options;
#define DRAW_FLAG(name, ...) options.name = percent(50);
#define DRAW_NUMBER(type, name, initial, least, greatest, samples, help) \
  options.name = words<type>(samples)[below(words<type>(samples).size())];
#define DRAW_CHOICE(Enum, name, initial, help, ...) \
  options.name = static_cast<Enum>(below(words<std::string>(#__VA_ARGS__).size()));
  HAMMER_OPTIONS(DRAW_FLAG, DRAW_NUMBER, DRAW_CHOICE)
  return options;
}

Term* Trial::applied(int32_t head, int depth) {
  std::vector<Term*> arguments(signature.symbols[head].arity());
  for (Term*& argument : arguments) argument = term(depth);
  return space.bank.make(head, arguments);
}

Term* Trial::term(int depth) {
  if (depth > 0 && percent(nesting)) {
    return applied(kFirstFunction + one_of({0, 0, 0, 1, 1, 2, 3}), depth - 1);
  }
  if (percent(variables)) return space.bank.variable(first_variable + below(kVariables));
  return applied(kFirstConstant + static_cast<int32_t>(below(constants)), 0);
}

Term* Trial::application() {
  return applied(kFirstFunction + static_cast<int32_t>(below(kFunctions + 1)), 2);
}

Literal Trial::literal() {
  const int32_t head = percent(equality) ? kEquality : 1 + static_cast<int32_t>(below(kPredicates));
  Term* atom = space.bank.canonical(applied(head, 2));
  return {atom, percent(55)};
}

Clause* Trial::clause(uint32_t size) {
  ClauseBuilder builder;
  while (builder.literals.size() < size) {
    builder.literals.push_back(literal());
    if (!remove_trivial_literals(builder.literals)) builder.literals.clear();
  }
  return store.store(builder);
}

}  // namespace hammer::properties
