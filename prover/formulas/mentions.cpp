#include "prover/formulas/mentions.hpp"

#include "parsers/items.hpp"

namespace hammer::formulas {

std::optional<Mention> find_mention(std::string_view text, std::string_view name, uint32_t begin,
                                    uint32_t end, bool only_declarations, uint32_t except,
                                    const Control& control) {
  using parsers::Label;
  parsers::Parser parser(text);
  parser.skip_to(begin);
  try {
    while (parser.at_statement(control) && parser.offset() < end) {
      const parsers::Statement& statement = parser.parse(control);
      const Label language = statement.root().label;
      if (language == Label::include || language == Label::tpi) continue;
      const auto items = statement.part(2);
      for (const parsers::Item& item : items) {
        // A `$let` has declarations too, which are local.
        const bool declares = &item == items.data() && items.back().label == Label::declaration;
        if (only_declarations && !declares) break;
        if (item.is_token() && item.offset != except && name_of(statement, item) == name) {
          return Mention{item.offset, declares};
        }
      }
    }
  } catch (const parsers::ReadingError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace hammer::formulas
