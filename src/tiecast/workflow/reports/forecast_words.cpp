#include "tiecast/workflow/reports/forecast_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/report/markup.hpp"
#include "tiecast/report/wording.hpp"

namespace tiecast {
namespace {

/// One row of `predict`, by the names of its columns. What it lacks is empty.
class PairRow {
 public:
  PairRow(const Table& table, std::size_t row) : table_(table), row_(row) {}

  [[nodiscard]] std::string text(const std::string& column) const {
    return get<std::string>(column);
  }
  [[nodiscard]] double number(const std::string& column) const { return get<double>(column); }
  /// As in the list of someone who has only written alone.
  [[nodiscard]] bool lacks_chance() const { return number("chance") == 0 && number("score") > 0; }
  /// "Ana Adler (Univ Oslo)"
  [[nodiscard]] std::string placed(const std::string& side) const {
    const std::string name = text(side);
    const std::string institution = text(side + "_institution");
    return institution.empty() || name.find(institution) != std::string::npos
               ? name
               : fmt::format("{} ({})", name, institution);
  }

 private:
  template <class T>
  [[nodiscard]] T get(const std::string& column) const {
    const auto found = std::ranges::find(table_.columns, column, &Column::name);
    if (found == table_.columns.end()) return {};
    const T* value = std::get_if<T>(&table_.rows[row_][found - table_.columns.begin()]);
    return value == nullptr ? T() : *value;
  }

  const Table& table_;
  std::size_t row_;
};

std::string forecast_headline(const Forecast& forecast, const report::ExplorerFacts& facts) {
  if (facts.pairs.rows.empty()) return "No pair of the kind asked for has any evidence.";
  const PairRow best(facts.pairs, 0);
  const std::string& kind = facts.kind;
  const PredictOptions& options = forecast.options();
  // The best of a narrowed list is not the best of all.
  const bool narrowed = !options.filters.empty() || !options.authors.empty() || kind == "listed";
  std::string text = fmt::format("{}{} and {} {}", narrowed ? "Of the pairs asked for, " : "",
                                 best.text("source"), best.text("target"),
                                 kind == "fading"   ? "are the close partners least likely to go on"
                                 : kind == "repeat" ? "are the likeliest to work together again"
                                 : kind == "new"    ? "are the likeliest to start working together"
                                                    : "are the likeliest to work together");
  if (!facts.chances) return text + '.';
  if (best.lacks_chance()) {
    return fmt::format("{}. Their chance is not known, because {} has no {} in these papers.", text,
                       best.text("source"), report::nouns_of(forecast.data()).partner);
  }
  text += fmt::format(". Their chance of a joint paper within {} is {}",
                      counted(facts.horizon, "year"), report::percent_text(best.number("chance")));
  if (const double usual = best.number("base_rate"); usual > 0) {
    const bool linked = usual != *parse_number(fmt::format("{:.2g}", forecast.base_rate(false)));
    text += fmt::format(", against {} for a usual pair that {} worked together",
                        report::percent_text(usual), linked ? "has" : "has not");
  }
  return text + '.';
}

std::string forecast_basis(const Dataset& data) {
  const std::string people = report::nouns_of(data).count(data.author_count());
  if (!data.corpus) {
    return fmt::format("This draws on a network of {} and {}.", people,
                       counted(data.graph.link_count(), "link"));
  }
  const std::optional<YearRange> years = year_range(*data.corpus);
  return fmt::format("This draws on {}{}, by {}. Other work is unknown to it.",
                     counted(data.corpus->paper_count(), "paper"),
                     years ? fmt::format(" from {} to {}", years->first, years->last) : "", people);
}

Table plain_pairs(const Dataset& data, const report::ExplorerFacts& facts) {
  Table table{{report::nouns_of(data).one, "with", facts.chances ? "chance" : "score", "why"}};
  for (std::size_t i = 0; i < facts.pairs.rows.size(); ++i) {
    const PairRow row(facts.pairs, i);
    std::string why = row.text("reasons");
    if (why.empty() && !row.text("common_coauthors").empty())
      why = "both worked with " + row.text("common_coauthors");
    std::string chance =
        row.lacks_chance() ? "not known" : report::percent_text(row.number("chance"));
    table.rows.push_back({row.placed("source"), row.placed("target"),
                          facts.chances ? Cell(std::move(chance)) : Cell(row.number("score")),
                          std::move(why)});
  }
  return table;
}

}  // namespace

std::string kind_of_pairs(const PredictOptions& options) {
  if (options.fading) return "fading";
  if (!options.pairs.empty()) return "listed";
  return options.links == Links::fresh ? "new" : options.links == Links::repeat ? "repeat" : "all";
}

report::Report forecast_in_words(const Forecast& forecast, const report::ExplorerFacts& facts,
                                 std::uint64_t rows) {
  const Dataset& data = forecast.data();
  const bool fading = forecast.options().fading;
  report::Report page{fading ? "Collaborations that may fade"
                      : data.unit == "author"
                          ? "Who may work with whom"
                          : fmt::format("Which {} may work together", report::nouns_of(data).many),
                      {forecast_headline(forecast, facts), forecast_basis(data)}};
  page.method = {fmt::format(
      "The forecast comes from the method {}. {}", forecast.method(),
      facts.chances ? fmt::format("A chance is that of a joint paper within {}.",
                                  counted(facts.horizon, "year"))
                    : "Its scores put pairs in order, and are not chances. The command tiecast "
                      "evaluate shows how often such forecasts come true.")};
  if (const std::string account = forecast.account(); !account.empty())
    page.method.emplace_back(account);
  if (facts.pairs.rows.size() < rows) {
    page.method.emplace_back(fmt::format("The page opens with the best {} of the result's {}.",
                                         counted(facts.pairs.rows.size(), "pair"),
                                         counted(rows, "row")));
  }
  if (facts.pairs.rows.empty()) return page;
  page.sections = {{"The pairs",
                    {},
                    {},
                    {{fading ? "The least likely to go on come first" : "The likeliest come first",
                      "", plain_pairs(data, facts)}}}};
  return page;
}

}  // namespace tiecast
