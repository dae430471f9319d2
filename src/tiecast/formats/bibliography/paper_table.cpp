// Tables with one row per paper or per authorship, in any dialect.

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/authorship_rows.hpp"
#include "tiecast/formats/bibliography/named_addresses.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/bibliography/table_bylines.hpp"
#include "tiecast/formats/paper_queue.hpp"
#include "tiecast/formats/plausibility.hpp"
#include "tiecast/formats/printed_values.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

// One OpenAlex export prints each institution as a Python dictionary.
std::string_view institution_name(std::string_view item) {
  constexpr std::string_view kKey = "'display_name': ";
  const std::size_t at = item.find(kKey);
  if (at == std::string_view::npos || at + kKey.size() == item.size()) return item;
  std::string_view rest = item.substr(at + kKey.size() + 1);
  return take_until(rest, item[at + kKey.size()]);
}

/// Each address in Web of Science's plain text is a line that ends in a full stop, and bibliometrix
/// joins those lines with a space.
std::string with_lines_parted(std::string_view addresses) {
  std::string parted(addresses);
  bool in_names = false;
  for (std::size_t i = 0; i + 1 < parted.size(); ++i) {
    in_names = parted[i] == '[' || (in_names && parted[i] != ']');
    if (!in_names && parted[i] == '.' && parted[i + 1] == ' ') parted[i + 1] = ';';
  }
  return parted;
}

/// Turns rows into records.
class PaperRowReader {
 public:
  PaperRowReader(const Dialect& dialect, const PaperColumns& columns, const TableHabits& habits,
                 const Origin& source, ParsedRecords& parsed)
      : parsed_(parsed),
        dialect_(dialect),
        columns_(columns),
        source_(source),
        years_(parsed.years),
        separator_(habits.separator),
        source_id_(parsed.wants(PaperField::source_ids) ? columns.source_id : kNoColumn),
        bylines_(dialect, columns, habits, parsed.options),
        affiliations_(parsed) {
    for (const FieldSpec& spec : kPaperFields) {
      const bool by_author = spec.shape == FieldSpec::list_by_author;
      const auto tied = std::ranges::find(kPaperFields, spec.field, &FieldSpec::unassigned);
      if (columns.fields[spec.field] == kNoColumn) continue;
      if (by_author || tied != kPaperFields.end()) {
        affiliated_ = true;
      } else if (parsed.wants(spec.field)) {
        plain_fields_.push_back(spec.field);
      }
    }
    affiliated_ |= columns.all_addresses != kNoColumn || columns.emails != kNoColumn;
  }

  const PaperRecord& read(const TableReader& row) {
    paper_.clear();
    paper_.year = years_.read(row, columns_.year, source_);
    if (paper_.year == kNoYear)
      paper_.year = years_.read(row[columns_.early_date], source_, source_.position());
    const bool matched = columns_.matched(row);
    bylines_.read(row, paper_);
    for (const PaperField field : plain_fields_) {
      if (parsed_.wants(field, paper_)) read_field(field, row, columns_.fields[field]);
    }
    for (const std::size_t column : columns_.further_keywords)
      read_field(PaperField::keywords, row, column);
    // A list that tiecast wrote numbers its rows anew.
    if (!matched && source_id_ != kNoColumn && !marks_missing(row[source_id_]))
      paper_.add(PaperField::source_ids, plain_work_id(without_point_zero(row[source_id_])));
    if (affiliated_) read_affiliations(row);
    if (dialect_.layout == AddressLayout::bracketed) bylines_.mark_initials(row, paper_);
    return paper_;
  }

 private:
  [[nodiscard]] std::string_view list_separator() const {
    return dialect_.separator == "|" ? "|" : ";";
  }

  /// Null unless the cell is a list, held as one or printed with its items in quotation marks.
  const Fields* items_in(const TableReader& row, std::size_t column) {
    if (const Fields* list = row.list(column); list != nullptr || columns_.matched(row))
      return list;
    const std::optional<PrintedValue> printed = parse_printed(row[column]);
    if (!printed) return nullptr;
    items_.clear();
    for (const PrintedValue& item : printed->items) {
      if (!item.quoted && !(item.text.empty() && item.items.empty())) return nullptr;
      items_.push_back(paper_.keep(item.text));
    }
    return &items_;
  }

