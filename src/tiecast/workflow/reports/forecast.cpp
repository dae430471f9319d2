#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "tiecast/report/wording.hpp"
#include "tiecast/workflow/predict.hpp"
#include "tiecast/workflow/reports/forecast_words.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kMostPageRows = 100;
constexpr std::size_t kLongestPageList = 25;
constexpr std::size_t kMostNeighborhoods = 20;
/// Authors whose lists a page holds. A model fitted for a few named authors may be slow per row.
constexpr std::size_t kMostSearchable = 50'000;
constexpr std::size_t kSearchableAroundNamed = 2'000;

std::optional<std::size_t> column_of(const Forecast& forecast, std::string_view name) {
  const auto found = std::ranges::find(forecast.columns(), name, &Column::name);
  if (found == forecast.columns().end()) return {};
  return found - forecast.columns().begin();
}

/// Such an author's scores only order their list, even where all others are chances.
bool lacks_chances(const Forecast& forecast, NodeId author) {
  const Dataset& data = forecast.data();
  return data.graph.degree(author) == 0 && data.corpus && column_of(forecast, "chance");
}

template <class Row>
void keep_best_rows(std::vector<Row>& rows) {
  std::ranges::stable_sort(rows, std::greater(), &Row::score);
  if (rows.size() > kMostPageRows) rows.erase(rows.begin() + kMostPageRows, rows.end());
}

void add_to_list(report::SuggestionList& list, report::Suggestion suggestion,
                 const std::string* reason) {
  const auto place = std::ranges::upper_bound(list.suggestions, suggestion.score, std::greater(),
                                              &report::Suggestion::score) -
                     list.suggestions.begin();
  list.suggestions.insert(list.suggestions.begin() + place, suggestion);
  if (reason != nullptr) list.reasons.insert(list.reasons.begin() + place, *reason);
  if (list.suggestions.size() <= kLongestPageList) return;
  list.suggestions.pop_back();
  if (reason != nullptr) list.reasons.pop_back();
}

}  // namespace

void ForecastReport::add(const Prediction& prediction, std::span<const Cell> cells) {
  const auto [source, target, score] = prediction;
  ++row_count_;
  const double standing = lacks_chances(forecast_, source) ? 0 : score;
  if (best_.size() < kMostPageRows || standing > best_[kMostPageRows - 1].score) {
    best_.push_back({source, target, standing, {cells.begin(), cells.end()}});
    if (best_.size() % kMostPageRows == 0) keep_best_rows(best_);
  }
  const PredictOptions& options = forecast_.options();
  if (forecast_.sources().empty() && options.pairs.empty()) return;
  const auto column = column_of(forecast_, "reasons");
  const auto list = [&](NodeId author, NodeId other, double value) {
    if (lists_.size() == kMostSearchable && !list_index_.contains(author)) return;
    const auto [entry, added] = list_index_.try_emplace(author, lists_.size());
    if (added) lists_.push_back({author});
    add_to_list(lists_[entry->second], {other, value},
                column ? std::get_if<std::string>(&cells[*column]) : nullptr);
  };
  list(source, target, score);
  if (!options.pairs.empty()) list(target, source, score);
}

std::vector<report::SuggestionList> ForecastReport::lists_of(
    std::span<const NodeId> authors) const {
  const PredictOptions& options = forecast_.options();
  std::vector<report::SuggestionList> lists;
  std::vector<NodeId> missing;
  std::vector<std::size_t> places;
  for (const NodeId author : authors) {
    const auto kept = list_index_.find(author);
    if (kept == list_index_.end() && options.pairs.empty()) {
      missing.push_back(author);
      places.push_back(lists.size());
    }
    lists.push_back(kept == list_index_.end() ? report::SuggestionList{author}
                                              : lists_[kept->second]);
  }
  const std::size_t length =
      std::min(options.per_author.value_or(kDefaultPerAuthor), kLongestPageList);
  auto place = places.begin();
  forecast_.own_lists(missing, length, [&](const Ranking::List& ranked) {
    report::SuggestionList& list = lists[*place++];
    for (const Prediction& each : ranked.predictions)
      list.suggestions.push_back({each.target, each.score});
    list.reasons = ranked.reasons;
  });
  return lists;
}

