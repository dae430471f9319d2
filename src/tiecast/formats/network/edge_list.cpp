// Tables with one row per link, with a header or without.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiecast/formats/bibliography/name_marks.hpp"
#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"
#include "tiecast/formats/plausibility.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kWeightKeys = "weight weights value strength count papers w n";
constexpr std::array<std::array<std::string_view, 2>, 4> kEndKeys = {{
    {"source sourceid src", "target targetid dst destination"},
    {"from", "to"},
    {"author1 authora node1 nodea name1 person1 id1",
     "author2 authorb node2 nodeb name2 person2 id2"},
    {"author", "coauthor"},
}};

struct LinkColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  std::size_t weight = kNoColumn;
  std::size_t year = kNoColumn;
};

std::optional<LinkColumns> find_link_ends(const Header& header, const ColumnNames& names) {
  for (const auto& [first, second] : kEndKeys) {
    const std::size_t source = choose_column(header, names.source, first);
    const std::size_t target = choose_column(header, names.target, second);
    if (source != kNoColumn && target != kNoColumn) return LinkColumns{source, target};
  }
  return std::nullopt;
}

/// What the comments of SNAP and KONECT files declare.
struct EdgeListPreamble {
  bool konect = false;
  bool two_mode = false;
  std::uint64_t rows = 0;

  explicit EdgeListPreamble(std::string_view head) {
    while (head.starts_with('#') || head.starts_with('%')) {
      const Fields words = split_words(take_until(head, '\n').substr(1));
      if (words.empty()) continue;
      if (words.size() <= 3 && is_one_of(words[0], "sym asym bip")) {
        konect = true;
        two_mode = words[0] == "bip";
      } else if (konect && words.size() == 3 && all_digits(words[0])) {
        rows = parse_integer(words[0]).value_or(0);
      } else if (words.size() == 4 && words[0] == "Nodes:" && all_digits(words[3])) {
        rows = parse_integer(words[3]).value_or(0);
      }
    }
  }
};

/// Spreadsheets and web pages leave no-break spaces in labels. Those of a DataFrame stay exact.
inline std::string_view label_in(const TableReader& table, std::size_t column, std::string& copy) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  const std::string_view label = table[column];
  if (label.empty() || (is_digit(label.front()) && is_digit(label.back())) ||
      !contains(label, kNoBreakSpace) || table.header().certain)
    return label;
  copy = label;
  for (std::size_t at = 0; (at = copy.find(kNoBreakSpace, at)) != std::string::npos;)
    copy.replace(at, kNoBreakSpace.size(), " ");
  return trim(copy);
}

/// R fills the gap where an author has no link with NA. A DataFrame has true gaps.
bool lacks_target(const TableReader& table, const LinkColumns& columns) {
  const std::string_view target = table[columns.target];
  return table.header().position > 0 &&
         (target.empty() || (marks_no_author(target) && !table.header().certain));
}

std::uint64_t read_links(TableReader& table, const LinkColumns& columns, NetworkBuilder& network,
                         const Origin& source, YearCheck& years) {
  std::uint64_t rows = 0;
  std::array<std::string, 2> copies;
  const std::size_t needed = columns_needed({columns.source, columns.target});
  for (; table.next(); ++rows) {
    table.require_columns(needed);
    table.refuse_extra_columns();
    // A name alone is an author without links.
    const std::string_view label = label_in(table, columns.source, copies[0]);
    const bool weighted = !table[columns.weight].empty() && table[columns.weight] != "NA";
    if (lacks_target(table, columns)) {
      network.node(label);
      if (!weighted || !table[columns.target].empty()) continue;
      table.fail("the row has a weight but no target. If it is a total, remove it.");
    }
    const double weight = weighted ? table.number(columns.weight, "weight") : 1;
    network.link_ids(label, label_in(table, columns.target, copies[1]), weight,
                     columns.year == kNoColumn ? kNoYear : years.read(table, columns.year, source));
  }
  return rows;
}