  void read_field(PaperField field, const TableReader& row, std::size_t column) {
    const std::string_view cell = row[column];
    // "NA" may be a title, a venue or a keyword.
    if (cell.empty() || (!kFingerprintFields.has(field) &&
                         (marks_missing(cell) || cell == "[No abstract available]")))
      return;
    if (spec_of(field).shape == FieldSpec::text) return paper_.add(field, cell);
    if (const Fields* items = items_in(row, column)) {
      for (const std::string_view item : *items) paper_.add(field, plain_work_id(item));
    } else if (field == PaperField::references && !dialect_.reference_start.empty() &&
               contains(cell, "|")) {
      for (std::string_view rest = cell; !rest.empty();) {
        const std::size_t end = std::min(rest.find(dialect_.reference_start), rest.size());
        paper_.add(field, rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
      }
    } else if (field == PaperField::keywords && contains(cell, "；") && !columns_.matched(row)) {
      for (const std::string_view part : split(cell, "；")) paper_.add_list(field, part);
    } else if (separator_ == "|" || list_separator() == "|") {
      for (const std::string_view part : split(cell, "|"))
        paper_.add_list(field, plain_work_id(part));
    } else {
      paper_.add_list(field, without_point_zero(cell));
    }
  }

  void read_affiliations(const TableReader& row) {
    read_addresses(row);
    affiliations_.add_emails(Affiliations::kWholePaper, row[columns_.emails]);
    for (const FieldSpec& spec : kPaperFields) {
      if (spec.shape == FieldSpec::list_by_author && spec.field != PaperField::addresses)
        read_lists(spec.field, row);
      if (!spec.unassigned) continue;
      for (const std::string_view item : split(row[columns_.fields[*spec.unassigned]], ";"))
        affiliations_.add(spec.field, Affiliations::kWholePaper, item);
    }
    affiliations_.move_into(paper_);
  }

  void read_addresses(const TableReader& row) {
    affiliations_.parses_addresses =
        columns_.fields[PaperField::institutions] == kNoColumn &&
        (dialect_.id_source != IdSource::openalex || dialect_.layout == AddressLayout::scopus) &&
        !columns_.matched(row);
    if (!affiliations_.parses_addresses && !affiliations_.keeps_addresses()) return;
    const std::string_view cell = row[columns_.fields[PaperField::addresses]];
    const std::size_t count = paper_.authors.size();
    if (dialect_.layout == AddressLayout::bracketed) {
      return affiliations_.add_bracketed(
          paper_, cell.ends_with('.') ? paper_.keep(with_lines_parted(cell)) : cell,
          row[columns_.all_addresses]);
    }
    if (dialect_.layout == AddressLayout::parenthesised)
      return affiliations_.add_parenthesised(count, cell);
    if (dialect_.layout == AddressLayout::by_position)
      return read_lists(PaperField::addresses, row);
    if (dialect_.layout == AddressLayout::embase) {
      NamedAddresses named(paper_, affiliations_);
      for (const std::string_view entry : split(cell, ". , ")) named.add_parenthesised(entry);
      return;
    }
    constexpr std::size_t kMostComparisons = 1 << 20;
    const Fields owners = split(cell, ";");
    const Fields addresses = split(row[columns_.all_addresses], ";");
    const bool aligned = owners.size() == count && count * addresses.size() <= kMostComparisons;
    for (const std::string_view address : addresses) {
      bool owned = false;
      for (std::size_t i = 0; aligned && i < count; ++i) {
        if (!contains(owners[i], address)) continue;
        affiliations_.add_address(i, address);
        owned = true;
      }
      if (!owned) affiliations_.add_address(Affiliations::kWholePaper, address);
    }
  }

  /// One entry per author, with "|" between an author's own. Any other count is the paper's.
  void read_lists(PaperField field, const TableReader& row) {
    const std::size_t column = columns_.fields[field];
    if (row[column].empty()) return;
    const Fields* listed = items_in(row, column);
    const Fields entries = listed != nullptr ? *listed : split(row[column], list_separator());
    // OpenAlex flattens its lists, so that an equal count would be chance.
    const bool aligned = entries.size() == paper_.authors.size() && list_separator() != "|";
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const std::size_t owner = paper_.authors.size() == 1 ? 0
                                : aligned                  ? i
                                                           : Affiliations::kWholePaper;
      for (const std::string_view item : split(entries[i], "|")) {
        if (item != "NA") affiliations_.add(field, owner, institution_name(item));
      }
    }
  }

  const ParsedRecords& parsed_;
  const Dialect& dialect_;
  const PaperColumns& columns_;
  const Origin& source_;
  YearCheck& years_;
  std::string_view separator_;
  std::size_t source_id_;
  BylineReader bylines_;
  /// The wanted fields that the table has, apart from affiliations.
  std::vector<PaperField> plain_fields_;
  bool affiliated_ = false;
  PaperRecord paper_;
  Affiliations affiliations_;
  Fields items_;
};

