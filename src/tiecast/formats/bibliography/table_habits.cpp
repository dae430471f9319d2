#include "tiecast/formats/bibliography/table_habits.hpp"

#include <algorithm>
#include <array>

#include "tiecast/files/xml.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/bibliography/authorship_rows.hpp"
#include "tiecast/formats/bibliography/printed_authors.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

bool lists_numbers(std::string_view cell) {
  return std::ranges::any_of(std::array{",", "|"}, [&](std::string_view separator) {
    Fields items;
    split_authors(cell, separator, items);
    return items.size() > 1 && std::ranges::any_of(items, all_digits);
  });
}

/// Counts the keys that come again.
struct RepeatedKeys {
  Interner keys;
  /// Beside them, a hash of the author on their first row.
  std::vector<std::uint64_t> authors;
  int count = 0;
  int with_same_author = 0;

  void add(std::string_view key, std::string_view author) {
    if (key.empty() || marks_missing(key)) return;
    const std::uint32_t number = keys.intern(key);
    if (number == authors.size()) return authors.push_back(hash_more(0, author));
    ++count;
    with_same_author += authors[number] == hash_more(0, author) ? 1 : 0;
  }
};

}  // namespace

TableHabits survey_table(RowSource& source, const Header& header, const PaperColumns& columns) {
  const AuthorColumn& first = columns.authors.front();
  const bool numbered =
      std::ranges::count(columns.authors, AuthorColumn::numbered, &AuthorColumn::role) > 0;
  // Under "authors", two editorials of one year by one person each are still two papers.
  const bool singular = !is_plural_author_key(header.keys[first.names]);
  const std::size_t title = singular ? columns.fields[PaperField::title] : kNoColumn;
  TableHabits habits{.by_hand = true};
  SeparatorSurvey survey;
  RepeatedKeys ids;
  RepeatedKeys works;
  int rows = 0;
  preview_rows(source, header, [&](const TableReader& row) {
    ++rows;
    for (const AuthorColumn& column : columns.authors) {
      const std::string_view cell = row[column.names];
      const bool others = column.role == AuthorColumn::others;
      if (!others && (column.role != AuthorColumn::byline || numbered)) continue;
      // In a converted list only a semicolon separates.
      if (row.list(column.names) != nullptr || printed_authors(cell)) {
        survey.add_list();
      } else if ((!columns.matched(row) && column.given == kNoColumn) || contains(cell, ";")) {
        survey.add(decode_entities(cell));
      }
      habits.coauthor_ids |= others && lists_numbers(cell);
    }
    ids.add(row[columns.paper], row[first.names]);
    works.add(
        work_key(row[columns.fields[PaperField::doi]], year_in(row[columns.year]), row[title]), {});
  });
  if (survey.ambiguous()) {
    source.fail_at(
        header.position,
        message("commas may stand both within names and between them, as in \"Adler, Ana, Brandt, "
                "Bo\". Put semicolons between the authors or, if every comma ends a name, give {}.",
                option("author-separator", ",")));
  }
  habits.lists = numbered || survey.lists() > 0;
  if (numbered) {
    habits.separator = survey.separator();
    return habits;
  }
  const bool has_ids = columns.paper != kNoColumn;
  const bool works_repeat = 4 * works.count > rows;
  if (has_ids && header.keys[columns.paper] == "id" && works_repeat &&
      ids.with_same_author == ids.count && (ids.count == 0 || survey.lists() == 0))
    habits.ids = ids.count == 0 ? TableHabits::rows : TableHabits::authors;
  const int repeats =
      has_ids && habits.ids == TableHabits::papers ? ids.count : (works_repeat ? works.count : 0);
  const bool one_each = singular && columns_needed({columns.paper, columns.fields[PaperField::doi],
                                                    columns.fields[PaperField::title]}) > 0;
  habits.repeats = repeats > 0;
  // A few odd names, such as those of groups, look like lists.
  habits.authorships = repeats > 4 * survey.lists() ||
                       (one_each && survey.lists() == 0 && columns.authors.size() == 1);
  if (!habits.authorships && survey.lists() > 0) habits.separator = survey.separator();
  habits.whole_names = survey.whole_names();
  return habits;
}

}  // namespace tiecast