// Authors and papers are numbered apart, so "1 1" is no self-loop.
std::uint64_t read_authorships(TableReader& table, const LinkColumns& columns, const Origin& source,
                               ParsedRecords& parsed) {
  Interner authors;
  Interner papers;
  std::vector<Pair> rows;
  std::vector<std::int16_t> years;
  for (std::string copy; table.next();) {
    table.require_columns(columns_needed({columns.source, columns.target}));
    const std::string_view author = label_in(table, columns.source, copy);
    if (lacks_target(table, columns)) {
      parsed.papers.isolates.push_back(
          parsed.papers.intern({.name = author, .style = NameStyle::verbatim}));
      continue;
    }
    rows.push_back({papers.intern(table[columns.target]), authors.intern(author)});
    years.resize(papers.size(), kNoYear);
    years[rows.back().u] = parsed.years.read(table, columns.year, source);
  }
  std::ranges::sort(rows, {}, [&](Pair row) { return std::pair(row.u, authors[row.v]); });
  PaperRecord paper;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    paper.authors.push_back({.name = authors[rows[i].v], .style = NameStyle::verbatim});
    if (i + 1 < rows.size() && rows[i + 1].u == rows[i].u) continue;
    paper.year = years[rows[i].u];
    parsed.add_paper(paper, source);
    paper.clear();
  }
  return rows.size();
}

/// The layout of the first row that is no comment.
Header first_row_of(RowSource& source) {
  std::optional<Header> first;
  source.offer_headers([&](std::span<const Header> ways) {
    if (ways.front().commented) return true;
    // Tabs come first and spaces last, because names may hold commas and spaces.
    first = *std::ranges::min_element(ways, {}, [](const Header& way) {
      if (way.keys.size() < 2)
        return std::pair(std::string_view::npos, way.separator != kNoSeparator);
      return std::pair(std::string_view("\t;,| ").find(way.separator), false);
    });
    return false;
  });
  if (!first)
    source.fail_at(1, "the file is empty, or its first megabyte holds nothing but comments.");
  if (first->keys.size() < 2 && !first->certain) {
    source.fail_at(first->position,
                   message("{} is neither a link nor the header of a known format. A table needs a "
                           "column \"authors\", or \"source\" and \"target\"; see {} and {}.",
                           excerpt(first->titles.empty() ? "" : first->titles[0]),
                           option("authors-column"), option("format")));
  }
  return *first;
}

void refuse_unknown_table(const Origin& source, const Header& row, const ColumnNames& names) {
  const bool numbers_follow =
      row.titles.size() < 3 || parse_number(split(row.titles[2], ",").front());
  const bool named = !(names.authors + names.source + names.target + names.weight).empty();
  const std::size_t known = row.find("year title paper doi venue source target weight authors");
  if (!row.certain && numbers_follow && !named && known == kNoColumn) return;
  for (const std::string& name : {names.authors, names.source, names.target}) {
    require_named_column(source, row, name, {});
  }
  source.fail_at(row.position,
                 message("the table has no column \"authors\", nor \"source\" and "
                         "\"target\"; {}. Name the columns with {}, or with {} and {}.",
                         describe_columns(row), option("authors-column"), option("source-column"),
                         option("target-column")));
}

/// Whether words stand above two columns of numbers, as in "u,v".
bool heads_numbers(RowSource& source, const Header& row) {
  if (parse_number(row.titles[0]) || parse_number(row.titles[1])) return false;
  std::size_t rows = 0;
  bool numeric = true;
  preview_rows(
      source, row,
      [&](const TableReader& table) {
        if (table[1].empty() || table[0].starts_with('#')) return;
        ++rows;
        numeric = numeric && all_digits(table[0]) && all_digits(table[1]);
      },
      1 << 14);
  return numeric && rows > 1;
}

}  // namespace

int link_header_score(const Header& header, const ColumnNames& names) {
  const std::optional<LinkColumns> ends = find_link_ends(header, names);
  if (!ends) return 0;
  // "Links from 2010 to 2020" is a title, and "# format: source target" a comment.
  const bool named = !(names.source + names.target).empty();
  if (header.separator == ' ' && !named &&
      (ends->target != ends->source + 1 || (header.commented && ends->source > 0))) {
    return 0;
  }
  // These outrank any table of papers, which a column "author" would otherwise make it.
  if (named) return 20;
  // With a third author, the rows are papers.
  if (header.find("author3 name3 person3 author0 coauthor1 coauthor2 lastauthor") != kNoColumn ||
      std::ranges::count(header.keys, "coauthor") > 1)
    return 0;
  if (header.keys[ends->target] == "coauthor") return 9;
  if (header.keys[ends->target] == "author2" && header.find("author authors") != kNoColumn)
    return 0;
  return header.find(kWeightKeys) == kNoColumn ? 3 : 4;
}

std::array<std::size_t, 4> link_table_columns(const Header& header, const ColumnNames& names) {
  const LinkColumns ends = find_link_ends(header, names).value_or(LinkColumns{});
  return {ends.source, ends.target, choose_column(header, names.weight, kWeightKeys),
          choose_column(header, names.year, kYearKeys)};
}

