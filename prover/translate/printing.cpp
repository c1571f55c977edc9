#include "prover/translate/printing.hpp"

#include <utility>

#include "prover/typed/numbers.hpp"

namespace hammer::translate {
namespace {

constexpr size_t kMostBytes = size_t{32} << 20U;
constexpr uint32_t kLargestPrintedType = 100'000;

}  // namespace

std::string Printer::text(TermId term) {
  name_count_ = 0;
  scope(term, 0, shared_subterms(calculus_, term, SharingScope::closed_terms));
  return std::exchange(text_, {});
}

std::string Printer::text(TypeId type) {
  if (types_[type].size > kLargestPrintedType) throw TextTooLarge();
  note(type);
  return types_.operand_text(type);
}

void Printer::declare_constants(TermId term) {
  calculus_.walk(term, [&](TermId id) {
    const Term part = calculus_[id];
    if (part.kind == TermKind::constant && part.head > typed::kDescription)
      constants_.insert(part.head);
    note(part.detail);
    return true;
  });
}

void Printer::note(TypeId id) {
  if (!noted_.insert(id).second) return;
  const typed::Type type = types_[id];
  if (type.kind == typed::TypeKind::constructor && types_.constructor_names[type.head][0] != '$')
    constructors_.insert(type.head);
  for (const TypeId part : types_.children(id)) note(part);
}

std::vector<std::string> Printer::declarations() {
  const typed::Signature& signature = calculus_.signature();
  std::vector<std::string> of_constants;
  for (const uint32_t number : constants_) {
    const auto [type, type_arity] = signature.constants[number];
    if (typed::is_interpreted(signature.constant_names[number])) continue;
    if (signature.is_distinct_object(number) && type == typed::kIndividualType) continue;
    std::string line = std::string(signature.constant_names[number]) + ": ";
    for (uint32_t position = 0; position < type_arity; ++position) {
      line += (position == 0 ? "!> [A" : ",A") + std::to_string(position) + ": $tType";
    }
    note(type);
    of_constants.push_back(line + (type_arity > 0 ? "] : " + text(type) : types_.text(type)));
  }
  std::vector<std::string> lines;
  for (const uint32_t number : constructors_) {
    lines.push_back(std::string(types_.constructor_names[number]) + ": $tType");
    for (uint32_t count = types_.constructor_arities[number]; count > 0; --count) {
      lines.back() += " > $tType";
    }
  }
  lines.insert(lines.end(), of_constants.begin(), of_constants.end());
  return lines;
}

void Printer::append(std::string_view piece) {
  written_ += piece.size();
  if (written_ > kMostBytes) throw TextTooLarge();
  text_ += piece;
}

uint64_t Printer::key(TermId id, uint32_t depth) const {
  return uint64_t{id} << 32U | (calculus_[id].loose > 0 ? depth : 0);
}

// Writes a whole term or a binder's body.
void Printer::scope(TermId id, uint32_t depth, std::vector<TermId> shared) {
  if (depth > 0) shared = shared_subterms(calculus_, id, SharingScope::outside_binders);
  std::erase_if(shared, [&](TermId each) { return names_.contains(key(each, depth)); });
  for (const TermId each : shared) {
    const std::string name = calculus_.fresh_name("local" + std::to_string(++name_count_));
    append("$let(" + name + ": ");
    append(text(calculus_.type_of(each)));
    append("," + name + " := ");
    write(each, depth);
    append(",");
    names_[key(each, depth)] = name;
  }
  write(id, depth);
  append(std::string(shared.size(), ')'));
  for (const TermId each : shared) names_.erase(key(each, depth));
}

void Printer::write(TermId id, uint32_t depth) {
  calculus_.step();
  if (const auto name = names_.find(key(id, depth)); name != names_.end())
    return append(name->second);
  const Term term = calculus_[id];
  switch (term.kind) {
    case TermKind::bound:
      return append("X" + std::to_string(depth - 1 - term.head));
    case TermKind::free:
      throw std::logic_error("a printed term has a free variable");
    case TermKind::constant:
      return write_constant(id);
    case TermKind::application:
      return write_parts(id, depth, "(", " @ ", ")");
    case TermKind::lambda:
    case TermKind::forall:
    case TermKind::exists:
      return write_binder(id, depth);
    case TermKind::truth:
      return append("$true");
    case TermKind::falsity:
      return append("$false");
    case TermKind::negation:
      return write_parts(id, depth, "(~ ", "", ")");
    case TermKind::conjunction:
      return write_parts(id, depth, "(", " & ", ")");
    case TermKind::disjunction:
      return write_parts(id, depth, "(", " | ", ")");
    case TermKind::implication:
      return write_parts(id, depth, "(", " => ", ")");
    case TermKind::equality: {
      const bool between_formulas = calculus_.type_of(calculus_.child(id)) == kBooleanType;
      return write_parts(id, depth, "(", between_formulas ? " <=> " : " = ", ")");
    }
    case TermKind::conditional:
      return write_parts(id, depth, "$ite(", ",", ")");
    case TermKind::distinct:
      return write_parts(id, depth, "$distinct(", ",", ")");
    case TermKind::tuple:
      return write_parts(id, depth, "[", ",", "]");
    case TermKind::projection:
      return write_projection(id, depth);
  }
}

void Printer::write_parts(TermId id, uint32_t depth, const char* open, const char* between,
                          const char* close) {
  for (uint32_t position = 0; position < calculus_[id].arity; ++position) {
    append(position == 0 ? open : between);
    const TermId part = calculus_.child(id, position);
    const bool is_head = position == 0 && calculus_.kind_of(id) == TermKind::application;
    if (is_head && calculus_.kind_of(part) == TermKind::constant) {
      write_constant(part, false);
    } else {
      write(part, depth);
    }
  }
  append(close);
}

void Printer::write_binder(TermId id, uint32_t depth) {
  const TermKind kind = calculus_.kind_of(id);
  const char* opening = kind == TermKind::lambda   ? "(^ ["
                        : kind == TermKind::forall ? "(! ["
                                                   : "(? [";
  for (; calculus_.kind_of(id) == kind; id = calculus_.child(id), opening = ",") {
    append(opening + ("X" + std::to_string(depth++) + ": " + text(calculus_[id].detail)));
  }
  append("] : ");
  scope(id, depth);
  append(")");
}

void Printer::write_constant(TermId id, bool bracketed) {
  const Term term = calculus_[id];
  if (term.head > typed::kDescription) constants_.insert(term.head);
  const std::string_view name = calculus_.signature().constant_names[term.head];
  if (bracketed && typed::is_interpreted(name) && types_.is_function(term.type)) {
    // An operation is overloaded, so only an argument tells its type.
    append("(^ [N: " + text(types_.domain(term.type)) + "] : (");
    append(typed::written_name(name));
    return append(" @ N))");
  }
  bracketed = bracketed && term.detail != typed::kEmptyList;
  if (bracketed) append("(");
  append(typed::written_name(name));
  for (const TypeId argument : types_.children(term.detail)) append(" @ " + text(argument));
  if (bracketed) append(")");
}

// TPTP takes a tuple apart only with `$let`.
void Printer::write_projection(TermId id, uint32_t depth) {
  const TermId tuple = calculus_.child(id);
  std::string declared, assigned;
  std::vector<std::string> names;
  for (const TypeId part : types_.children(calculus_.type_of(tuple))) {
    names.push_back(calculus_.fresh_name("part" + std::to_string(names.size() + 1)));
    declared += (declared.empty() ? "" : ",") + names.back() + ": " + text(part);
    assigned += (assigned.empty() ? "" : ",") + names.back();
  }
  append("$let([" + declared + "],[" + assigned + "] := ");
  write(tuple, depth);
  append("," + names[calculus_[id].head] + ")");
}

}  // namespace hammer::translate
