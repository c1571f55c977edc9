#include "prover/clausify/extraction.hpp"

#include <new>

#include "prover/clausify/introductions.hpp"

namespace hammer::clausify {
namespace {

template <class Vector>
uint32_t length(const Vector& vector) {
  return static_cast<uint32_t>(vector.size());
}

class ClauseExtractor {
 public:
  ClauseExtractor(const Problem& problem, const Formula& formula, const NamingPlan& naming,
                  uint64_t key, CancellationPoll& poll)
      : problem_(problem),
        formula_(formula),
        naming_(naming),
        poll_(poll),
        introducer_(problem, formula, naming, key, result_, poll),
        first_fresh_(length(problem.signature.symbols)),
        values_(formula.variables().size()) {}

  FormulaClauses run() {
    enumerate(formula_.root, true);
    for (size_t next = 0; next < needed_.size(); ++next) {
      const auto [definition, positive] = needed_[next];
      enumerate_definition(definition, positive);
    }
    introducer_.record_places();
    result_.variables = formula_.variables();
    return std::move(result_);
  }

 private:
  // A disjunct that the extraction has yet to visit. They form lists that choices share.
  struct Task {
    NodeId node;
    bool positive;
    uint32_t next;
  };

  // All that backtracking restores.
  struct State {
    uint32_t pending = kNone;
    uint32_t hint = kNone;
    uint32_t binds = 0;
    uint32_t tasks = 0, trail = 0, literals = 0, variables = 0;
  };

  struct Choice {
    NodeId node;
    bool positive;
    uint32_t first, second;  // The next branch, or the next pair.
    State state;
  };

  void enumerate_definition(uint32_t index, bool positive) {
    definition_ = index;
    const Introduction definition = result_.introductions[index];
    for (const auto& [variable, skolem] : definition.witnesses) assign(variable, {skolem});
    for (const uint32_t variable : definition.arguments) bind(variable);
    hint(ExtractionHint::Kind::branch, positive ? 0 : 1);
    add_literal(definition_atom(index), !positive);
    enumerate(definition.subformula, positive);
  }

  void enumerate(NodeId root, bool positive) {
    bool open = expand(root, positive);
    do {
      while (open && pending_ != kNone) {
        const Task task = tasks_[pending_];
        pending_ = task.next;
        open = visit(task.node, task.positive);
      }
      if (open) emit();
      open = false;
      while (!open && !choices_.empty()) open = take_next_choice();
    } while (open);
    restore({});
  }

  // These return whether the extraction goes on as it is: not after a tautology, nor before a
  // choice.
  bool visit(NodeId id, bool positive) {
    poll_.step();
    const NodePlan& plan = naming_.nodes[id];
    if (plan.size[positive].clauses == 0) return false;
    return plan.named ? use_definition(id, positive) : expand(id, positive);
  }

  bool expand(NodeId id, bool positive) {
    if (naming_.nodes[id].size[positive].clauses == 0) return false;
    const formulas::Node node = formula_[id];
    if (node.kind == Kind::atom || node.kind == Kind::equality) {
      return add_literal(instantiate(formula_.source(id)), positive);
    }
    if (node.kind == Kind::distinct) {
      const auto terms = problem_.nodes.children(formula_.source(id));
      if (const auto pair = positive ? only_pair(terms) : std::nullopt) {
        return add_pair(terms, pair->first, pair->second);
      }
      // Each pair takes a term, a hint and a literal.
      if (3 * formula_.pairs_of_distinct(id) > kTableLimit) throw std::bad_alloc();
      if (!positive) return add_all_equations(terms);
    }
    if (node.kind == Kind::distinct || node.kind == Kind::equivalence ||
        (is_junction(node.kind) && (node.kind == Kind::conjunction) == positive)) {
      choices_.push_back({id, positive, 0, 1, save()});
      return false;
    }
    if (is_quantifier(node.kind)) {
      postpone(enter_quantifier(id, positive), positive);
    } else {
      for (uint32_t i = node.arity; i-- > 0;) postpone_part(id, i, positive);
    }
    return true;
  }

  bool take_next_choice() {
    poll_.step();
    const auto [id, positive, first, second, state] = choices_.back();
    restore(state);
    const formulas::Node node = formula_[id];
    if (node.kind == Kind::distinct) {
      const auto terms = problem_.nodes.children(formula_.source(id));
      advance_pair(length(terms));
      return add_pair(terms, first, second);
    }
    if (++choices_.back().first == node.arity) choices_.pop_back();
    hint(ExtractionHint::Kind::branch, first);
    if (node.kind == Kind::equivalence) {
      postpone_part(id, 1, first == 0);
      postpone_part(id, 0, (first == 0) != positive);
    } else {
      postpone_part(id, first, positive);
    }
    return true;
  }

