#include "prover/premises/profile.hpp"

#include <array>
#include <cmath>

#include "prover/premises/sine.hpp"

namespace hammer::premises {
namespace {

// A symbol; a symbol with the head of one argument; a whole term with its variables alike; and a
// symbol with the sign of its literal. A feature's two lowest bits are its family.
enum Family : uint8_t { kSymbol, kEdge, kTerm, kSigned, kFamilies };

class Features {
 public:
  Features(const formulas::Problem& problem, const SymbolStatistics& statistics,
           CancellationPoll& poll)
      : problem_(problem), statistics_(statistics), poll_(poll), shapes_(problem.nodes.size()) {
    for (NodeId id{0}; id < shapes_.size(); ++id) {
      poll.step();
      shapes_[id] = head_key(id);
      for (const NodeId child : problem.nodes.children(id)) {
        shapes_[id] = stored_mix(shapes_[id], shapes_[child]);
      }
    }
    for (const formulas::AnnotatedFormula& formula : problem.formulas) {
      by_formula.emplace_back();
      collect(formula.root, formula.role != formulas::Role::negated_conjecture);
    }
    const auto total = static_cast<float>(problem.formulas.size() + 1);
    for (const uint32_t count : counts_)
      weights.push_back(std::log(total / static_cast<float>(count)));
  }

  [[nodiscard]] size_t family(uint32_t feature) const { return hashes[feature] % kFamilies; }

  std::vector<std::vector<uint32_t>> by_formula;  // Indexes into the next two, each once.
  std::vector<uint64_t> hashes;
  std::vector<float> weights;  // By rarity within the problem.

 private:
  [[nodiscard]] uint64_t head_key(NodeId id) const {
    const formulas::Node& node = problem_.nodes[id];
    const bool has_symbol = node.kind == Kind::application || node.kind == Kind::atom;
    return has_symbol ? statistics_.symbol_keys[node.head]
                      : stored_mix(1, static_cast<uint64_t>(node.kind));
  }

  void collect(NodeId root, bool positive) {
    stack_.assign(1, {root, formulas::polarity_of(positive)});
    while (!stack_.empty()) {
      poll_.step();
      const auto [id, polarity] = stack_.back();
      stack_.pop_back();
      const Kind kind = problem_.nodes[id].kind;
      const auto children = problem_.nodes.children(id);
      const bool described =
          kind == Kind::application || kind == Kind::atom || kind == Kind::equality;
      if (described) {
        add(kSymbol, head_key(id));
        add(kSigned, stored_mix(head_key(id), polarity));
        if (!children.empty()) add(kTerm, shapes_[id]);
      }
      for (size_t i = 0; i < children.size(); ++i) {
        if (problem_.nodes[children[i]].kind == Kind::variable) continue;
        if (described) {
          add(kEdge, stored_mix(stored_mix(head_key(id), kind == Kind::equality ? 0 : i),
                                head_key(children[i])));
        }
        stack_.emplace_back(children[i], child_polarity(kind, i, polarity));
      }
    }
  }

  void add(Family family, uint64_t content) {
    const uint64_t spread = stored_mix(content, family);
    const uint64_t hash = spread - spread % kFamilies + family;
    const auto fresh = static_cast<uint32_t>(hashes.size());
    const uint32_t id =
        ids_.intern(hash >> 2, fresh, [&](uint32_t old) { return hashes[old] == hash; });
    if (id == fresh) {
      hashes.push_back(hash);
      counts_.push_back(0);
      last_holders_.push_back(0);
    }
    if (last_holders_[id] == by_formula.size()) return;
    last_holders_[id] = by_formula.size();
    ++counts_[id];
    by_formula.back().push_back(id);
  }

  const formulas::Problem& problem_;
  const SymbolStatistics& statistics_;
  CancellationPoll& poll_;
  std::vector<uint64_t> shapes_;  // By node.
  IdTable ids_;
  std::vector<uint32_t> counts_;
  std::vector<size_t> last_holders_;
  std::vector<std::pair<NodeId, formulas::Polarity>> stack_;
};

class Profiler {
 public:
  Profiler(const formulas::Problem& problem, Profile& profile, CancellationPoll& poll)
      : problem_(problem),
        profile_(profile),
        poll_(poll),
        statistics_(problem, poll),
        features_(problem, statistics_, poll),
        goal_has_feature_(features_.hashes.size()),
        goal_has_symbol_(statistics_.holders.size()),
        columns_(profile.measures) {}

  void run() {
    profile_.symbol_count = static_cast<uint32_t>(statistics_.holders.size());
    for (uint32_t index = 0; index < problem_.formulas.size(); ++index) {
      if (!is_premise(problem_.formulas[index])) {
        add_to_goal(index);
      } else if (!is_vacuous(problem_, index)) {
        profile_.formulas.push_back(index);
      }
    }
    std::ranges::sort(profile_.goal_features);
    for (const uint32_t index : profile_.formulas) add_premise(index);
    add_whole_columns();
  }

