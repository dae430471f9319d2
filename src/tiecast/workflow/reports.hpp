// Each workflow's result as figures and the text of a page.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "tiecast/report/explorer.hpp"
#include "tiecast/report/report.hpp"

namespace tiecast {

namespace learn {
class Matrix;
}
class Forecast;
struct Description;
struct Embedding;
struct ErgmOptions;
struct ErgmResult;
struct EvaluateOptions;
struct Evaluation;
struct Prediction;

report::Report evaluation_report(const Evaluation& evaluation, const EvaluateOptions& options);

report::Report description_report(const Dataset& data, const Description& description,
                                  const Context& context);

/// Adds goodness of fit where it was not asked for, if the network is small enough to make it
/// quick.
ErgmResult with_goodness_of_fit(ErgmResult result, const Dataset& data, ErgmOptions options,
                                const Context& context);
/// Throws FitError for a fit that failed.
report::Report ergm_report(const ErgmResult& result);

/// More points than this would neither show nor load quickly, so the best connected are taken.
inline constexpr std::size_t kMostMappedAuthors = 50'000;

/// Authors with a link, placed by t-SNE of their vectors and grouped by Infomap.
struct AuthorMap {
  std::vector<report::MapPoint> points;
  double tsne_seconds = 0;
  double infomap_seconds = 0;
};

AuthorMap map_authors(const Graph& graph, const learn::Matrix& vectors, const Context& context);
report::Report embedding_report(const Embedding& embedding, const AuthorMap& map);

/// Keeps what a report needs from a forecast's rows as they pass.
class ForecastReport {
 public:
  /// The forecast must outlive this.
  explicit ForecastReport(const Forecast& forecast) : forecast_(forecast) {}

  void add(const Prediction& prediction, std::span<const Cell> cells);
  /// With `searchable`, this ranks the lists of other authors too, for the search box.
  [[nodiscard]] report::Report finish(bool searchable) const;

 private:
  struct Row {
    NodeId source;
    NodeId target;
    double score;
    std::vector<Cell> cells;
  };

  [[nodiscard]] std::vector<report::SuggestionList> lists_of(std::span<const NodeId> authors) const;
  [[nodiscard]] std::vector<NodeId> searchable_authors(std::vector<NodeId> first) const;
  [[nodiscard]] std::vector<Message> finding(const std::vector<Row>& best) const;

  const Forecast& forecast_;
  std::uint64_t row_count_ = 0;
  std::vector<Row> best_;
  /// The lists that the rows amount to, where they come by author or from a table of pairs.
  std::vector<report::SuggestionList> lists_;
  std::unordered_map<NodeId, std::size_t> list_index_;
};

}  // namespace tiecast
