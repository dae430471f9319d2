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
  if (key.empty() || marks_missing(key))
    key = work_key(record.text(PaperField::doi), record.year, record.text(PaperField::title));
  if (key.empty()) {
    row.fail(
        "the row does not say which paper it is about. Where cells were merged, or left empty to "
        "repeat the one above, fill them in.");
  }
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
    return std::tuple(first.name, first.id,
                      rows_[PaperField::institutions].items(rows_.offsets[row.row]).bytes());
  };
  std::ranges::sort(order_, [&](const Row& a, const Row& b) {
    if (a.paper != b.paper || a.position != b.position)
      return std::tie(a.paper, a.position) < std::tie(b.paper, b.position);
    return name(a) != name(b) ? name(a) < name(b) : rows_.fields_before(a.row, b.row);
  });
  PaperRecord paper;
  ByField<TextSpan> of_paper;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const PaperId row = order_[i].row;
    for (const FieldSpec& spec : kPaperFields) {
      const FieldColumn::Builder& column = rows_[spec.field];
      if (column.empty()) continue;
      if (spec.shape != FieldSpec::list_by_author) {
        // Rows should agree. Where they do not, their order must not decide.
        if (std::ranges::lexicographical_compare(of_paper[spec.field], column.items(row)))
          of_paper[spec.field] = column.items(row);
        continue;
      }
      for (std::uint64_t m = rows_.offsets[row]; m < rows_.offsets[row + 1]; ++m) {
        for (const std::string_view item : column.items(m))
          paper.add(spec.field, item, paper.authors.size() + m - rows_.offsets[row]);
      }
    }
    for (const std::uint32_t spelling : rows_.byline(row))
      paper.authors.push_back(rows_.spelling(spelling));
    if (i + 1 < order_.size() && order_[i + 1].paper == order_[i].paper) continue;
    paper.year = years_[order_[i].paper];
    for (const FieldSpec& spec : kPaperFields) {
      for (const std::string_view item : std::exchange(of_paper[spec.field], {}))
        paper.add(spec.field, item);
    }
    parsed.add_paper(paper, source);
    paper.clear();
  }
}

}  // namespace tiecast