 private:
  void add_to_goal(uint32_t index) {
    const FormulaFacts& facts = statistics_.formulas[index];
    profile_.goal_key += facts.key;
    goal_file_ = problem_.formulas[index].origin.file;
    for (const uint32_t symbol : facts.symbols) {
      if (!goal_has_symbol_[symbol]) profile_.goal_symbols.push_back(symbol);
      goal_has_symbol_[symbol] = true;
    }
    for (const uint32_t feature : features_.by_formula[index]) {
      if (goal_has_feature_[feature]) continue;
      goal_has_feature_[feature] = true;
      goal_weights_[features_.family(feature)] += features_.weights[feature];
      profile_.goal_features.push_back(features_.hashes[feature]);
    }
  }

  void add_premise(uint32_t index) {
    poll_.step(features_.by_formula[index].size());
    const FormulaFacts& facts = statistics_.formulas[index];
    std::vector<uint32_t> symbols(facts.symbols.begin(), facts.symbols.end());
    std::ranges::stable_sort(symbols, {},
                             [&](uint32_t each) { return statistics_.holders[each].size(); });
    next_column_ = 0;
    measure_overlap(index);

    const auto in_goal = [&](uint32_t symbol) {
      return symbol != kNone && goal_has_symbol_[symbol];
    };
    put(symbols.size());
    put(symbols.size() - std::ranges::count_if(symbols, in_goal));
    put(symbols.empty() ? 0 : statistics_.holders[symbols[0]].size());
    put(!symbols.empty() && in_goal(symbols[0]));
    put(facts.defined[0] != kNone || facts.defined[1] != kNone);
    put(std::ranges::any_of(facts.defined, in_goal));

    const formulas::AnnotatedFormula& formula = problem_.formulas[index];
    put(formula.size);
    put(static_cast<int>(conclusion_kind(formula.root)));
    put(formula.origin.file == goal_file_);
    put(problem_.formulas.size() - index);
    put(profile_.formulas.size());
    profile_.keys.push_back(facts.key);
    profile_.symbols.push_back(std::move(symbols));
  }

  void measure_overlap(uint32_t index) {
    std::array<float, kFamilies> own{};
    std::array<float, kFamilies> shared{};
    float rarest_shared = 0;
    for (const uint32_t feature : features_.by_formula[index]) {
      const float weight = features_.weights[feature];
      own[features_.family(feature)] += weight;
      if (!goal_has_feature_[feature]) continue;
      shared[features_.family(feature)] += weight;
      rarest_shared = std::max(rarest_shared, weight);
    }
    const auto sum = [](const auto& each) { return each[0] + each[1] + each[2] + each[3]; };
    put(share(sum(shared), std::sqrt(sum(own) * sum(goal_weights_))));
    put(rarest_shared);
    for (size_t family = 0; family < kFamilies; ++family) {
      put(share(shared[family], own[family]));
      put(share(shared[family], goal_weights_[family]));
    }
  }

  [[nodiscard]] Kind conclusion_kind(NodeId id) const {
    const auto& nodes = problem_.nodes;
    while (nodes[id].kind == Kind::forall || nodes[id].kind == Kind::implication) {
      id = nodes.children(id).back();
    }
    return nodes[id].kind;
  }

  void add_whole_columns() {
    if (profile_.size() == 0) return;
    profile_.places = places_of(columns_[0]);
    columns_.push_back(profile_.places);
    for (const double tolerance : {1.0, 1.5, 2.5, 5.0}) {
      add_column(sine_rounds(problem_, statistics_, tolerance, 0, poll_));
    }
    std::vector<uint32_t> places(problem_.formulas.size());
    uint32_t place = 0;
    for (const uint32_t index : rank_by_closeness(problem_, statistics_, poll_))
      places[index] = place++;
    add_column(places);
    take_better_places(profile_.places, columns_.back());
  }

  void add_column(const std::vector<uint32_t>& by_formula) {
    Column& column = columns_.emplace_back();
    for (const uint32_t index : profile_.formulas)
      column.push_back(static_cast<float>(by_formula[index]));
  }

  template <class Number>
  void put(Number value) {
    if (next_column_ == columns_.size()) columns_.emplace_back();
    columns_[next_column_++].push_back(static_cast<float>(value));
  }

  const formulas::Problem& problem_;
  Profile& profile_;
  CancellationPoll& poll_;
  SymbolStatistics statistics_;
  Features features_;
  std::vector<bool> goal_has_feature_;
  std::vector<bool> goal_has_symbol_;
  std::array<float, kFamilies> goal_weights_{};
  uint32_t goal_file_ = kNone;
  std::vector<Column>& columns_;  // The first is the similarity to the goal.
  size_t next_column_ = 0;
};

}  // namespace

Profile::Profile(const formulas::Problem& problem, const Control& control, bool with_structure) {
  CancellationPoll poll(control);
  Profiler(problem, *this, poll).run();
  if (with_structure && size() > 0) structure.emplace(problem, formulas, poll);
}

}  // namespace hammer::premises
