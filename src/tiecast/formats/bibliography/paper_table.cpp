// Tables with one row per paper or per authorship, in any dialect.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiecast/base/limits.hpp"
#include "tiecast/files/xml.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/bibliography/authorship_rows.hpp"
#include "tiecast/formats/bibliography/dialects.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/memory.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kPaperKeys =
    "paper paperid workid publicationid articleid documentid pubid work article id";

// A table of authorships may have ids alone, or call its authors' column "name".
std::size_t authors_column(const Header& header, const Dialect& dialect, const ColumnNames& names) {
  std::size_t column = choose_column(header, names.authors, dialect.authors);
  if (column != kNoColumn || !names.authors.empty()) return column;
  if (header.find("author1") != kNoColumn && header.find("author3") != kNoColumn)
    return header.find("author1");
  if (header.find("paper paperid") != kNoColumn) column = header.find("name person researcher");
  return column != kNoColumn ? column : choose_column(header, names.author_ids, dialect.ids);
}

struct PaperColumns {
  PaperColumns(const Origin& source, const Header& header, const Dialect& dialect,
               const ColumnNames& names) {
    const auto find = [&](const std::string& named, std::string_view usual) {
      return require_named_column(source, header, named, usual);
    };
    authors = authors_column(header, dialect, names);
    for (int n = 2; header.keys[authors] == "author1"; ++n) {
      const std::size_t column = header.find("author" + std::to_string(n));
      if (column == kNoColumn) break;
      further_authors.push_back(column);
    }
    const bool own = dialect.style == NameStyle::own;
    for (std::size_t column = authors + 1; own && column < header.keys.size(); ++column) {
      if (header.keys[column] == header.keys[authors]) further_authors.push_back(column);
    }
    const bool first_only = own && names.authors.empty() && !header.keys[authors].ends_with('s');
    coauthors = first_only ? header.find("coauthors otherauthors") : kNoColumn;
    full_names = names.authors.empty() ? header.find(dialect.full_names) : kNoColumn;
    ids = find(names.author_ids, dialect.ids);
    paper = find(names.paper, kPaperKeys);
    year = find(names.year, dialect.year);
    early_date = names.year.empty() ? header.find(dialect.early_date) : kNoColumn;
    orcids = ids == kNoColumn ? header.find(dialect.orcids) : kNoColumn;
    matched_by =
        own && names.authors.empty() && ids == kNoColumn ? header.find("matchedby") : kNoColumn;
    for (const FieldSpec& spec : kPaperFields)
      fields[spec.field] = find(names.fields[spec.field], dialect.keys_of(spec.field));
    // Beside a title, "publication" is the journal.
    const bool identified =
        columns_needed({fields[PaperField::title], fields[PaperField::doi]}) > 0;
    std::size_t& publication = identified ? fields[PaperField::venue] : paper;
    if (publication == kNoColumn) publication = header.find("publication");
    source_id = own || !names.paper.empty() ? paper : header.find(dialect.paper);
    all_addresses = header.find("affiliations c3");
    position = header.find("position authorposition authororder order rank");
    if (!names.fields[PaperField::keywords].empty()) return;
    for (const std::string_view key : split_words(dialect.keys_of(PaperField::keywords))) {
      const std::size_t column = header.find(key);
      if (column != kNoColumn && column != fields[PaperField::keywords])
        further_keywords.push_back(column);
    }
  }

  /// Whether tiecast wrote the row.
  [[nodiscard]] bool matched(const TableReader& row) const { return row[matched_by] == "tiecast"; }

  std::size_t authors, coauthors, full_names, ids, paper, source_id, year;
  std::size_t all_addresses, position, early_date, orcids, matched_by;
  ByField<std::size_t> fields;
  /// Databases list the authors' keywords and their own apart.
  std::vector<std::size_t> further_keywords;
  /// "Author 2" and so on, after "Author 1", or further columns with the same title.
  std::vector<std::size_t> further_authors;
};

