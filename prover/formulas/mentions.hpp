// Finds a name in a text again, for a message. Problems keep no places of symbols, since only
// messages need them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "prover/base/control.hpp"

namespace hammer::formulas {

struct Mention {
  uint32_t offset;
  bool declares;
};

// The first mention in a formula or a declaration that starts within [begin, end), other than the
// one at `except`. A statement must start at `begin`. The search stops at a syntax error.
std::optional<Mention> find_mention(std::string_view text, std::string_view name, uint32_t begin,
                                    uint32_t end, bool only_declarations, uint32_t except,
                                    const Control& control);

}  // namespace hammer::formulas
