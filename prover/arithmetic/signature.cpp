#include "prover/arithmetic/signature.hpp"

#include <algorithm>
#include <charconv>

#include "prover/base/hash.hpp"

namespace hammer::arithmetic {
namespace {

constexpr int32_t kSpareNumerals = 1024;  // For each sort.

#define HAMMER_OPERATION_ROW(name, arity) {#name, arity},
constexpr std::pair<std::string_view, uint32_t> kOperations[] = {
    HAMMER_OPERATIONS(HAMMER_OPERATION_ROW){"=", 2}};

bool is_number_sort(std::string_view name) {
  return name == "$int" || name == "$rat" || name == "$real";
}

int64_t integer_of(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) throw TooLarge();
  return Rational(value).numerator();
}

Rational value_of(std::string_view numeral) {
  if (const size_t slash = numeral.find('/'); slash != std::string_view::npos) {
    return {integer_of(numeral.substr(0, slash)), integer_of(numeral.substr(slash + 1))};
  }
  const size_t mark = numeral.find_first_of("eE");
  int64_t exponent = mark == std::string_view::npos ? 0 : integer_of(numeral.substr(mark + 1));
  std::string digits(numeral.substr(0, mark));
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    exponent -= static_cast<int64_t>(digits.erase(point, 1).size() - point);
  }
  Rational value = integer_of(digits);
  for (int64_t step = 0; step < std::abs(exponent) && value != 0; ++step) {
    value = exponent > 0 ? value * 10 : value / 10;
  }
  return value;
}

}  // namespace

Operation operation_named(std::string_view name) {
  for (size_t row = 0; row < std::size(kOperations); ++row) {
    if (kOperations[row].first == name) return static_cast<Operation>(row);
  }
  return Operation::none;
}

uint32_t arity_of(Operation operation) {
  return kOperations[static_cast<size_t>(operation)].second;
}

Signature::Signature(const cnf::ClauseSet& input, bool wanted) : input_(input) {
  if (!wanted || input.clauses.empty() || std::ranges::none_of(input.sorts, is_number_sort)) return;
  extended_ = input;
  meanings_.resize(input.symbols.size());
  for (const std::string& name : input.sorts) {
    auto& sort = sorts_.emplace_back();
    if (is_number_sort(name)) sort.emplace(NumberSort{}).operations.fill(-1);
  }
  for (int32_t symbol = 0; !is_added(symbol); ++symbol) interpret(symbol);
  for (uint32_t sort = 0; sort < sorts_.size(); ++sort) {
    if (is_number(sort)) add_symbols(sort);
  }
}

// An interpreted symbol is named by its spelling, a blank and the sort of its operands.
void Signature::interpret(int32_t symbol) {
  const cnf::ClauseSymbol& known = input_.symbols[symbol];
  const uint32_t sort = known.arity() == 0 ? known.sort : known.argument_sorts[0];
  const bool proposition = known.arity() == 0 && known.kind != cnf::ClauseSymbolKind::function;
  if (proposition || !is_number(sort)) return;
  NumberSort& numbers = sorts_[sort].value();
  std::string_view word = known.name;
  Operation operation = Operation::equal;
  if (known.kind != cnf::ClauseSymbolKind::equality) {
    if (!word.ends_with(" " + input_.sorts[sort])) return;
    word = word.substr(0, word.rfind(' '));
    operation = word.starts_with('$') ? operation_named(word.substr(1)) : Operation::numeral;
  }
  if (operation == Operation::numeral) {
    try {
      const Rational value = value_of(word);
      meanings_[symbol] = {operation, value};
      numbers.numerals.try_emplace({value.numerator(), value.denominator()}, symbol);
    } catch (const TooLarge&) {
      meanings_[symbol] = {};
    }
  } else if (operation != Operation::none && arity_of(operation) == known.arity()) {
    meanings_[symbol].operation = operation;
    numbers.operations[static_cast<size_t>(operation)] = symbol;
  }
}

void Signature::add_symbols(uint32_t sort) {
  using Kind = cnf::ClauseSymbolKind;
  std::vector<cnf::ClauseSymbol>& symbols = extended_.value().symbols;
  NumberSort& numbers = sorts_[sort].value();
  const auto add = [&](std::string name, Kind kind, uint32_t arity, Operation operation) {
    symbols.push_back({std::move(name), kind, cnf::SymbolOrigin::input, sort,
                       std::vector<uint32_t>(arity, sort),
                       hash_combine(sort, static_cast<uint64_t>(operation))});
    meanings_.push_back({operation});
    return static_cast<int32_t>(symbols.size() - 1);
  };
  for (size_t row = 0; row < numbers.operations.size(); ++row) {
    const auto operation = static_cast<Operation>(row);
    const auto [word, arity] = kOperations[row];
    const bool changes_sort = (operation >= Operation::to_int && operation <= Operation::to_real) ||
                              (operation == Operation::quotient && is_integer(sort));
    int32_t& symbol = numbers.operations[row];
    if (symbol >= 0 || changes_sort) continue;
    symbol =
        operation == Operation::equal
            ? add("=", Kind::equality, arity, operation)
            : add("$" + std::string(word) + " " + input_.sorts[sort],
                  operation < Operation::less ? Kind::function : Kind::predicate, arity, operation);
  }
  numbers.next_spare = static_cast<int32_t>(symbols.size());
  numbers.end_of_spares = numbers.next_spare + kSpareNumerals;
  for (int32_t count = 0; count < kSpareNumerals; ++count) {
    add("", Kind::function, 0, Operation::numeral);
  }
  // Axioms need these two, whatever else the search has computed.
  numeral(0, sort);
  numeral(1, sort);
}

int32_t Signature::numeral(Rational value, uint32_t sort) {
  NumberSort& numbers = sorts_[sort].value();
  const std::pair key(value.numerator(), value.denominator());
  if (const auto known = numbers.numerals.find(key); known != numbers.numerals.end()) {
    return known->second;
  }
  if (numbers.next_spare == numbers.end_of_spares) throw TooLarge();
  const int32_t symbol = numbers.numerals[key] = numbers.next_spare++;
  meanings_[symbol].value = value;
  const std::string below = value.is_whole() ? "" : "/" + std::to_string(key.second);
  cnf::ClauseSymbol& spare = extended_.value().symbols[symbol];
  spare.name = std::to_string(key.first) + below + " " + input_.sorts[sort];
  spare.key = hash_combine(hash_combine(spare.key, key.first), key.second);
  return symbol;
}

ordering::SymbolOrder Signature::extend(ordering::SymbolOrder order) const {
  const auto count = static_cast<uint32_t>(meanings_.size());
  for (uint32_t symbol = 0; symbol < count; ++symbol) {
    if (symbol == order.ranks.size()) {
      order.ranks.push_back(symbol);
      order.weights.push_back(1);
    }
    const Operation operation = meanings_[symbol].operation;
    if (operation != Operation::none) order.weights[symbol] = 1;
    if (operation != Operation::numeral) order.ranks[symbol] += count;
    if (operation == Operation::none) order.ranks[symbol] += count;
  }
  return order;
}

}  // namespace hammer::arithmetic
