#include "tiecast/formats/bibliography/table_bylines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/limits.hpp"
#include "tiecast/files/xml.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/bibliography/name_marks.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/bibliography/printed_authors.hpp"
#include "tiecast/formats/east_asian_names.hpp"
#include "tiecast/formats/memory.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/formats/printed_values.hpp"

namespace tiecast {
namespace {

void limit_authors(const TableReader& row, std::size_t count) {
  if (count <= limits::kAuthorsInCell) return;
  row.fail(fmt::format("the row has more than the limit of {} authors.",
                       with_commas(limits::kAuthorsInCell)));
}

bool is_yes_or_no(std::string_view cell) {
  return cell.size() <= 5 && is_one_of(ascii_lower(cell), "true false yes no y n t f x");
}

}  // namespace

BylineReader::BylineReader(const Dialect& dialect, const PaperColumns& columns,
                           const TableHabits& habits, const ReadOptions& options)
    : dialect_(dialect), columns_(columns), habits_(habits) {
  if (options.memory && options.memory->ids.size() > 0) verbatim_ = &options.memory->ids;
}

bool BylineReader::add_printed(std::string_view text, PaperRecord& paper) const {
  if (!may_be_printed(text) || (verbatim_ != nullptr && verbatim_->find(text) != Interner::kAbsent))
    return false;
  auto authors = printed_authors(text);
  if (!authors) return false;
  for (PrintedAuthor& author : *authors) {
    paper.authors.push_back({paper.keep(std::move(author.name)), paper.keep(std::move(author.id)),
                             author.group ? NameStyle::group : dialect_.style, dialect_.id_source});
  }
  return true;
}

std::string_view BylineReader::separator_in(std::string_view cell, const TableReader& row,
                                            const AuthorColumn& column) const {
  const std::string_view usual = habits_.separator;
  if (dialect_.commas && usual == ";") {
    // One id is one author, who may be "A., Adler, Ana".
    const std::string_view first = cell.substr(0, cell.find(','));
    const bool lone = ids_.size() == 1 ||
                      (!contains(first, " ") && looks_like_initials(first) && first.ends_with('.'));
    return lone || !row[columns_.full_names].empty() || contains(cell, ";") ? ";" : ",";
  }
  if (!habits_.by_hand || usual == ";") return usual;
  if (column.role == AuthorColumn::numbered || column.role == AuthorColumn::singled_out) return ";";
  // A few rows may use another separator, and a name between bars may hold a semicolon.
  if (usual == "|") {
    return !contains(cell, "|") && contains(cell, ";") &&
                   std::ranges::all_of(split(cell, ";"), is_whole_name)
               ? ";"
               : "|";
  }
  if (usual != " and " && contains(cell, ";")) return ";";
  if (usual == "," && habits_.whole_names && std::ranges::count(cell, ',') == 1) {
    const Fields parts = split(cell, ",");
    if (!is_whole_name(parts[0]) && (!is_whole_name(parts[1]) || may_be_east_asian(cell)))
      return ";";
  }
  return usual;
}

void BylineReader::add_name_parts(const TableReader& row, const AuthorColumn& column,
                                  PaperRecord& paper) const {
  const Fields surnames = split(row[column.names], ";");
  Fields given = split(row[column.given], ";");
  if (given.size() > 1 && given.size() != surnames.size()) {
    row.fail(fmt::format("the row has {} but {}.", counted(surnames.size(), "surname"),
                         counted(given.size(), "given name")));
  }
  given.resize(surnames.size());
  for (std::size_t i = 0; i < surnames.size(); ++i) {
    const std::string_view middle = surnames.size() == 1 ? row[column.middle] : "";
    // The column may have the whole name after all.
    const bool whole =
        contains(surnames[i], ",") || surnames[i].starts_with(fmt::format("{} ", given[i]));
    std::string rest(marks_no_author(given[i]) || whole ? "" : given[i]);
    if (!rest.empty() && !marks_no_author(middle)) rest.append(" ").append(middle);
    paper.authors.push_back(spelling_of(paper.keep(inverted_name(surnames[i], rest))));
  }
}

void BylineReader::add_column(const TableReader& row, const AuthorColumn& column,
                              PaperRecord& paper) {
  std::string_view cell = row[column.names];
  const Fields* list = row.list(column.names);
  if (list != nullptr) {
    for (const std::string_view item : *list) {
      names_.assign(1, item);
      if (add_printed(item, paper)) continue;
      if (habits_.by_hand && ids_.empty()) split_run_on_names(names_);
      for (const std::string_view name : names_) paper.authors.push_back(spelling_of(name));
    }
    return;
  }
  if (column.given != kNoColumn) return add_name_parts(row, column, paper);
  if (add_printed(cell, paper)) return;
  // PubMed ends the list with a full stop.
  if (dialect_.separator == "," && cell.ends_with('.')) cell.remove_suffix(1);
  // The semicolon of "J&ouml;rg" separates no one.
  if (contains(cell, "&")) cell = paper.keep(decode_entities(cell));
  split_authors(cell, separator_in(cell, row, column), names_);
  if (names_.empty() && column.role == AuthorColumn::numbered) names_.emplace_back();
  if (names_.size() != ids_.size() &&
      (habits_.by_hand ||
       (names_.size() == 1 && habits_.splits_east_asian && may_be_east_asian(cell))))
    split_run_on_names(names_);
  limit_authors(row, names_.size());
  for (const std::string_view name : names_) paper.authors.emplace_back() = spelling_of(name);
}

void BylineReader::read_names(const TableReader& row, PaperRecord& paper) {
  if (!row[columns_.full_names].empty()) return add_column(row, {columns_.full_names}, paper);
  add_column(row, columns_.authors.front(), paper);
  const bool lists_all = paper.authors.size() > 1;
  for (const AuthorColumn& column : std::span(columns_.authors).subspan(1)) {
    const std::string_view cell = row[column.names];
    const bool number = all_digits(without_point_zero(cell)) && row.list(column.names) == nullptr;
    const bool skipped =
        column.role == AuthorColumn::singled_out
            ? lists_all || is_yes_or_no(cell) || (number && !habits_.coauthor_ids) || cell.empty()
            : column.role == AuthorColumn::others && number && !habits_.coauthor_ids;
    if (!skipped) add_column(row, column, paper);
  }
}

void BylineReader::read_ids(const TableReader& row, PaperRecord& paper) {
  ids_.clear();
  const std::string_view cell = row[columns_.ids];
  if (cell.empty()) return;
  if (const Fields* list = row.list(columns_.ids)) {
    ids_ = *list;
  } else if (auto printed = parse_printed(cell)) {
    for (const PrintedValue& item : printed->items)
      ids_.push_back(paper.keep(std::string(item.scalar())));
  } else if (!marks_missing(cell)) {
    const bool own = dialect_.style == NameStyle::own;
    std::string_view separator = dialect_.separator == "|" ? "|" : ";";
    if (own && !contains(cell, ";")) separator = contains(cell, "；") ? "；" : habits_.separator;
    split_authors(cell, separator, ids_);
  }
}

void BylineReader::finish_spelling(Spelling& spelling, bool full) const {
  if (full && dialect_.id_source == IdSource::scopus) {
    const Spelling parts = split_name_and_id(spelling.name);
    if (all_digits(parts.id))
      spelling = {parts.name, parts.id, NameStyle::natural, IdSource::scopus};
  }
  if (spelling.id.starts_with("http")) spelling.id.remove_prefix(spelling.id.rfind('/') + 1);
  spelling.id = without_point_zero(spelling.id);
  spelling.name = without_point_zero(spelling.name);
  if (!dialect_.name_prefix.empty() && spelling.name.starts_with(dialect_.name_prefix))
    spelling.name.remove_prefix(dialect_.name_prefix.size());
  if (verbatim_ != nullptr && verbatim_->find(spelling.name) != Interner::kAbsent) {
    spelling.style = NameStyle::verbatim;
  } else if (marks_no_author(spelling.name)) {
    spelling.name = {};
    if (!identifies_author(spelling.id)) spelling.id = {};
  }
}

// In bibliometrix's capitals, only the short name tells "SMITH, JA" from "LI, BO": it keeps all
// initials, but one letter of a given name.
void BylineReader::mark_initials(const TableReader& row, PaperRecord& paper) {
  const std::string_view short_names = row[columns_.authors.front().names];
  if (row[columns_.full_names].empty() || std::ranges::any_of(short_names, is_lower)) return;
  const Fields shorts = split(short_names, ";");
  std::vector<std::pair<Spelling*, std::string>> marked;
  for (std::size_t i = 0; i < shorts.size() && shorts.size() == paper.authors.size(); ++i) {
    std::string_view given = paper.authors[i].name;
    const std::string_view surname = take_until(given, ',');
    if (given.empty() || fmt::format("{}{}", surname, given) != shorts[i]) continue;
    given = trim(given);
    // Its users may ask for full names in both columns.
    short_names_are_full_ |= !looks_like_initials(given);
    std::string name = fmt::format("{}, ", surname);
    for (const char initial : given) name.append({initial, '.'});
    if (std::ranges::all_of(given, is_upper)) marked.emplace_back(&paper.authors[i], name);
  }
  if (short_names_are_full_) return;
  for (auto& [author, name] : marked) author->name = paper.keep(std::move(name));
}

void BylineReader::read(const TableReader& row, PaperRecord& paper) {
  const std::size_t first = columns_.authors.front().names;
  if (columns_.matched(row)) {
    const Fields* list = row.list(first);
    list != nullptr ? void(names_ = *list) : split_authors(row[first], ";", names_);
    limit_authors(row, names_.size());
    for (const std::string_view name : names_) paper.authors.push_back(spelling_of_shown(name));
    const Fields* listed = row.list(columns_.ids);
    const Fields ids = listed != nullptr ? *listed : split(row[columns_.ids], ";");
    for (std::size_t i = 0; i < ids.size() && ids.size() == names_.size(); ++i) {
      if (!ids[i].empty())
        paper.authors[i] = spelling_with_id(names_[i], without_point_zero(ids[i]));
    }
    return;
  }
  read_ids(row, paper);
  read_names(row, paper);
  std::vector<Spelling>& authors = paper.authors;
  limit_authors(row, authors.size());
  // Numbered columns that a short byline leaves empty have no ids.
  while (columns_.authors.size() > 1 && authors.size() > ids_.size() &&
         (authors.back().name.empty() || marks_no_author(authors.back().name)))
    authors.pop_back();
  if (dialect_.style == NameStyle::own && !ids_.empty() && ids_.size() != authors.size()) {
    if (!row[columns_.ids].ends_with(';') || ids_.size() + 1 != authors.size()) {
      row.fail(fmt::format("the row has {} but {}. Give one id for each, or leave a gap.",
                           counted(authors.size(), "author"), counted(ids_.size(), "id")));
    }
    ids_.emplace_back();
  }
  const bool full = !row[columns_.full_names].empty();
  for (std::size_t i = 0; i < authors.size(); ++i) {
    if (ids_.size() == authors.size()) authors[i].id = ids_[i];
    finish_spelling(authors[i], full);
  }
  if (dialect_.separator == "," && contains(row[first], ";")) mark_pubmed_groups(paper);
  if (columns_.orcids != kNoColumn) assign_listed_orcids(row[columns_.orcids], paper);
}

}  // namespace tiecast
