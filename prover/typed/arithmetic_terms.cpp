// The part of the term reader for numerals and the operations of arithmetic.
#include "prover/typed/numbers.hpp"
#include "prover/typed/term_reader.hpp"

namespace hammer::typed {

using parsers::Label;
using parsers::shown;

namespace {

// Both are limits of the checker too.
constexpr size_t kLongestNumeral = 100'000;
constexpr size_t kExponentDigits = 5;

struct Operation {
  std::string_view word;
  uint32_t arity;
  std::string_view result;  // Empty if it is the type of the arguments.
};

// clang-format off
constexpr Operation kOperations[] = {
  {"$less", 2, "$o"}, {"$lesseq", 2, "$o"}, {"$greater", 2, "$o"}, {"$greatereq", 2, "$o"},
  {"$is_int", 1, "$o"}, {"$is_rat", 1, "$o"},
  {"$uminus", 1, ""}, {"$sum", 2, ""}, {"$difference", 2, ""}, {"$product", 2, ""},
  {"$quotient", 2, ""}, {"$quotient_e", 2, ""}, {"$quotient_t", 2, ""}, {"$quotient_f", 2, ""},
  {"$remainder_e", 2, ""}, {"$remainder_t", 2, ""}, {"$remainder_f", 2, ""},
  {"$floor", 1, ""}, {"$ceiling", 1, ""}, {"$truncate", 1, ""}, {"$round", 1, ""}, {"$abs", 1, ""},
  {"$to_int", 1, "$int"}, {"$to_rat", 1, "$rat"}, {"$to_real", 1, "$real"},
};
// clang-format on

TypeId basic_type(Types& types, std::string_view name) {
  const uint32_t number = types.constructor_names.intern(name);
  types.constructor_arities.resize(types.constructor_names.size());
  return types.make(TypeKind::constructor, number, {});
}

// Empty if it is not a type of numbers.
std::string number_type_name(const Types& types, TypeId type) {
  if (type == kNoType || types[type].kind != TypeKind::constructor) return "";
  const std::string_view name = types.constructor_names[types[type].head];
  return std::string(is_number_type(name) ? name : "");
}

}  // namespace

void refuse_defined_word(const parsers::Item& item, std::string_view word) {
  const bool arithmetic =
      is_number_type(word) || std::ranges::count(kOperations, word, &Operation::word) > 0;
  unsupported(item, arithmetic ? "arithmetic (" + shown(word) + ") outside tff and thf"
                               : "the defined word " + shown(word));
}

TermId TermReader::read_numeral(Node node) {
  std::string_view digits = tree_.name(node);
  if (!tree_.is_typed()) {
    unsupported(*node, "the number " + shown(digits) +
                           " as a plain constant of fof or cnf, in a problem that is not "
                           "first-order or has arithmetic");
  }
  const bool negative = (node->label == Label::negative) != (digits.front() == '-');
  digits.remove_prefix(digits.find_first_not_of("+-"));
  const size_t exponent = digits.find_first_of("Ee");
  const size_t leading = digits.find_first_not_of("Ee+-0", exponent);
  if (digits.size() > kLongestNumeral ||
      (leading != std::string_view::npos && digits.size() - leading > kExponentDigits)) {
    invalid(*node, "a number may have at most " + std::to_string(kLongestNumeral) +
                       " characters, and its exponent " + std::to_string(kExponentDigits) +
                       " digits");
  }
  const size_t slash = digits.find('/');
  const bool rational = slash != std::string_view::npos;
  if (rational && digits.find_first_not_of('0', slash + 1) == std::string_view::npos) {
    invalid(*node, "the denominator of " + shown(digits) + " is zero");
  }
  const bool real = digits.find_first_of(".Ee") != std::string_view::npos;
  const std::string type(kNumberTypes[rational ? 1 : real ? 2 : 0]);
  const std::string name = (negative ? "-" : "") + std::string(digits) + " " + type;
  return theory_.constant(theory_.signature.add(name, {basic_type(types_, type), 0}));
}

// The type of the first argument chooses the constant. Without one, the place does.
TermId TermReader::read_operation(Node head, Nodes arguments, Place place) {
  const std::string word(tree_.name(head));
  const auto* operation = std::ranges::find(kOperations, word, &Operation::word);
  if (operation == std::end(kOperations) || !tree_.is_typed()) refuse_defined_word(*head, word);
  if (!tree_.is_higher_order() && arguments.size() != operation->arity) {
    invalid(*head, word + " has " + parsers::arguments_text(arguments.size()) +
                       " here, but takes " + std::to_string(operation->arity));
  }
  std::vector<TermId> known;
  TypeId operand = kNoType;
  if (!arguments.empty()) {
    operand = theory_.type_of(known.emplace_back(read(arguments[0], {})));
  } else if (place.expected != kNoType && types_.is_function(place.expected)) {
    operand = types_.domain(place.expected);
  } else {
    invalid(*head, "the type of " + word + " is not known here");
  }
  const std::string type = number_type_name(types_, operand);
  if (type.empty()) {
    invalid(*head, word + " takes numbers, but is given the type " + type_reader_.shown(operand));
  }
  const std::string_view result =
      word == "$quotient" && type == "$int" ? "$rat" : operation->result;
  const TypeId whole = types_.function(std::vector(operation->arity, operand),
                                       result.empty() ? operand : basic_type(types_, result));
  const TermId constant = theory_.constant(theory_.signature.add(word + " " + type, {whole, 0}));
  if (arguments.size() == 2 && operation->arity == 2) {
    const std::string what = "argument 2 of " + word;
    known.push_back(read_as(arguments[1], operand, false, what.c_str()));
  }
  return apply(applied(constant, known), head, arguments.subspan(known.size()));
}

}  // namespace hammer::typed