// One OpenAlex export prints each institution as a Python dictionary.
std::string_view institution_name(std::string_view item) {
  constexpr std::string_view kKey = "'display_name': ";
  const std::size_t at = item.find(kKey);
  if (at == std::string_view::npos || at + kKey.size() == item.size()) return item;
  std::string_view rest = item.substr(at + kKey.size() + 1);
  return take_until(rest, item[at + kKey.size()]);
}

// pandas writes 7 as "7.0" where a column has gaps.
std::string_view without_point_zero(std::string_view text) {
  const std::string_view whole = text.substr(0, text.size() - 2);
  return text.ends_with(".0") && all_digits(whole) ? whole : text;
}

/// What the first rows of a user's own table show.
struct TableHabits {
  std::string_view separator = ";";
  bool authorships = false;
  /// Whether the column "id" numbers the rows, and not the papers.
  bool row_numbers = false;
  /// Whether the column "co-authors" lists numbers, so that a lone one is an id and no count.
  bool coauthor_ids = false;
};

/// Turns rows into records. In a table made `by_hand`, some rows use another separator.
class PaperRowReader {
 public:
  PaperRowReader(const Dialect& dialect, const PaperColumns& columns, const TableHabits& habits,
                 bool by_hand, const ParsedRecords& parsed)
      : dialect_(dialect),
        columns_(columns),
        separator_(habits.separator),
        coauthor_ids_(habits.coauthor_ids),
        by_hand_(by_hand),
        source_id_(parsed.wants(PaperField::source_ids) && !habits.row_numbers ? columns.source_id
                                                                               : kNoColumn),
        affiliations_(parsed) {
    const auto& memory = parsed.options.memory;
    if (memory && memory->ids.size() > 0) verbatim_ = &memory->ids;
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
    affiliated_ |= columns.all_addresses != kNoColumn;
  }

  const PaperRecord& read(const TableReader& row) {
    paper_.clear();
    paper_.year = row.year(columns_.year);
    if (paper_.year == kNoYear) paper_.year = year_in(row[columns_.early_date]);
    const bool matched = columns_.matched(row);
    matched ? read_matched_authors(row) : read_authors(row);
    for (const PaperField field : plain_fields_) read_field(field, row, columns_.fields[field]);
    for (const std::size_t column : columns_.further_keywords)
      read_field(PaperField::keywords, row, column);
    // A list that tiecast wrote numbers its rows anew.
    if (!matched && source_id_ != kNoColumn && !marks_missing(row[source_id_]))
      paper_.add(PaperField::source_ids, plain_work_id(without_point_zero(row[source_id_])));
    if (affiliated_) read_affiliations(row);
    return paper_;
  }

 private:
  [[nodiscard]] std::string_view list_separator() const {
    return dialect_.separator == "|" ? "|" : ";";
  }

  void read_field(PaperField field, const TableReader& row, std::size_t column) {
    const std::string_view cell = row[column];
    // "NA" may be a title, a venue or a keyword.
    if (cell.empty() || (!kFingerprintFields.has(field) &&
                         (marks_missing(cell) || cell == "[No abstract available]")))
      return;
    if (spec_of(field).shape == FieldSpec::text) return paper_.add(field, cell);
    if (const Fields* items = row.list(column)) {
      for (const std::string_view item : *items) paper_.add(field, plain_work_id(item));
    } else if (separator_ == "|" || list_separator() == "|") {
      for (const std::string_view part : split(cell, "|"))
        paper_.add_list(field, plain_work_id(part));
    } else {
      paper_.add_list(field, without_point_zero(cell));
    }
  }

