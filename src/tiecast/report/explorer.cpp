#include "tiecast/report/explorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "tiecast/graph/careers.hpp"
#include "tiecast/report/markup.hpp"

namespace tiecast::report {
namespace {

/// Numbers values in the order they first turn up.
template <class Key>
class Numbering {
 public:
  std::size_t operator()(const Key& key) {
    const auto [entry, added] = numbers_.try_emplace(key, keys.size());
    if (added) keys.push_back(key);
    return entry->second;
  }

  std::vector<Key> keys;

 private:
  std::unordered_map<Key, std::size_t> numbers_;
};

template <class Item>
std::string json_array(std::size_t count, Item item) {
  std::string json = "[";
  for (std::size_t i = 0; i < count; ++i) json.append(i > 0 ? "," : "").append(item(i));
  return json + ']';
}

std::string json_cell(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return script_string(*text);
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return std::to_string(*count);
  const auto* real = std::get_if<double>(&cell);
  return real != nullptr && std::isfinite(*real) ? fmt::format("{:.7g}", *real) : "null";
}

std::string json_table(const Table& table) {
  return fmt::format(
      R"({{"columns":{},"rows":{}}})",
      json_array(table.columns.size(),
                 [&](std::size_t i) { return script_string(table.columns[i].name); }),
      json_array(table.rows.size(), [&](std::size_t i) {
        return json_array(table.columns.size(),
                          [&](std::size_t j) { return json_cell(table.rows[i][j]); });
      }));
}

}  // namespace

// A career is [papers, first year, last year, institution].
// A suggestion is [author, score, phrase...]. Phrases of reasons recur, so each is stored once.
std::string explorer_data(const Dataset& data, const std::vector<SuggestionList>& lists,
                          const ExplorerFacts& facts) {
  Numbering<NodeId> authors;
  Numbering<std::string_view> phrases;
  for (const SuggestionList& list : lists) authors(list.author);
  const std::string suggestions = json_array(lists.size(), [&](std::size_t i) {
    const SuggestionList& list = lists[i];
    return json_array(list.suggestions.size(), [&](std::size_t j) {
      const auto [target, score] = list.suggestions[j];
      std::string json =
          fmt::format("[{},{:.5g}", authors(target), std::isfinite(score) ? score : 0);
      std::string_view rest = list.reasons.empty() ? std::string_view() : list.reasons[j];
      while (!rest.empty()) {
        const std::string_view phrase = rest.substr(0, rest.find("; "));
        json += ',' + std::to_string(phrases(phrase));
        rest.remove_prefix(std::min(rest.size(), phrase.size() + 2));
      }
      return json + ']';
    });
  });
  const std::string coauthors = json_array(authors.keys.size(), [&](std::size_t i) {
    std::vector<std::pair<float, NodeId>> closest;
    data.graph.for_each_neighbor(authors.keys[i],
                                 [&](NodeId v, float weight) { closest.emplace_back(-weight, v); });
    std::ranges::sort(closest);
    return json_array(closest.size(),
                      [&](std::size_t j) { return std::to_string(authors(closest[j].second)); });
  });
  const std::string names = json_array(authors.keys.size(), [&](std::size_t i) {
    return script_string(data.names[authors.keys[i]]);
  });
  const Careers careers = careers_of(data);
  const std::string sketches =
      json_array(careers.spans.empty() ? 0 : authors.keys.size(), [&](std::size_t i) {
        const NodeId u = authors.keys[i];
        const auto [papers, first, last] = careers.spans[u];
        return fmt::format("[{},{},{},{}]", papers, std::max<int>(first, 0), std::max<int>(last, 0),
                           phrases(careers.institutions.empty() ? "" : careers.institutions[u]));
      });
  const std::string texts = json_array(
      phrases.keys.size(), [&](std::size_t i) { return script_string(phrases.keys[i]); });
  return fmt::format(
      R"({{"unit":{},"kind":"{}","chances":{},"horizon":{},"baseRates":[{:.2g},{:.2g}],)"
      R"("aboutFirst":{},"pairs":{},"names":{},"careers":{},"coauthors":{},"lists":{},"phrases":{}}})",
      script_string(data.unit), facts.kind, facts.chances, facts.horizon, facts.base_rates[0],
      facts.base_rates[1], facts.about_first, json_table(facts.pairs), names, sketches, coauthors,
      suggestions, texts);
}

}  // namespace tiecast::report
