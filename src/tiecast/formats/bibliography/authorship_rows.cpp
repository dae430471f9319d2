#include "tiecast/formats/bibliography/authorship_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace tiecast {

std::string work_key(std::string_view doi, std::int16_t year, std::string_view title) {
  std::string key = plain_doi(doi);
  if (!key.empty() || title.empty() || marks_missing(title)) return key;
  return fmt::format("{} {}", year, ascii_lower(title));
}

void AuthorshipRows::add(const TableReader& row, const PaperRecord& record) {
  std::string key(row[paper_column_]);
  if (key.empty() || marks_missing(key)) key = work_key(record.doi, record.year, record.title);
  if (key.empty()) row.fail("the row does not say which paper it is about.");
  const std::uint32_t paper = keys_.intern(key);
  years_.resize(keys_.size(), kNoYear);
  if (years_[paper] == kNoYear) years_[paper] = record.year;
  if (record.year != kNoYear && record.year != years_[paper]) {
    row.fail(fmt::format("the paper {} has another year on an earlier row.", excerpt(key)));
  }
  order_.push_back({paper, parse_integer(row[position_column_]).value_or(0), rows_.size()});
  rows_.add(record);
}

void AuthorshipRows::flush(const Origin& source, ParsedRecords& parsed) {
  rows_.flush();
  // Without a column of positions the byline is alphabetical, so that rows may come in any order.
  const auto name = [&](const Row& row) {
    const auto byline = rows_.byline(row.row);
    const Spelling first = byline.empty() ? Spelling() : rows_.spelling(byline.front());
    return std::tuple(first.name, first.id, rows_.institutions[rows_.offsets[row.row]]);
  };
  std::ranges::sort(order_, [&](const Row& a, const Row& b) {
    if (a.paper != b.paper || a.position != b.position)
      return std::tie(a.paper, a.position) < std::tie(b.paper, b.position);
    return name(a) < name(b);
  });
  PaperRecord paper;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const PaperId row = order_[i].row;
    for (std::uint64_t m = rows_.offsets[row]; m < rows_.offsets[row + 1]; ++m) {
      paper.authors.push_back(
          {rows_.spelling(rows_.mentions[m]), rows_.institutions[m], rows_.countries[m]});
    }
    paper.title = std::max(paper.title, rows_.titles[row]);
    paper.venue = std::max(paper.venue, rows_.venues[row]);
    paper.keywords = std::max(paper.keywords, rows_.keywords[row]);
    paper.doi = std::max(paper.doi, rows_.dois[row]);
    if (i + 1 < order_.size() && order_[i + 1].paper == order_[i].paper) continue;
    paper.year = years_[order_[i].paper];
    parsed.add_paper(paper, source);
    paper.clear();
  }
}

}  // namespace tiecast