  void read_affiliations(const TableReader& row) {
    read_addresses(row);
    for (const FieldSpec& spec : kPaperFields) {
      if (spec.shape == FieldSpec::list_by_author && spec.field != PaperField::addresses)
        read_lists(spec.field, row);
      if (!spec.unassigned) continue;
      for (const std::string_view item : split(row[columns_.fields[*spec.unassigned]], ";"))
        affiliations_.add(spec.field, Affiliations::kWholePaper, item);
    }
    affiliations_.move_into(paper_);
  }

  void split_names(std::string_view cell, const Fields* list, std::string_view separator,
                   Fields& names) {
    if (list != nullptr) {
      names = *list;
    } else {
      // The semicolon of "J&ouml;rg" separates no one.
      if (contains(cell, "&")) cell = paper_.keep(decode_entities(cell));
      split_authors(cell, by_hand_ && separator == "," && contains(cell, ";") ? ";" : separator,
                    names);
    }
    if (by_hand_ && columns_.ids == kNoColumn) split_run_on_names(names);
  }

  void read_names(const TableReader& row, bool full) {
    const std::size_t first = full ? columns_.full_names : columns_.authors;
    std::string_view cell = row[first];
    // PubMed ends the list with a full stop.
    if (dialect_.separator == "," && cell.ends_with('.')) cell.remove_suffix(1);
    const bool commas = dialect_.commas && !full && !contains(cell, ";");
    split_names(cell, row.list(first), commas ? "," : separator_, names_);
    for (const std::size_t column : columns_.further_authors) names_.push_back(row[column]);
    const std::string_view rest = row[columns_.coauthors];
    const bool listed = coauthor_ids_ || row.list(columns_.coauthors) != nullptr;
    if (!rest.empty() && (listed || !all_digits(without_point_zero(rest)))) {
      Fields others;
      split_names(rest, row.list(columns_.coauthors), separator_, others);
      names_.insert(names_.end(), others.begin(), others.end());
    }
    limit_names(row);
  }

  void limit_names(const TableReader& row) const {
    if (names_.size() > limits::kAuthorsInCell) {
      row.fail(fmt::format("the row has more than the limit of {} authors.",
                           with_commas(limits::kAuthorsInCell)));
    }
  }

  void read_matched_authors(const TableReader& row) {
    const Fields* list = row.list(columns_.authors);
    list != nullptr ? void(names_ = *list) : split_authors(row[columns_.authors], ";", names_);
    limit_names(row);
    for (const std::string_view name : names_) paper_.authors.push_back(spelling_of_shown(name));
  }

  void read_authors(const TableReader& row) {
    const bool full = !row[columns_.full_names].empty();
    read_names(row, full);
    ids_.clear();
    const std::string_view ids = row[columns_.ids];
    if (const Fields* list = row.list(columns_.ids); list != nullptr && !ids.empty()) {
      ids_ = *list;
    } else if (!ids.empty() && !marks_missing(ids)) {
      const bool own = dialect_.style == NameStyle::own;
      split_authors(ids, own && !contains(ids, ";") ? separator_ : list_separator(), ids_);
      if (own && ids.ends_with(';') && ids_.size() + 1 == names_.size()) ids_.emplace_back();
    }
    if (dialect_.style == NameStyle::own && !ids_.empty() && ids_.size() != names_.size()) {
      row.fail(fmt::format("the row has {} but {}. Give one id for each, or leave a gap.",
                           counted(names_.size(), "author"), counted(ids_.size(), "id")));
    }
    for (std::size_t i = 0; i < names_.size(); ++i) {
      Spelling spelling{names_[i], ids_.size() == names_.size() ? ids_[i] : "", dialect_.style,
                        dialect_.id_source};
      if (full && dialect_.id_source == IdSource::scopus) {
        const Spelling parts = split_name_and_id(spelling.name);
        if (all_digits(parts.id))
          spelling = {parts.name, parts.id, NameStyle::natural, IdSource::scopus};
      }
      if (spelling.id.starts_with("http")) spelling.id.remove_prefix(spelling.id.rfind('/') + 1);
      spelling.id = without_point_zero(spelling.id);
      spelling.name = without_point_zero(spelling.name);
      if (spelling.name.starts_with(dialect_.name_prefix))
        spelling.name.remove_prefix(dialect_.name_prefix.size());
      // OpenAlex's exporter prints Python's None.
      if (dialect_.id_source == IdSource::openalex && spelling.name == "None") {
        if (!identifies_author(spelling.id)) continue;
        spelling.name = {};
      }
      if (verbatim_ != nullptr && verbatim_->find(spelling.name) != Interner::kAbsent)
        spelling.style = NameStyle::verbatim;
      paper_.authors.push_back(spelling);
    }
    if (dialect_.separator == "," && contains(row[columns_.authors], ";"))
      mark_pubmed_groups(paper_);
    assign_listed_orcids(row[columns_.orcids], paper_);
  }

