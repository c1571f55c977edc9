// Writes and reads the bytes of hints. Numbers are LEB128: seven bits a byte, lowest first.
#include "prover/watchlists/hint_file.hpp"

#include <stdexcept>

namespace hammer::watchlists {
namespace {

constexpr std::string_view kSignature = "hammer hints\n";
constexpr uint64_t kFormat = 1;

void put(std::string& bytes, uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<char>(number | 0x80));
  bytes.push_back(static_cast<char>(number));
}

void require(bool condition, const char* cause) {
  if (!condition) throw std::invalid_argument(std::string("the hints ") + cause);
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  Hints read() {
    require(take(kSignature.size()) == kSignature, "do not start as a file of hints does");
    require(number() == kFormat, "have a format that this hammer does not read");
    for (uint32_t left = count(); left > 0; --left) read_symbol();
    for (uint32_t left = count(); left > 0; --left) read_term();
    for (uint32_t left = count(); left > 0; --left) read_clause();
    for (uint32_t left = count(); left > 0; --left) read_list();
    require(rest_.empty(), "go on after their end");
    return std::move(hints_);
  }

 private:
  std::string_view take(size_t size) {
    require(size <= rest_.size(), "end too soon");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  uint64_t number() {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 64, "hold a number that is too long");
      const auto byte = static_cast<unsigned char>(take(1)[0]);
      value |= static_cast<uint64_t>(byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
  }

  uint32_t below(uint64_t bound) {
    const uint64_t value = number();
    require(value < bound, "hold a number that is out of range");
    return static_cast<uint32_t>(value);
  }

  // Of things still to be read, each of which takes a byte at least.
  uint32_t count() { return below(rest_.size()); }

  void read_symbol() {
    const HintSymbol symbol{.key = number(), .arity = below(INT32_MAX), .fresh = below(2)};
    symbols_.push_back(hints_.add_symbol(symbol));
  }

  void read_term() {
    const bool variable = below(2) == 1;
    const int32_t head =
        variable ? ~static_cast<int32_t>(below(INT32_MAX)) : symbols_[below(symbols_.size())];
    arguments_.clear();
    for (uint32_t left = variable ? 0 : hints_.symbols()[head].arity; left > 0; --left) {
      arguments_.push_back(terms_[below(terms_.size())]);
    }
    terms_.push_back(hints_.add_term(head, arguments_));
  }

  void read_clause() {
    std::vector<HintLiteral> literals(count());
    require(!literals.empty(), "hold an empty clause");
    for (HintLiteral& literal : literals) {
      literal = {.atom = terms_[below(terms_.size())], .positive = below(2)};
      require(hints_.head(literal.atom) >= 0, "hold a variable where an atom belongs");
    }
    clauses_.push_back(hints_.add_clause(literals));
  }

  void read_list() {
    HintList list;
    list.name = take(count());
    list.clauses.resize(count());
    for (auto& [clause, selected] : list.clauses) {
      clause = clauses_[below(clauses_.size())];
      const uint32_t atom = below(terms_.size() + 1);
      selected = atom == 0 ? kNoAtom : terms_[atom - 1];
    }
    list.goal.resize(count());
    for (uint64_t& feature : list.goal) feature = number();
    hints_.add_list(std::move(list));
  }

  std::string_view rest_;
  Hints hints_;
  // By their numbers in the file.
  std::vector<int32_t> symbols_;
  std::vector<uint32_t> terms_;
  std::vector<uint32_t> clauses_;
  std::vector<uint32_t> arguments_;
};

}  // namespace

std::string write_hints(const Hints& hints) {
  std::string bytes(kSignature);
  put(bytes, kFormat);
  put(bytes, hints.symbols().size());
  for (const HintSymbol& symbol : hints.symbols()) {
    put(bytes, symbol.key);
    put(bytes, symbol.arity);
    put(bytes, symbol.fresh);
  }
  put(bytes, hints.term_count());
  for (uint32_t term = 0; term < hints.term_count(); ++term) {
    const int32_t head = hints.head(term);
    put(bytes, head < 0 ? 1 : 0);
    put(bytes, head < 0 ? ~head : head);
    for (const uint32_t argument : hints.arguments(term)) put(bytes, argument);
  }
  put(bytes, hints.clause_count());
  for (uint32_t clause = 0; clause < hints.clause_count(); ++clause) {
    put(bytes, hints.literals(clause).size());
    for (const auto [atom, positive] : hints.literals(clause)) {
      put(bytes, atom);
      put(bytes, positive);
    }
  }
  put(bytes, hints.lists().size());
  for (const HintList& list : hints.lists()) {
    put(bytes, list.name.size());
    bytes += list.name;
    put(bytes, list.clauses.size());
    for (const auto [clause, selected] : list.clauses) {
      put(bytes, clause);
      put(bytes, selected == kNoAtom ? 0 : selected + 1);
    }
    put(bytes, list.goal.size());
    for (const uint64_t feature : list.goal) put(bytes, feature);
  }
  return bytes;
}

Hints read_hints(std::string_view bytes) { return Reader(bytes).read(); }

}  // namespace hammer::watchlists
