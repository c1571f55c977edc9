// Clause models, and the examples that they are trained on.
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "prover/bindings/module.hpp"
#include "prover/guidance/example_rows.hpp"
#include "prover/guidance/first_phase.hpp"
#include "prover/guidance/models.hpp"

namespace hammer::bindings {
namespace {

template <class Value>
nb::bytes pack(const std::vector<Value>& values) {
  return nb::bytes(values.data(), values.size() * sizeof(Value));
}

size_t index_among(std::span<const std::string_view> names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::invalid_argument("unknown feature setting " + name);
  return found - names.begin();
}

guidance::SymbolNaming read_naming(const std::string& skolems) {
  constexpr std::array<std::string_view, 3> kNames{"merged", "classes", "keyed"};
  return static_cast<guidance::SymbolNaming>(index_among(kNames, skolems));
}

template <auto make>
std::shared_ptr<guidance::Model> read_model(const std::vector<std::string>& blocks,
                                            const std::string& skolems, uint64_t hash_base,
                                            const nb::bytes& columns, const nb::bytes& parameters,
                                            bool decoded) {
  guidance::FeatureSet features{.blocks = {}, .naming = read_naming(skolems), .decoded = decoded};
  for (const std::string& block : blocks)
    features.blocks.set(index_among(guidance::kBlockNames, block));
  using enum guidance::Block;
  if (!decoded && (features.has(encoding) || features.has(ancestry) || features.has(style))) {
    throw std::invalid_argument("its blocks of features need the view decoded");
  }
  return make(features, guidance::Columns(view(columns), hash_base), view(parameters));
}

std::vector<float> given_margins(const guidance::TrainingExamples& examples) {
  std::vector<float> result;
  result.reserve(examples.clauses.size());
  for (const guidance::TrainingExample& example : examples.clauses) {
    result.push_back(example.scored->lineage.margin);
  }
  return result;
}

std::vector<float> margins(const guidance::Model& model, const guidance::TrainingExamples& examples,
                           bool first_phase) {
  // A scorer writes only the margin, which is put back.
  const std::vector<float> before = given_margins(examples);
  std::vector<terms::Clause*> clauses;
  clauses.reserve(before.size());
  for (const guidance::TrainingExample& example : examples.clauses) {
    clauses.push_back(const_cast<terms::Clause*>(example.scored));  // NOLINT(*-const-cast)
  }
  const auto scorer = model.start(examples.search);
  if (first_phase && scorer->first_phase() == nullptr) {
    throw std::invalid_argument("the model has no first phase");
  }
  std::vector<float> result;
  if (first_phase) {
    for (terms::Clause* clause : clauses) {
      const float margin = clause->lineage.margin;
      if (guidance::has_outline(*clause)) scorer->first_phase()->score({&clause, 1});
      result.push_back(std::exchange(clause->lineage.margin, margin));
    }
    return result;
  }
  scorer->score(clauses);
  result = given_margins(examples);
  for (size_t index = 0; index < clauses.size(); ++index) {
    clauses[index]->lineage.margin = before[index];
  }
  return result;
}

nb::dict example_arrays(const guidance::TrainingExamples& examples, const std::string& skolems,
                        bool as_processed, size_t negative_limit, bool decoded) {
  const auto rows =
      guidance::example_rows(examples, read_naming(skolems), decoded, as_processed, negative_limit);
  nb::dict arrays;
  arrays["blocks"] = pack(rows.blocks);
  arrays["keys"] = pack(rows.keys);
  arrays["starts"] = pack(rows.starts);
  arrays["indices"] = pack(rows.indices);
  arrays["values"] = pack(rows.values);
  arrays["labels"] = pack(rows.labels);
  arrays["identities"] = pack(rows.identities);
  arrays["outlines"] = pack(rows.outlines);
  arrays["parents"] = pack(rows.parents);
  return arrays;
}

}  // namespace

void bind_guidance(nb::module_& module) {
  nb::class_<guidance::Model>(module, "Model")
      .def_static("trees", read_model<guidance::make_tree_model>, nb::arg(), nb::arg(), nb::arg(),
                  nb::arg(), nb::arg(), nb::arg("decoded") = false)
      .def_static("linear", read_model<guidance::make_linear_model>, nb::arg(), nb::arg(),
                  nb::arg(), nb::arg(), nb::arg(), nb::arg("decoded") = false)
      .def("with_first_phase",
           [](std::shared_ptr<guidance::Model> model, const nb::bytes& trees) {
             return guidance::with_first_phase(std::move(model), view(trees));
           })
      .def("margins", margins, nb::arg(), nb::arg("first_phase") = false);
  module.def("example_rows", example_arrays, nb::arg("examples"), nb::arg("skolems"),
             nb::arg("as_processed"), nb::arg("negative_limit"), nb::arg("decoded") = false);
  module.def("given_margins", given_margins);
  module.def("feature_blocks", [] {
    return std::vector(guidance::kBlockNames.begin(), guidance::kBlockNames.end());
  });
#define MEASURE_NAME(name) #name,
  module.def("measure_names",
             [] { return std::vector<std::string>{HAMMER_MEASURES(MEASURE_NAME)}; });
  module.attr("OUTLINE_SIZE") = guidance::kOutlineSize;
  module.attr("FEATURES_VERSION") = guidance::kFeaturesVersion;
}

}  // namespace hammer::bindings