  void read_addresses(const TableReader& row) {
    affiliations_.parses_addresses = columns_.fields[PaperField::institutions] == kNoColumn &&
                                     dialect_.id_source != IdSource::openalex &&
                                     !columns_.matched(row);
    if (!affiliations_.parses_addresses && !affiliations_.keeps_addresses()) return;
    const std::string_view cell = row[columns_.fields[PaperField::addresses]];
    const std::size_t count = paper_.authors.size();
    if (dialect_.layout == AddressLayout::bracketed)
      return affiliations_.add_bracketed(paper_, cell, row[columns_.all_addresses]);
    if (dialect_.layout == AddressLayout::parenthesised)
      return affiliations_.add_parenthesised(count, cell);
    if (dialect_.layout == AddressLayout::by_position)
      return read_lists(PaperField::addresses, row);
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
    const Fields* listed = row.list(column);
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

  const Dialect& dialect_;
  const PaperColumns& columns_;
  std::string_view separator_;
  bool coauthor_ids_;
  bool by_hand_;
  std::size_t source_id_;
  const Interner* verbatim_ = nullptr;
  /// The wanted fields that the table has, apart from affiliations.
  std::vector<PaperField> plain_fields_;
  bool affiliated_ = false;
  PaperRecord paper_;
  Affiliations affiliations_;
  Fields names_;
  Fields ids_;
};

bool lists_numbers(std::string_view cell) {
  return std::ranges::any_of(std::array{",", "|"}, [&](std::string_view separator) {
    Fields items;
    split_authors(cell, separator, items);
    return items.size() > 1 && std::ranges::any_of(items, all_digits);
  });
}

TableHabits survey_table(RowSource& source, const Header& header, const PaperColumns& columns) {
  // Under "authors", two editorials of one year by one person each are still two papers.
  const bool singular = !header.keys[columns.authors].ends_with('s');
  const std::size_t title = singular ? columns.fields[PaperField::title] : kNoColumn;
  TableHabits habits;
  SeparatorSurvey survey;
  Interner ids;
  Interner works;
  int rows = 0;
  int repeated_ids = 0;
  int repeated_works = 0;
  const auto seen = [](Interner& keys, std::string_view key) {
    const std::uint32_t known = keys.size();
    return !key.empty() && !marks_missing(key) && keys.intern(key) < known ? 1 : 0;
  };
  preview_rows(source, header, [&](const TableReader& row) {
    ++rows;
    for (const std::size_t column : {columns.authors, columns.coauthors}) {
      // In a converted list only a semicolon separates.
      if (row.list(column) != nullptr) {
        survey.add_list();
      } else if (!columns.matched(row) || contains(row[column], ";")) {
        survey.add(decode_entities(row[column]));
      }
    }
    habits.coauthor_ids |= lists_numbers(row[columns.coauthors]);
    repeated_ids += seen(ids, row[columns.paper]);
    repeated_works += seen(works, work_key(row[columns.fields[PaperField::doi]],
                                           year_in(row[columns.year]), row[title]));
  });
  if (survey.ambiguous()) {
    source.fail_at(
        header.position,
        message("commas may stand both within names and between them, as in \"Adler, Ana, Brandt, "
                "Bo\". Put semicolons between the authors or, if every comma ends a name, give {}.",
                option("author-separator", ",")));
  }
  const bool has_ids = columns.paper != kNoColumn;
  const bool works_repeat = 4 * repeated_works > rows;
  habits.row_numbers =
      has_ids && header.keys[columns.paper] == "id" && repeated_ids == 0 && works_repeat;
  const int repeats =
      has_ids && !habits.row_numbers ? repeated_ids : (works_repeat ? repeated_works : 0);
  const bool one_each = singular && columns_needed({columns.paper, columns.fields[PaperField::doi],
                                                    columns.fields[PaperField::title]}) > 0;
  // A few odd names, such as those of groups, look like lists.
  habits.authorships = repeats > 4 * survey.lists() || (one_each && survey.lists() == 0);
  if (!habits.authorships && survey.lists() > 0) habits.separator = survey.separator();
  return habits;
}

// Web of Science quotes nothing, but a spreadsheet that saves its file again does.
bool quotes_authors(std::string_view head, std::size_t column) {
  while (!head.empty()) {
    const Fields cells = split(take_until(head, '\n'), "\t");
    if (column < cells.size() && cells[column].starts_with('"')) return true;
  }
  return false;
}

}  // namespace

