#include "tiecast/expertise/newcomers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

/// Conditional logits, fitted on years before any test year. The first is of whom solo authors and
/// new ones went on to write with, in five fields. The second is of the next partners of those with
/// one joint paper, in six.
struct PartnerWeights {
  double text, activity, country, tie;
  /// What a colleague gets beside those: by themselves, and by the institution's size, their text
  /// and their activity.
  double colleague, size, colleague_text, colleague_activity;
};
constexpr PartnerWeights kAlone{0.836, 0.020, 1.70, 0, 3.30, -0.393, -0.221, 0.341};
constexpr PartnerWeights kWithCoauthors{0.555, -0.235, 0.807, 1.10, 2.47, -0.374, -0.137, 0.239};

/// What a list's scores sum to. By judgement, it keeps them near the size of chances.
constexpr double kSumOfScores = 0.1;

class NewcomerScorer final : public Scorer {
 public:
  NewcomerScorer(std::unique_ptr<Scorer> linked, const Library& library, const Roster& roster,
                 bool wide)
      : linked_(std::move(linked)),
        graph_(library.data.graph),
        search_(library, roster),
        wide_(wide) {}

  void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                  RowSink sink) override {
    for (const NodeId& u : sources)
      graph_.degree(u) > 0 ? linked_->score_rows({&u, 1}, request, sink) : sink(score(u));
  }

  std::vector<std::string> reasons(NodeId source, std::span<const NodeId> targets) override {
    if (graph_.degree(source) > 0) return linked_->reasons(source, targets);
    if (source != scored_) score(source);
    std::vector<std::string> all;
    for (const NodeId v : targets) all.push_back(search_.reasons(v));
    return all;
  }

 private:
  Row score(NodeId source) { return search_.score(search_.newcomer_of(scored_ = source), wide_); }

  std::unique_ptr<Scorer> linked_;
  const Graph& graph_;
  PartnerSearch search_;
  bool wide_;
  NodeId scored_ = kNoNode;
};

class NewcomerModel final : public Model {
 public:
  NewcomerModel(const Model& linked, Library library, Roster roster, bool wide)
      : linked_(linked), library_(std::move(library)), roster_(std::move(roster)), wide_(wide) {}

  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Context& context) const override {
    return std::make_unique<NewcomerScorer>(linked_.scorer(context), library_, roster_, wide_);
  }
  [[nodiscard]] bool gives_reasons() const override { return true; }

 private:
  const Model& linked_;
  Library library_;
  Roster roster_;
  bool wide_;
};

}  // namespace

PartnerSearch::PartnerSearch(const Library& library, const Roster& roster)
    : library_(library), roster_(roster), search_(library), ties_(library.data.author_count()) {}

Newcomer PartnerSearch::newcomer_of(NodeId author) const {
  constexpr std::size_t kLatestPapers = 10;
  const Corpus& corpus = *library_.data.corpus;
  const auto all = library_.index.papers_of[author];
  std::vector<PaperId> papers(all.begin(), all.end());
  std::ranges::stable_sort(papers, std::greater(),
                           [&](PaperId paper) { return corpus.years[paper]; });
  papers.resize(std::min(papers.size(), kLatestPapers));
  std::string text;
  std::vector<float> mean(papers.empty() ? 0 : library_.vectors.width);
  for (const PaperId paper : papers) {
    text.append(text_of_paper(corpus, paper)).append(". ");
    for (std::size_t i = 0; i < mean.size(); ++i)
      mean[i] += library_.vectors[paper][i] / static_cast<float>(papers.size());
  }
  Newcomer newcomer{.work = Query(text, library_.index),
                    .institution = roster_.institutions.of_author[author],
                    .country = roster_.countries.of_author[author],
                    .author = author};
  newcomer.work.vector = std::move(mean);
  return newcomer;
}

void PartnerSearch::follow_coauthors() {
  const Corpus& corpus = *library_.data.corpus;
  const Recency recency(library_.index.last_year, 0.8F);
  const auto share = [&](PaperId paper) {
    return recency(corpus.years[paper]) / static_cast<double>(corpus.teams.size_of(paper));
  };
  ties_.clear();
  for (const NodeId coauthor : newcomer_.coauthors) {
    double total = 0.5;
    for (const PaperId paper : library_.index.papers_of[coauthor]) total += share(paper);
    const double scale = std::sqrt(total * static_cast<double>(newcomer_.coauthors.size()));
    for (const PaperId paper : library_.index.papers_of[coauthor]) {
      for (const NodeId v : corpus.teams[paper]) ties_.add(v, share(paper) / scale);
    }
  }
}

