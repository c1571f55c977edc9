// Statements: their roles, their places in the text, and the way round the parser for cached ones.
#include "prover/formulas/reader.hpp"

#include <algorithm>
#include <utility>

#include "prover/formulas/outline.hpp"
#include "prover/formulas/symbols.hpp"
#include "prover/formulas/walk.hpp"
#include "prover/typed/term_reader.hpp"

namespace hammer::formulas {

using parsers::Item;
using parsers::Label;
using parsers::Statement;

namespace {

constexpr size_t kPollBytes = size_t{1} << 16;

Role read_role(const Statement& statement) {
  const auto items = statement.part(1);
  const Item& token = items.front();
  const std::string_view word = statement.spelling(token);
  if (word == "logic") unsupported(token, "a specification of another logic");
  if (word == "interpretation" || word.starts_with("fi_")) {
    unsupported(token, "an interpretation (the role " + shown(word) + ")");
  }
  const auto* found = std::ranges::find(kRoleNames, word);
  if (found == std::end(kRoleNames)) {
    std::string roles;
    for (const std::string_view role : kRoleNames) (roles += roles.empty() ? "" : ", ") += role;
    invalid(token, "the role " + shown(word) + " is not one of " + roles);
  }
  if (items.back().size > 1) unsupported(token, "a role with a subrole");
  return static_cast<Role>(found - std::begin(kRoleNames));
}

Include read_include(const Statement& statement) {
  Include include{std::string(name_of(statement, statement.items.front())), std::nullopt,
                  statement.root().offset};
  if (statement.parts.size() > 1 && statement.part(1).back().label == Label::selection) {
    include.selection.emplace();
    for (const Item& item : statement.part(1)) {
      if (item.is_token()) include.selection->emplace_back(name_of(statement, item));
    }
  }
  return include;
}

Language language_of(Label label) {
  if (label == Label::thf) return Language::thf;
  if (label == Label::tff) return Language::tff;
  return label == Label::cnf ? Language::cnf : Language::fof;
}

}  // namespace

std::optional<std::string> select(Problem& problem, size_t first_formula, size_t first_declaration,
                                  std::span<const std::string> names) {
  Numbering<> present;
  for (const auto& formula : std::span(problem.formulas).subspan(first_formula)) {
    present.add(formula.origin.name);
  }
  for (const Origin& origin : std::span(problem.declarations).subspan(first_declaration)) {
    present.add(origin.name);
  }
  Numbering<> chosen;
  for (const std::string& name : names) {
    const auto id = problem.formula_names.find(name);
    if (!id || !present.find(*id)) return shown(name);
    chosen.add(*id);
  }
  auto& formulas = problem.formulas;
  const auto first = formulas.begin() + static_cast<ptrdiff_t>(first_formula);
  const auto unwanted = [&](const auto& formula) { return !chosen.find(formula.origin.name); };
  formulas.erase(std::remove_if(first, formulas.end(), unwanted), formulas.end());
  return std::nullopt;
}

TextReader::TextReader(Problem& problem, std::string_view text, std::string file,
                       FormulaCache* cache)
    : problem_(problem),
      text_(text),
      file_(static_cast<uint32_t>(problem.files.size())),
      cache_(cache),
      parser_(text),
      builder_(problem) {
  problem.files.push_back(std::move(file));
}

std::optional<Include> TextReader::read(const Control& control) {
  size_t next_poll = 0;
  while (parser_.at_statement(control)) {
    if (parser_.offset() >= next_poll) {
      control.poll();
      next_poll = parser_.offset() + kPollBytes;
    }
    const std::string_view key = cache_key();
    if (!key.empty() && add_cached(key)) continue;
    const Statement& statement = parser_.parse(control);
    const Item& root = statement.root();
    if (root.label == Label::include) return read_include(statement);
    if (root.label == Label::tpi) unsupported(root, "the process instruction language (tpi)");
    add(statement, key, control);
  }
  return std::nullopt;
}

// A guess at the next statement: the text through the first ").". A wrong guess is only a miss,
// since the cache holds whole statements alone. No byte is searched twice.
std::string_view TextReader::cache_key() {
  const size_t begin = parser_.offset();
  if (cache_ == nullptr || problem_.theory || begin < key_sought_to_) return {};
  size_t stop = begin;
  do {
    stop = text_.find('.', stop + 1);
  } while (stop != std::string_view::npos && text_[stop - 1] != ')');
  key_sought_to_ = stop;
  return stop == std::string_view::npos ? "" : text_.substr(begin, stop + 1 - begin);
}

bool TextReader::add_cached(std::string_view key) {
  auto formula = cache_->unpack(key, problem_, scratch_);
  if (!formula) return false;
  const uint32_t begin = parser_.offset();
  parser_.skip_to(begin + static_cast<uint32_t>(key.size()));
  formula->origin = origin(formula->origin.name, begin);
  problem_.formulas.push_back(*formula);
  return true;
}

void TextReader::add(const Statement& statement, std::string_view key, const Control& control) {
  const Item& root = statement.root();
  const auto items = statement.part(2);
  const uint32_t name = problem_.formula_names.intern(name_of(statement, statement.items.front()));
  AnnotatedFormula formula{};
  formula.origin = origin(name, root.offset);
  formula.language = language_of(root.label);
  formula.role = read_role(statement);
  if ((formula.role == Role::type) != (items.back().label == Label::declaration)) {
    invalid(statement.part(1).front(),
            formula.role == Role::type
                ? "the role type needs a declaration in tff or thf, such as tff(name, type, c: $i)"
                : "a type declaration needs the role type");
  }
  if (!problem_.theory) {
    try {
      const size_t noted = free_variables_.size();
      add_first_order(statement, formula, control);
      // A formula from the cache would lose its warning.
      const bool cacheable = formula.role != Role::type && noted == free_variables_.size();
      if (cacheable && key.size() == formula.origin.end - formula.origin.begin) {
        cache_->add(key, problem_, formula);
      }
      return;
    } catch (const NotFirstOrder&) {
      // The symbols that the attempt has given default types would get the same ones again.
      promote(problem_, root, control);
    }
  }
  add_typed(statement, formula, control);
}

void TextReader::add_first_order(const Statement& statement, AnnotatedFormula& formula,
                                 const Control& control) {
  const auto items = statement.part(2);
  if (formula.language == Language::thf || items.back().label == Label::sequent) {
    throw NotFirstOrder();
  }
  if (formula.language == Language::tff) require_first_order(statement, items);
  if (formula.role == Role::type) {
    read_declaration(problem_.signature, statement, items);
    problem_.declarations.push_back(formula.origin);
    return;
  }
  builder_.build(statement, items, formula, control);
  if (builder_.first_free() != kNone) note_free_variable(formula, builder_.first_free());
  problem_.formulas.push_back(formula);
}

void TextReader::add_typed(const Statement& statement, AnnotatedFormula& formula,
                           const Control& control) {
  const typed::SyntaxTree tree(statement, statement.part(2));
  if (formula.role == Role::type) {
    typed::TypeReader(problem_.theory->signature, tree).declare(tree.root());
    problem_.declarations.push_back(formula.origin);
    return;
  }
  typed::TermReader reader(*problem_.theory, tree, control);
  formula.typed = reader.read_statement();
  if (const std::string_view name = reader.first_free(); !name.empty()) {
    note_free_variable(formula, static_cast<uint32_t>(name.data() - text_.data()));
  }
  outline(problem_, formula, control);
  problem_.formulas.push_back(formula);
}

void TextReader::note_free_variable(const AnnotatedFormula& formula, uint32_t offset) {
  if (formula.language != Language::cnf) free_variables_.push_back(offset);
}

// Of the statement from `begin` to where the parser stands.
Origin TextReader::origin(uint32_t name, uint32_t begin) {
  const std::string_view passed = text_.substr(0, begin);
  for (size_t at = passed.find('\n', line_counted_to_); at != std::string_view::npos;
       at = passed.find('\n', at + 1)) {
    ++line_;
  }
  line_counted_to_ = begin;
  return {name, file_, line_, begin, parser_.offset()};
}

}  // namespace hammer::formulas
