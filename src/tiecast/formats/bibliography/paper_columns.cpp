#include "tiecast/formats/bibliography/paper_columns.hpp"

#include "tiecast/table/columns.hpp"

namespace tiecast {

PaperColumns::PaperColumns(const Origin& source, const Header& header, const Dialect& dialect,
                           const ColumnNames& names)
    : authors(author_columns(header, dialect, names)) {
  const auto find = [&](const std::string& named, std::string_view usual) {
    return require_named_column(source, header, named, usual);
  };
  const bool own = dialect.style == NameStyle::own;
  full_names = names.authors.empty() ? header.find(dialect.full_names) : kNoColumn;
  ids = find(names.author_ids, dialect.ids);
  paper = find(names.paper, kPaperKeys);
  year = require_year_column(source, header, names.year, dialect.year_column(header));
  early_date = names.year.empty() ? header.find(dialect.early_date) : kNoColumn;
  orcids = ids == kNoColumn ? header.find(dialect.orcids) : kNoColumn;
  matched_by = own && names.authors.empty() && names.author_ids.empty() ? header.find("matchedby")
                                                                        : kNoColumn;
  for (const FieldSpec& spec : kPaperFields) {
    const std::string& named = names.fields[spec.field];
    fields[spec.field] = named.empty() ? dialect.column_of(header, spec.field) : find(named, {});
  }
  // Beside a title, "publication" is the journal.
  const bool identified = columns_needed({fields[PaperField::title], fields[PaperField::doi]}) > 0;
  std::size_t& publication = identified ? fields[PaperField::venue] : paper;
  if (publication == kNoColumn) publication = header.find("publication");
  source_id = own || !names.paper.empty() ? paper : header.find(dialect.paper);
  emails = header.find("em emailaddresses emails email");
  all_addresses = header.find(dialect.all_addresses);
  position = header.find("position authorposition authororder order rank");
  if (!names.fields[PaperField::keywords].empty()) return;
  for (const std::string_view key : split_words(dialect.keys_of(PaperField::keywords))) {
    const std::size_t column = header.find(key);
    if (column != kNoColumn && column != fields[PaperField::keywords])
      further_keywords.push_back(column);
  }
}

std::vector<std::size_t> PaperColumns::of_names() const {
  if (full_names != kNoColumn) return {full_names};
  std::vector<std::size_t> columns;
  for (const AuthorColumn& column : authors) {
    columns.push_back(column.names);
    if (column.given != kNoColumn) columns.insert(columns.end(), {column.given, column.middle});
  }
  std::erase(columns, kNoColumn);
  return columns;
}

std::vector<std::size_t> PaperColumns::all() const {
  std::vector<std::size_t> columns = of_names();
  columns.insert(columns.end(), {authors.front().names, ids, paper, source_id, year, all_addresses,
                                 emails, position, early_date, orcids, matched_by});
  for (const FieldSpec& spec : kPaperFields) columns.push_back(fields[spec.field]);
  columns.insert(columns.end(), further_keywords.begin(), further_keywords.end());
  std::erase(columns, kNoColumn);
  return columns;
}

}  // namespace tiecast