// Outwards from the authors of the result, so that a reader's next click most likely has a list.
std::vector<NodeId> ForecastReport::searchable_authors(std::vector<NodeId> first) const {
  const Graph& graph = forecast_.data().graph;
  const PredictOptions& options = forecast_.options();
  const std::size_t most = options.authors.empty() ? kMostSearchable : kSearchableAroundNamed;
  std::vector<NodeId> authors;
  std::vector<bool> taken(graph.node_count());
  const auto take = [&](NodeId author) {
    if (authors.size() == most || taken[author]) return;
    taken[author] = true;
    authors.push_back(author);
  };
  for (const Row& row : best_) first.insert(first.end(), {row.source, row.target});
  for (const report::SuggestionList& list : lists_) first.push_back(list.author);
  std::ranges::for_each(first, take);
  if (!options.pairs.empty()) return authors;
  std::size_t visited = 0;
  while (visited < authors.size()) std::ranges::for_each(graph.neighbors(authors[visited++]), take);
  for (NodeId author = 0; author < graph.node_count(); ++author) take(author);
  return authors;
}

// Where the rows come by author, a pair may be in two lists.
std::vector<ForecastReport::Row> ForecastReport::best_pairs() const {
  std::vector<Row> best = best_;
  keep_best_rows(best);
  std::set<std::pair<NodeId, NodeId>> seen;
  std::erase_if(best, [&](const Row& row) {
    return !seen.insert(std::minmax(row.source, row.target)).second;
  });
  return best;
}

report::Report ForecastReport::finish(bool searchable) const {
  const Dataset& data = forecast_.data();
  const PredictOptions& options = forecast_.options();
  std::vector<Row> best = best_pairs();
  report::ExplorerFacts facts{.pairs = {forecast_.columns()},
                              .kind = kind_of_pairs(options),
                              .chances = column_of(forecast_, "chance").has_value(),
                              .horizon = options.horizon,
                              .base_rates = {forecast_.base_rate(false), forecast_.base_rate(true)},
                              .about_first = options.authors.size() == 1 && !options.fading};
  for (Row& row : best) facts.pairs.rows.push_back(std::move(row.cells));
  report::Report page = forecast_in_words(forecast_, facts, row_count_);

  std::vector<NodeId> featured;
  if (!options.authors.empty()) {
    featured = forecast_.sources();
  } else if (data.author_count() > 0) {
    featured = {best.empty() ? 0 : best.front().source};
  }
  // The neighbourhoods draw suggestions, which fading pairs are not.
  featured.resize(std::min(featured.size(), options.fading ? 0 : kMostNeighborhoods));
  const bool everyone = searchable && !options.fading;
  const std::vector<report::SuggestionList> lists =
      lists_of(everyone ? searchable_authors(featured) : featured);
  const report::Nouns nouns = report::nouns_of(data);
  for (std::size_t i = 0; i < featured.size(); ++i) {
    page.explorer_figures.push_back(
        report::neighborhood({i == 0 ? "neighborhood" : fmt::format("neighborhood-{}", i + 1),
                              fmt::format("The neighbourhood of {}", data.names[featured[i]]),
                              fmt::format("The {}s so far are on the left, and suggestions on the "
                                          "right with the best at the top.",
                                          nouns.partner)},
                             data, featured[i], lists[i].suggestions,
                             facts.chances && !lacks_chances(forecast_, featured[i])));
  }
  if (searchable) page.explorer = report::explorer_data(data, lists, facts);
  if (everyone && lists.size() < data.author_count()) {
    page.method.emplace_back(fmt::format("This page holds the suggestions for {} of the {}.",
                                         with_commas(lists.size()), nouns.many));
  }
  return page;
}

}  // namespace tiecast