  // The one pair that a long $distinct needs a clause for. If it has a term twice, that pair
  // implies the others. If it is a list of constants under no condition, the search makes them.
  std::optional<std::pair<uint32_t, uint32_t>> only_pair(std::span<const NodeId> terms) {
    if (terms.size() <= typed::kLongestPairedList) return std::nullopt;
    std::unordered_map<NodeId, uint32_t> places;
    cnf::DistinctList list{{}, length(result_.clauses)};
    for (uint32_t place = 0; place < terms.size(); ++place) {
      poll_.step();
      const auto [first, is_new] = places.emplace(terms[place], place);
      if (!is_new) return std::pair(first->second, place);
      const formulas::Node& term = problem_.nodes[terms[place]];
      if (term.kind == Kind::application && term.arity == 0) list.constants.push_back(term.head);
    }
    if (list.constants.size() < terms.size() || !literals_.empty() || pending_ != kNone) {
      return std::nullopt;
    }
    result_.distinct_lists.push_back(std::move(list));
    return std::pair(0U, 1U);
  }

  bool add_pair(std::span<const NodeId> terms, uint32_t first, uint32_t second) {
    hint(ExtractionHint::Kind::pair, first, second);
    return add_literal(equation(terms[first], terms[second]), false);
  }

  void advance_pair(uint32_t count) {
    Choice& choice = choices_.back();
    if (++choice.second == count) choice.second = ++choice.first + 1;
    if (choice.second == count) choices_.pop_back();
  }

  // Returns the formula under the quantifiers that it passed.
  NodeId enter_quantifier(NodeId id, bool positive) {
    const formulas::Node node = formula_[id];
    if (!formula_.is_free(node.head, formula_.body(id))) return formula_.body(id);
    if ((node.kind == Kind::forall) == positive) {
      bind(node.head);
      return formula_.body(id);
    }
    const uint32_t index = introducer_.skolemize(id, values_);
    hint(ExtractionHint::Kind::use, index);
    const Introduction& axiom = result_.introductions[index];
    for (uint32_t i = 0; i < axiom.symbol_count; ++i, id = formula_.body(id)) {
      assign(formula_[id].head, {axiom.first_symbol + i});
    }
    return id;
  }

  bool use_definition(NodeId id, bool positive) {
    const uint32_t index = introducer_.define(id, values_);
    hint(ExtractionHint::Kind::use, index);
    for (const uint32_t variable : result_.introductions[index].arguments) {
      const uint32_t skolem = values_[variable].skolem;
      if (skolem != kNone) hint(ExtractionHint::Kind::witness, variable, skolem);
    }
    return add_literal(definition_atom(index), positive);
  }

  bool add_all_equations(std::span<const NodeId> terms) {
    for (size_t second = 1; second < terms.size(); ++second) {
      for (size_t first = 0; first < second; ++first) {
        if (!add_literal(equation(terms[first], terms[second]), true)) return false;
      }
    }
    return true;
  }

  bool add_literal(NodeId atom, bool positive) {
    NodeId normal = atom;
    if (const formulas::Node node = result_.terms[atom]; node.kind == Kind::equality) {
      const NodeId swapped[] = {result_.terms.children(atom)[1], result_.terms.children(atom)[0]};
      if (positive && swapped[0] == swapped[1]) return false;
      if (swapped[0] < swapped[1]) normal = result_.terms.make(node.kind, node.head, swapped);
    }
    signs_.resize(result_.terms.size());
    if (signs_[normal] != 0) return signs_[normal] == polarity_of(positive);
    signs_[normal] = polarity_of(positive);
    normal_atoms_.push_back(normal);
    literals_.push_back({atom, positive});
    refuse_if_too_large();
    return true;
  }

  void emit() {
    poll_.step(literals_.size());
    result_.clauses.push_back({length(result_.literals), length(literals_), length(result_.binds),
                               length(variable_binds_), hint_, definition_});
    result_.literals.insert(result_.literals.end(), literals_.begin(), literals_.end());
    result_.binds.insert(result_.binds.end(), variable_binds_.begin(), variable_binds_.end());
    defined_signs_.resize(result_.introductions.size());
    for (const auto& [atom, positive] : literals_) {
      const formulas::Node& node = result_.terms[NodeId{atom}];
      if (node.kind != Kind::atom || node.head < first_fresh_) continue;
      const uint32_t index = result_.symbols[node.head - first_fresh_].introduction;
      if (index == definition_ || (defined_signs_[index] & polarity_of(positive)) != 0) continue;
      defined_signs_[index] |= polarity_of(positive);
      needed_.emplace_back(index, positive);
    }
  }

  void refuse_if_too_large() const {
    const size_t entries = result_.terms.size() + result_.hints.size() + result_.literals.size();
    if (entries > kTableLimit) throw std::bad_alloc();
  }

  // Terms of the clause.

  NodeId instantiate(NodeId source) {
    frames_.assign(1, {source, 0});
    while (!frames_.empty()) {
      poll_.step();
      const auto [id, done] = frames_.back();
      const formulas::Node& node = problem_.nodes[id];
      if (done < node.arity) {
        ++frames_.back().second;
        frames_.emplace_back(problem_.nodes.children(id)[done], 0);
        continue;
      }
      frames_.pop_back();
      if (node.kind == Kind::variable) {
        push_value(formula_.number_of(node.variable()));
      } else {
        const bool is_equality = node.kind == Kind::equality;
        reduce(node.kind,
               is_equality ? uint32_t{problem_.sort_of(problem_.nodes.children(id)[0])} : node.head,
               node.arity);
      }
    }
    return pop_term();
  }

