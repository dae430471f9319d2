// Each workflow's result as figures and the text of a page.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "tiecast/report/explorer.hpp"
#include "tiecast/report/report.hpp"
#include "tiecast/workflow/network_map.hpp"

namespace tiecast {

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

report::Report embedding_report(const Embedding& embedding, const AuthorMap& map);
/// The pairs are positions in the map's points.
report::Report network_map_report(const Dataset& data, const AuthorMap& map,
                                  std::span<const Pair> links, std::span<const Pair> predicted);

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
  [[nodiscard]] std::vector<Row> best_pairs() const;

  const Forecast& forecast_;
  std::uint64_t row_count_ = 0;
  std::vector<Row> best_;
  /// The lists that the rows amount to, where they come by author or from a table of pairs.
  std::vector<report::SuggestionList> lists_;
  std::unordered_map<NodeId, std::size_t> list_index_;
};

}  // namespace tiecast
