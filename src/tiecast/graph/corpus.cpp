#include "tiecast/graph/corpus.hpp"

#include <algorithm>

namespace tiecast {
namespace {

FieldColumn select_rows(const FieldColumn& column, const std::vector<bool>& keep) {
  if (column.empty()) return {};
  FieldColumn::Builder kept(!column.arrays().starts.empty());
  std::size_t rows = 0;
  for (std::size_t row = 0; row < keep.size(); ++row) {
    if (!keep[row]) continue;
    for (const std::string_view item : column.items(row)) kept.add(rows, item);
    ++rows;
  }
  return std::move(kept).build(rows);
}

}  // namespace

std::optional<YearRange> year_range(const Corpus& corpus) {
  std::optional<YearRange> range;
  for (const int year : corpus.years) {
    if (year == kNoYear) continue;
    range = range ? YearRange{std::min(range->first, year), std::max(range->last, year)}
                  : YearRange{year, year};
  }
  return range;
}

Corpus select_papers(const Corpus& corpus, const std::vector<bool>& keep, FieldSet fields) {
  IdLists::Builder teams;
  std::vector<std::int16_t> years;
  std::vector<bool> keep_authorship;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    keep_authorship.insert(keep_authorship.end(), corpus.teams[paper].size(), keep[paper]);
    if (!keep[paper]) continue;
    teams.add(corpus.teams[paper]);
    years.push_back(corpus.years[paper]);
  }
  Corpus selected{std::move(teams).build(), std::move(years)};
  for (const FieldSpec& spec : kPaperFields) {
    if (!fields.has(spec.field)) continue;
    selected.fields[spec.field] = select_rows(
        corpus[spec.field], spec.shape == FieldSpec::list_by_author ? keep_authorship : keep);
  }
  return selected;
}

}  // namespace tiecast