int paper_header_score(const Header& header, const ColumnNames& names) {
  const Dialect& dialect = dialect_of(header);
  if (authors_column(header, dialect, names) == kNoColumn) return 0;
  int others = 0;
  for (const std::string_view keys : {dialect.year, dialect.keys_of(PaperField::title),
                                      dialect.keys_of(PaperField::doi), kPaperKeys}) {
    others += header.find(keys) == kNoColumn ? 0 : 1;
  }
  // Spaces would cut names apart, and "Papers by author" is a title.
  if (header.separator == ' ') return 0;
  return names.authors.empty() ? 2 + 2 * others : 10 + others;
}

std::size_t paper_authors_column(const Header& header, const ColumnNames& names) {
  return authors_column(header, dialect_of(header), names);
}

void read_paper_table(RowSource& source, const Header& header, ParsedRecords& parsed) {
  const ReadOptions& options = parsed.options;
  const Dialect& dialect = dialect_of(header);
  const PaperColumns columns(source, header, dialect, options.columns);
  const bool by_hand = dialect.style == NameStyle::own && options.author_separator.empty() &&
                       columns.further_authors.empty();
  TableHabits habits{options.author_separator.empty() ? dialect.separator
                                                      : options.author_separator};
  if (by_hand) habits = survey_table(source, header, columns);
  habits.row_numbers = habits.row_numbers && options.columns.paper.empty();
  PaperRowReader reader(dialect, columns, habits, by_hand, parsed);
  AuthorshipRows pending(habits.row_numbers ? kNoColumn : columns.paper, columns.position,
                         options.fields);
  Header layout = header;
  layout.quoting = dialect.quoting || header.separator != '\t' ||
                   quotes_authors(source.text_head(), columns.authors);
  TableReader table(source, layout);
  const std::size_t needed =
      columns_needed({columns.authors, columns.year, columns.fields[PaperField::title]});
  while (table.next()) {
    if (table[columns.authors] == header.titles[columns.authors] && table[0] == header.titles[0])
      table.fail("a second header has other columns. Give the two tables as two files.");
    table.require_columns(needed);
    if (!dialect.ragged) table.refuse_extra_columns();
    if (habits.authorships) {
      pending.add(table, reader.read(table));
    } else {
      parsed.add_paper(reader.read(table), source);
      if (columns.matched(table)) parsed.matched_papers.intern(table[columns.paper]);
    }
  }
  pending.flush(source, parsed);
}

}  // namespace tiecast