  NodeId equation(NodeId left, NodeId right) {
    const NodeId sides[] = {instantiate(left), instantiate(right)};
    return result_.terms.make(Kind::equality, problem_.sort_of(left), sides);
  }

  NodeId definition_atom(uint32_t index) {
    const Introduction& definition = result_.introductions[index];
    for (const uint32_t variable : definition.arguments) push_value(variable);
    reduce(Kind::atom, first_fresh_ + definition.first_symbol, definition.arguments.size());
    return pop_term();
  }

  void push_value(uint32_t variable) {
    const uint32_t skolem = values_[variable].skolem;
    if (skolem == kNone) return push_universal(variable);
    const auto& arguments = result_.introductions[result_.symbols[skolem].introduction].arguments;
    poll_.step(arguments.size());
    for (const uint32_t argument : arguments) push_universal(argument);
    reduce(Kind::application, first_fresh_ + skolem, arguments.size());
  }

  // A clause's variables are numbered as they first occur.
  void push_universal(uint32_t variable) {
    const uint32_t bind = values_[variable].bind;
    if (bind_numbers_[bind] == kNone) {
      bind_numbers_[bind] = length(variable_binds_);
      variable_binds_.push_back(bind);
    }
    reduce(Kind::variable, bind_numbers_[bind], 0);
  }

  void reduce(Kind kind, uint32_t head, size_t arity) {
    const NodeId term = result_.terms.make(kind, head, std::span(terms_).last(arity));
    terms_.resize(terms_.size() - arity);
    terms_.push_back(term);
  }

  NodeId pop_term() {
    const NodeId term = terms_.back();
    terms_.pop_back();
    return term;
  }

  // The state of the extraction.

  void postpone(NodeId id, bool positive) {
    tasks_.push_back({id, positive, pending_});
    pending_ = length(tasks_) - 1;
  }

  void postpone_part(NodeId id, uint32_t position, bool positive) {
    postpone(formula_.children(id)[position], positive != flips_sign(formula_[id].kind, position));
  }

  void hint(ExtractionHint::Kind kind, uint32_t first, uint32_t second = 0) {
    result_.hints.push_back({kind, first, second, hint_});
    hint_ = length(result_.hints) - 1;
    refuse_if_too_large();
  }

  void bind(uint32_t variable) {
    hint(ExtractionHint::Kind::bind, variable);
    assign(variable, {kNone, length(bind_numbers_)});
    bind_numbers_.push_back(kNone);
  }

  // No quantifier shadows another, so leaving a scope needs no undoing. Backtracking does.
  void assign(uint32_t variable, Value value) {
    trail_.emplace_back(variable, values_[variable]);
    values_[variable] = value;
  }

  [[nodiscard]] State save() const {
    return {pending_,
            hint_,
            length(bind_numbers_),
            length(tasks_),
            length(trail_),
            length(literals_),
            length(variable_binds_)};
  }

  void restore(const State& state) {
    pending_ = state.pending;
    hint_ = state.hint;
    tasks_.resize(state.tasks);
    literals_.resize(state.literals);
    for (; trail_.size() > state.trail; trail_.pop_back()) {
      values_[trail_.back().first] = trail_.back().second;
    }
    for (; normal_atoms_.size() > state.literals; normal_atoms_.pop_back()) {
      signs_[normal_atoms_.back()] = 0;
    }
    for (; variable_binds_.size() > state.variables; variable_binds_.pop_back()) {
      bind_numbers_[variable_binds_.back()] = kNone;
    }
    bind_numbers_.resize(state.binds);
  }

  const Problem& problem_;
  const Formula& formula_;
  const NamingPlan& naming_;
  CancellationPoll& poll_;
  FormulaClauses result_;
  Introducer introducer_;
  uint32_t first_fresh_;

  uint32_t definition_ = kNone;  // The one whose clauses are being made.
  std::vector<std::pair<uint32_t, bool>> needed_;
  std::vector<Polarity> defined_signs_;

  uint32_t pending_ = kNone;
  uint32_t hint_ = kNone;
  std::vector<Task> tasks_;
  std::vector<Choice> choices_;
  std::vector<Value> values_;
  std::vector<std::pair<uint32_t, Value>> trail_;
  std::vector<uint32_t> bind_numbers_;    // The clause's variable for each bind, once it has one.
  std::vector<uint32_t> variable_binds_;  // The inverse.
  std::vector<cnf::InputLiteral> literals_;
  std::vector<NodeId> normal_atoms_;  // Of the literals, with equations turned one way.
  std::vector<Polarity> signs_;       // By normal atom: its sign in the clause.

  std::vector<std::pair<NodeId, uint32_t>> frames_;
  std::vector<NodeId> terms_;
};

}  // namespace

FormulaClauses extract_clauses(const Problem& problem, const Formula& formula,
                               const NamingPlan& naming, uint64_t key, CancellationPoll& poll) {
  return ClauseExtractor(problem, formula, naming, key, poll).run();
}

}  // namespace hammer::clausify