// Web of Science quotes nothing, but a spreadsheet that saves its file again does.
bool quotes_authors(std::string_view head, std::size_t column) {
  while (!head.empty()) {
    const Fields cells = split(take_until(head, '\n'), "\t");
    if (column < cells.size() && cells[column].starts_with('"')) return true;
  }
  return false;
}

std::string describe_paper_table(const Header& header, const Dialect& dialect,
                                 const PaperColumns& columns, bool authorships) {
  constexpr std::size_t kNamedColumns = 4;
  std::vector<std::string> titles;
  for (const std::size_t column : columns.of_names())
    titles.push_back(excerpt(header.titles[column]));
  if (titles.size() > kNamedColumns)
    titles = {titles[0], titles[1], counted(titles.size() - 2, "more column")};
  return fmt::format("{}, with authors in {} and {}",
                     authorships ? "a table of authorships" : dialect.title, listed(titles),
                     describe_years(header, columns.year));
}

void check_unused_columns(RowSource& source, const Header& layout, const PaperColumns& columns,
                          const TableHabits& habits, const ColumnNames& names) {
  const std::vector<std::size_t> used = columns.all();
  source.require_values([&](std::size_t column) { return std::ranges::count(used, column) > 0; });
  if (columns.year == kNoColumn && names.year.empty()) refuse_unused_years(source, layout, used);
  if (!habits.by_hand || !names.authors.empty()) return;
  refuse_unused_authors(source, layout, used, columns.of_names(),
                        !habits.lists && !habits.repeats && columns.authors.size() == 1);
}

}  // namespace

int paper_header_score(const Header& header, const ColumnNames& names) {
  // Spaces would cut names apart, and "Papers by author" is a title.
  if (header.separator == ' ') return 0;
  const Dialect& dialect = dialect_of(header);
  if (author_columns(header, dialect, names).empty()) return 0;
  int others = 0;
  for (const std::size_t column :
       {dialect.year_column(header), dialect.column_of(header, PaperField::title),
        dialect.column_of(header, PaperField::doi), header.find(kPaperKeys)}) {
    others += column == kNoColumn ? 0 : 1;
  }
  return names.authors.empty() ? 2 + 2 * others : 10 + others;
}

void read_paper_table(RowSource& source, const Header& header, ParsedRecords& parsed) {
  const ReadOptions& options = parsed.options;
  const Dialect* dialect = &dialect_of(header);
  PaperColumns columns(source, header, *dialect, options.columns);
  TableHabits habits{.separator = dialect->separator};
  if (!options.author_separator.empty()) {
    habits = {.separator = options.author_separator, .splits_east_asian = false};
  } else if (dialect->style == NameStyle::own) {
    habits = survey_table(source, header, columns);
  }
  if (const Dialect& known = dialect_of(header, habits.separator); &known != dialect) {
    dialect = &known;
    columns = PaperColumns(source, header, known, options.columns);
    habits = {.separator = known.separator};
  }
  Header layout = header;
  const std::size_t authors = columns.authors.front().names;
  layout.quoting =
      dialect->quoting || header.separator != '\t' || quotes_authors(source.text_head(), authors);
  check_unused_columns(source, layout, columns, habits, options.columns);
  if (habits.ids != TableHabits::papers && options.columns.paper.empty()) {
    if (habits.ids == TableHabits::authors && columns.ids == kNoColumn) columns.ids = columns.paper;
    columns.paper = columns.source_id = kNoColumn;
  }
  FileAccount& account = parsed.files.back();
  account.format =
      describe_paper_table(header, *dialect, columns, habits.authorships && habits.repeats);
  PaperRowReader reader(*dialect, columns, habits, source, parsed);
  AuthorshipRows pending(columns.paper, columns.position, options.fields);
  TableReader table(source, layout);
  const std::size_t needed =
      columns_needed({authors, columns.year, columns.fields[PaperField::title]});
  PaperQueue queue(parsed.papers, parsed.context);
  while (table.next()) {
    if (table[authors] == header.titles[authors] && table[0] == header.titles[0])
      table.fail("a second header has other columns. Give the two tables as two files.");
    table.require_columns(needed);
    if (!dialect->ragged) table.refuse_extra_columns();
    const PaperRecord& paper = reader.read(table);
    if (habits.authorships) {
      pending.add(table, paper);
      continue;
    }
    for (const Spelling& author : paper.authors) check_name_length(author.name, source);
    queue.add(paper);
    if (columns.matched(table)) parsed.matched_papers.intern(table[columns.paper]);
    if (dialect->id_source == IdSource::openalex && paper.authors.size() == kOpenAlexAuthors)
      ++account.cut_bylines;
  }
  queue.finish();
  pending.flush(source, parsed);
}

}  // namespace tiecast