bool lists_coauthors(RowSource& source, const Header& header, const ColumnNames& names) {
  const std::size_t target = link_table_columns(header, names)[1];
  if (header.keys[target] != "coauthor" || !(names.source + names.target).empty()) return false;
  bool lists = false;
  preview_rows(source, header, [&](const TableReader& row) {
    lists |=
        row.list(target) != nullptr || row[target].find_first_of(";|") != std::string_view::npos;
  });
  return lists;
}

void read_link_table(RowSource& source, const Header& header, ParsedRecords& parsed) {
  const ColumnNames& names = parsed.options.columns;
  LinkColumns columns = *find_link_ends(header, names);
  columns.weight = require_named_column(source, header, names.weight, kWeightKeys);
  columns.year = require_year_column(source, header, names.year, header.find(kYearKeys));
  const std::array used{columns.source, columns.target, columns.weight, columns.year};
  source.require_values([&](std::size_t column) { return std::ranges::count(used, column) > 0; });
  if (columns.year == kNoColumn && names.year.empty()) refuse_unused_years(source, header, used);
  parsed.files.back().format = fmt::format(
      "a table of links from {} to {}, with {} and {}", excerpt(header.titles[columns.source]),
      excerpt(header.titles[columns.target]),
      columns.weight == kNoColumn ? "no weights"
                                  : "weights in " + excerpt(header.titles[columns.weight]),
      describe_years(header, columns.year));
  Header layout = header;
  layout.comment_marks = header.commented ? "#%" : "#";
  TableReader table(source, layout);
  if (parsed.options.two_mode) {
    read_authorships(table, columns, source, parsed);
    return;
  }
  NetworkBuilder network(source, parsed);
  read_links(table, columns, network, source, parsed.years);
  network.finish(true);
}

void read_edge_list(RowSource& source, ParsedRecords& parsed) {
  const EdgeListPreamble preamble(source.text_head());
  const std::string_view file =
      std::string_view(source.name()).substr(source.name().rfind('/') + 1);
  if (file.starts_with("out.") && !contains(file.substr(4), ".") && contains(file, "-") &&
      !preamble.konect && !parsed.options.two_mode && parsed.options.format.empty()) {
    source.fail_at(1, message("this KONECT file lacks the comment that says what its links join. "
                              "Give {} for authors and papers, or {} for co-authors.",
                              option("two-mode"), option("format", "edgelist")));
  }
  Header layout = first_row_of(source);
  // KONECT separates by any white space, and some files mix tabs with spaces.
  if (preamble.konect && layout.separator == '\t') layout.separator = ' ';
  refuse_unknown_table(source, layout, parsed.options.columns);
  // A weight is optional on each row. KONECT adds a time after it.
  const std::size_t width = layout.keys.size();
  if (width > 3 && !preamble.konect) {
    source.fail_at(layout.position,
                   message("an edge list without a header has two or three columns, not {}. Add a "
                           "header with \"source\" and \"target\", or give {}.",
                           width, option("format")));
  }
  if (preamble.konect || !heads_numbers(source, layout)) {
    layout.position = 0;
    if (width == 2 && layout.separator != ' ' && !all_digits(layout.titles[0])) {
      parsed.context.note(fmt::format(
          "{} has no header that is known, so its first row is read as a link from {} to {}.",
          source.name(), excerpt(layout.titles[0]), excerpt(layout.titles[1])));
    }
  }
  layout.comment_marks = "#%";
  source.require_values([](std::size_t) { return true; });
  if (width == 3 && !preamble.konect && parsed.options.format.empty())
    refuse_years_as_weights(source, layout);
  parsed.files.back().format = "an edge list";
  TableReader table(source, layout);
  table.widest = preamble.konect ? 4 : 3;
  std::uint64_t rows = 0;
  if (preamble.two_mode || parsed.options.two_mode) {
    rows = read_authorships(table, {}, source, parsed);
  } else {
    NetworkBuilder network(source, parsed);
    rows = read_links(table, {.weight = 2}, network, source, parsed.years);
    network.finish(true);
  }
  if (rows < preamble.rows) {
    source.fail(
        fmt::format("the file is truncated: it has {} of the {} links that its opening "
                    "comment declares. If you shortened it, remove that comment.",
                    with_commas(rows), with_commas(preamble.rows)));
  }
}

}  // namespace tiecast
