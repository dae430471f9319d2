#include "tiecast/studies/second/rerun.hpp"

#include <fmt/core.h>

#include <utility>

#include "tiecast/base/text.hpp"
#include "tiecast/methods/embedding/decoders.hpp"
#include "tiecast/methods/embedding/method.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/describe.hpp"

namespace tiecast {
namespace {

constexpr std::array<PublishedRow, 5> kPublishedTable{{
    {"ca-AstroPh", {0.98, 0.96, 0.98}, {31284.0, 7.9, 2174.1}},
    {"ca-CondMat", {0.96, 0.91, 0.99}, {18360.0, 4.7, 2594.4}},
    {"ca-GrQc", {0.78, 0.89, 0.99}, {3307.8, 1.1, 472.2}},
    {"ca-HepPh", {0.97, 0.95, 0.99}, {11844.0, 2.9, 1257.7}},
    {"ca-HepTh", {0.86, 0.84, 0.99}, {638.4, 1.1, 943.1}},
}};
constexpr std::size_t kWord2Vec = 2;

/// The study's leak, on purpose: only the MLP is fitted on the training side. It is never offered
/// as a method, and its result only explains the published one.
class LeakedVectors final : public Method {
 public:
  explicit LeakedVectors(learn::Matrix vectors) : vectors_(std::move(vectors)) {}

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& /*task*/,
                                           const Context& context) const override {
    return std::make_unique<embedding::VectorModel>(
        embedding::fit_dot_decoder(training.graph, vectors_, context), false);
  }

 private:
  learn::Matrix vectors_;
};

/// The study's text makes these claims of ca-AstroPh.
Table claimed_statistics(const Dataset& data, const Context& context) {
  const Description found = describe(data, {}, context);
  const double authors = found.authors;

  std::int64_t components = 0;
  const auto above = [&](std::uint32_t links) {
    std::int64_t hubs = 0;
    for (const auto& [degree, count] : found.by_degree) hubs += degree > links ? count : 0;
    return hubs;
  };
  for (const auto& [size, count] : found.by_component_size) components += count;
  return {{"statistic", "published", "here"},
          {{"density", 0.0022, 2 * found.links / (authors * (authors - 1))},
           {"mean degree", 18.0, 2 * found.links / authors},
           {"authors with over 400 links", 59.0, above(400)},
           {"authors with over 200 links", Cell(), above(200)},
           {"components", 290.0, components},
           {"share in the largest component", 0.9537,
            found.by_component_size.rbegin()->first / authors},
           {"diameter", 14.0, std::int64_t{found.diameter.at_least}},
           {"largest clique", 57.0, std::int64_t{found.largest_clique.at_least}}}};
}

SplitPlan first_folds(const Dataset& data, unsigned count) {
  SplitPlan plan = plan_random_splits(data, {.folds = 10});
  plan.names.resize(count);
  return plan;
}

EvaluateOptions study_protocol(const ReproduceOptions& options) {
  EvaluateOptions protocol{.negatives = Negatives::random};
  for (const auto& [title, spec] : second_study_methods(options.full)) {
    protocol.methods.push_back({title, make_method(spec, Links::fresh)});
  }
  return protocol;
}

/// A threshold costs a second fit, so this takes one fold and the study's own models.
report::Figure study_confusion(const Dataset& data, const ReproduceOptions& options,
                               const Context& context) {
  EvaluateOptions protocol = study_protocol(options);
  protocol.methods.resize(kPublishedModels);
  protocol.confusion = true;
  report::Figure figure = confusion_figure(evaluate(first_folds(data, 1), protocol, context));
  figure.heading.caption += " This is the first fold.";
  return figure;
}

NetworkRerun rerun_network(const PublishedRow& published, const Dataset& data, learn::Matrix whole,
                           const ReproduceOptions& options, const Context& context) {
  const SplitPlan plan = first_folds(data, options.folds);
  const EvaluateOptions flawed{
      .methods = {{"ergm:terms=edges"},
                  {"leak", std::make_shared<LeakedVectors>(std::move(whole))}},
      .negatives = Negatives::random};
  return {published, evaluate(plan, study_protocol(options), context),
          evaluate(plan, flawed, context)};
}

}  // namespace

std::span<const PublishedRow> published_rows() {
  return kPublishedTable;
}

std::vector<StudyMethod> second_study_methods(bool full) {
  return {{"ERGM", "ergm"},
          {"GCN", "gcn"},
          {"Word2Vec+MLP", fmt::format("deepwalk:{},length=30,dim=32,window=10,decoder=dot",
                                       full ? "walks=100,epochs=5,lr=0.025" : "walks=10")},
          {"Latent space", "latent-space"},
          {"Adamic-Adar", "adamic-adar"},
          {"auto", "auto"}};
}

std::optional<Reproduction> reproduce_second_study(const ReproduceOptions& options,
                                                   const Context& context) {
  Context inner = context;
  inner.on_note = nullptr;
  const std::unique_ptr<Method> walks =
      make_method(second_study_methods(options.full)[kWord2Vec].spec);
  std::vector<NetworkRerun> reruns;
  std::vector<std::string> inputs;
  std::vector<std::string> absent;
  FeaturedNetwork featured;
  for (const PublishedRow& published : kPublishedTable) {
    const std::string name = fmt::format("{}.txt", published.network);
    const std::optional<std::string> path = find_data_file(options.data, name);
    (path ? inputs : absent).push_back(path.value_or(name));
    if (!path) continue;
    context.note(fmt::format("Second study: {}.", published.network));
    const Dataset read = Input::read({{*path}}, context).dataset(context);
    const Dataset data = read.with_graph(read.graph.unweighted());
    learn::Matrix whole =
        dynamic_cast<const embedding::EmbeddingMethod&>(*walks).embed(data, inner);
    if (reruns.empty()) {
      featured = {study_confusion(data, options, inner), chord_figure(data, inner),
                  map_figure(data, map_authors(data, whole, inner))};
    }
    if (&published == kPublishedTable.data()) featured.statistics = claimed_statistics(data, inner);
    reruns.push_back(rerun_network(published, data, std::move(whole), options, inner));
  }
  if (!absent.empty())
    context.note(fmt::format("Not found in {}: {}.", options.data, listed(absent)));
  if (reruns.empty()) return {};
  report::Report page = second_study_report(reruns, featured, options);
  if (!absent.empty())
    page.finding.push_back(fmt::format("Not found, and so left out: {}.", listed(absent)));
  return Reproduction{std::move(page), std::move(inputs)};
}

}  // namespace tiecast