Row PartnerSearch::score(Newcomer newcomer, bool wide) {
  // These bound the work for each of a large network's solo authors.
  constexpr std::size_t kPostings = 20'000;
  const std::size_t papers = wide ? 3000 : 300;
  const std::size_t colleagues = wide || newcomer.author == kNoNode ? 1000 : 100;

  newcomer_ = std::move(newcomer);
  search_.match(std::move(newcomer_.work),
                newcomer_.author == kNoNode ? ExpertSearch::kAllPostings : kPostings);
  const SparseRow& relevance = search_.relevance(papers);
  follow_coauthors();
  targets_.assign(relevance.touched().begin(), relevance.touched().end());
  for (const NodeId v : ties_.touched()) {
    if (relevance[v] == 0) targets_.push_back(v);
  }
  if (newcomer_.institution != kNoNode) {
    const auto staff = roster_.staff[newcomer_.institution];
    for (const NodeId v : staff.first(std::min(staff.size(), colleagues))) {
      if (relevance[v] == 0 && ties_[v] == 0) targets_.push_back(v);
    }
  }
  std::erase_if(targets_, [&](NodeId v) {
    return v == newcomer_.author || std::ranges::any_of(newcomer_.coauthors, [&](NodeId known) {
             return v == known || library_.data.people.may_be_one(v, known);
           });
  });

  double most = 1e-30;
  scores_.clear();
  for (const NodeId v : targets_) {
    double sum = 0;
    for (const PaperId paper : library_.index.papers_of[v]) {
      if (const double likeness = search_.likeness(paper); likeness > 0)
        sum += likeness * likeness * search_.credit(paper, v);
    }
    most = std::max(most, scores_.emplace_back(sum));
  }
  const PartnerWeights& weights = newcomer_.coauthors.empty() ? kAlone : kWithCoauthors;
  const auto shares = [](const Roster::Places& places, NodeId v, std::uint32_t own) {
    return own != kNoNode && places.of_author[v] == own;
  };
  double sum = 0;
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    const NodeId v = targets_[i];
    const double text = std::log(scores_[i] / most + 0.003);
    const double activity = std::log(roster_.activity[v] + 0.05);
    double margin = weights.text * text + weights.activity * activity;
    if (weights.tie != 0) margin += weights.tie * std::log(ties_[v] + 0.01);
    if (shares(roster_.countries, v, newcomer_.country)) margin += weights.country;
    if (shares(roster_.institutions, v, newcomer_.institution)) {
      margin += weights.colleague + weights.size * std::log(roster_.sizes[newcomer_.institution]) +
                weights.colleague_text * text + weights.colleague_activity * activity;
    }
    sum += scores_[i] = std::exp(margin);
  }
  for (double& score : scores_) score *= kSumOfScores / sum;
  return {newcomer_.author, targets_, scores_, scores_};
}

std::vector<std::string> PartnerSearch::common_coauthors(NodeId partner) const {
  std::vector<std::string> names;
  for (const NodeId coauthor : newcomer_.coauthors) {
    if (library_.data.graph.linked(coauthor, partner))
      names.emplace_back(library_.data.names[coauthor]);
  }
  return names;
}

std::string PartnerSearch::reasons(NodeId partner) {
  std::string text;
  if (const auto names = common_coauthors(partner); !names.empty())
    append_item(text, "both wrote with " + listed(names));
  const bool colleague = newcomer_.institution != kNoNode &&
                         roster_.institutions.of_author[partner] == newcomer_.institution;
  if (colleague)
    append_item(text, fmt::format("both are at {}", roster_.institutions.name_of(partner)));
  std::vector<std::string> phrases = search_.phrases(partner, 2);
  for (std::string& phrase : phrases) phrase = fmt::format("“{}”", phrase);
  if (!phrases.empty()) {
    append_item(text, "both write on " + listed(phrases));
  } else if (!search_.closest_papers(partner, 1).empty()) {
    append_item(text, "they write on similar topics");
  }
  if (!colleague && newcomer_.country != kNoNode &&
      roster_.countries.of_author[partner] == newcomer_.country)
    append_item(text, fmt::format("both work in {}", roster_.countries.name_of(partner)));
  return text;
}

std::unique_ptr<Model> with_newcomers(const Model& model, Library library, Roster roster,
                                      bool wide) {
  return std::make_unique<NewcomerModel>(model, std::move(library), std::move(roster), wide);
}

}  // namespace tiecast
