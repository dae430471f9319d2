#include "tiecast/formats/plausibility.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiecast/base/error.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/east_asian_names.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {
namespace {

// A few hundred rows show what a column holds.
constexpr std::size_t kCheckedBytes = std::size_t{128} << 10;

std::vector<std::size_t> unused_columns(const Header& header, std::span<const std::size_t> used) {
  std::vector<bool> taken(header.keys.size());
  for (const std::size_t column : used) {
    if (column < taken.size()) taken[column] = true;
  }
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < taken.size(); ++column) {
    if (!taken[column]) columns.push_back(column);
  }
  return columns;
}

/// For each of the columns, how many of its first cells hold anything, and how many pass a test.
struct ColumnTally {
  std::size_t column;
  int filled = 0;
  int passed = 0;
};

std::vector<ColumnTally> tally_columns(RowSource& source, const Header& header,
                                       std::span<const std::size_t> columns,
                                       FunctionRef<bool(const TableReader&, std::size_t)> test) {
  std::vector<ColumnTally> tallies;
  for (const std::size_t column : columns) tallies.push_back({column});
  if (columns.empty()) return tallies;
  const auto visit = [&](const TableReader& row) {
    for (ColumnTally& tally : tallies) {
      if (tally.column >= row.fields().size()) break;
      if (row[tally.column].empty() || marks_missing(row[tally.column])) continue;
      ++tally.filled;
      tally.passed += test(row, tally.column) ? 1 : 0;
    }
  };
  preview_rows(source, header, visit, kCheckedBytes);
  return tallies;
}

/// "2019", "2019-03-01" or "1 March 2019", but not "ICML 2019".
bool looks_like_date(std::string_view cell) {
  constexpr int kEarliest = 1900;
  const int year = cell.size() <= 32 ? year_in(cell) : 0;
  if (year < kEarliest || !is_plausible_year(year)) return false;
  const std::string words = fold_text(cell);
  return std::ranges::all_of(split_words(words), [](std::string_view word) {
    return is_digit(word.front()) ||
           is_one_of(word.substr(0, 3), "jan feb mar apr may jun jul aug sep oct nov dec utc");
  });
}

// A tenth may be slips, or words such as "in press".
bool holds_years(const ColumnTally& tally) {
  return tally.passed >= 2 && 10 * tally.passed >= 9 * tally.filled;
}

bool ends_with_any(std::string_view key, std::string_view words) {
  key = key.substr(0, key.find_last_not_of("0123456789") + 1);
  for (const std::string_view ending : {"s", "name", "s"}) {
    if (key.ends_with(ending) && key.size() > ending.size()) key.remove_suffix(ending.size());
  }
  return std::ranges::any_of(split_words(words),
                             [&](std::string_view word) { return key.ends_with(word); });
}

// These people are named beside a paper without having written it, or are in its byline too.
bool names_bystanders(std::string_view key) {
  return std::ranges::any_of(
      split_words("group corporate book cited citing ref review editor correspond series"),
      [&](std::string_view word) { return contains(key, word); });
}

/// The folded first name in a cell, if the cell looks like names.
std::string first_name_in(std::string_view cell) {
  const std::string_view first = trim(cell.substr(0, cell.find_first_of(";|")));
  if (first.empty() || first.size() > 200 || is_lower(first.front()) || !is_whole_name(first) ||
      std::ranges::any_of(first, [](char c) { return is_digit(c) || c == '@' || c == ':'; }))
    return {};
  std::string key = fold_text(first);
  return is_person(key) ? key : std::string();
}

/// A quick test that passes most names by: it needs a rare mark, or six spaces and commas.
bool may_be_odd(std::string_view name) {
  static constexpr std::uint8_t kEnough = 6;
  static constexpr auto kWeights = [] {
    std::array<std::uint8_t, 256> weights{};
    for (const char c : std::string_view("([{;|/\\+&\n\t"))
      weights[static_cast<unsigned char>(c)] = kEnough;
    std::fill(weights.begin() + 0xE3, weights.end(), kEnough);
    weights[' '] = 1;
    weights[','] = 2;
    return weights;
  }();
  unsigned sum = 0;
  for (const char c : name) sum += kWeights[static_cast<unsigned char>(c)];
  return sum >= kEnough || (sum >= 4 && (contains(name, " - ") || contains(name, " with ")));
}

bool is_odd_name(const Spelling& spelling) {
  const std::string_view name = spelling.name;
  if (spelling.style == NameStyle::verbatim || spelling.style == NameStyle::group ||
      spelling.style == NameStyle::unique || !spelling.id.empty() || !may_be_odd(name))
    return false;
  // An id in brackets is how tiecast itself shows namesakes, and an id alone may hold any mark.
  const Spelling parts = split_name_and_id(name);
  const bool has_id = !contains(parts.id, " ") && std::ranges::any_of(parts.id, is_digit);
  const std::string_view rest = has_id ? parts.name : name;
  if (!contains(rest, " ") && std::ranges::any_of(rest, is_digit) && !contains(rest, ","))
    return false;
  // Five Chinese characters take 15 bytes, and only names in kana have more.
  constexpr std::size_t kLongestEastAsianName = 24;
  const bool several = rest.find_first_of("([{;|/\\+&\n\t") != std::string_view::npos ||
                       contains(rest, " - ") || contains(rest, " with ") ||
                       std::ranges::count(rest, ',') > 2 || std::ranges::count(rest, ' ') > 5 ||
                       closed_up_name(rest).size() > kLongestEastAsianName;
  return several && is_person(fold_text(name));
}

}  // namespace

void refuse_unused_years(RowSource& source, const Header& header,
                         std::span<const std::size_t> used) {
  const auto test = [](const TableReader& row, std::size_t c) { return looks_like_date(row[c]); };
  for (const ColumnTally& tally :
       tally_columns(source, header, unused_columns(header, used), test)) {
    if (!holds_years(tally) || header.keys[tally.column].empty()) continue;
    const std::string& title = header.titles[tally.column];
    source.fail_at(header.position,
                   message("no column has a title that means the year, but {} holds years. Give {} "
                           "to use it, or {} to go without years.",
                           excerpt(title), option("year-column", title),
                           option("year-column", kNoYearColumn)));
  }
}

void refuse_unused_authors(RowSource& source, const Header& header,
                           std::span<const std::size_t> used, std::span<const std::size_t> names,
                           bool solitary) {
  // Names may spill over into the columns on the right, which pandas and R then number.
  const auto untitled = [&](std::size_t column) {
    const std::string_view key = header.keys[column];
    const std::string_view stem = key.substr(0, key.find_last_not_of("0123456789") + 1);
    return stem.empty() || is_one_of(stem, "unnamed column x v");
  };
  const auto titled = [&](std::size_t column) {
    return (column == names.back() + 1 && untitled(column)) ||
           ends_with_any(header.keys[column],
                         "author autor autore autoren auteur автор авторы 作者") ||
           (solitary && ends_with_any(header.keys[column],
                                      "collaborator contributor partner member writer researcher "
                                      "investigator inventor person team with"));
  };
  std::vector<std::size_t> columns = unused_columns(header, used);
  std::erase_if(columns, [&](std::size_t column) {
    return names_bystanders(header.keys[column]) || (!solitary && !titled(column));
  });
  Interner authors;
  if (solitary) {
    tally_columns(source, header, columns.empty() ? names.first(0) : names.first(1),
                  [&](const TableReader& row, std::size_t c) {
                    return authors.intern(first_name_in(row[c])) > 0;
                  });
  }
  // Under any other title, only names that are authors elsewhere count.
  const auto test = [&](const TableReader& row, std::size_t column) {
    const std::string name = first_name_in(row[column]);
    if (name.empty() || (!titled(column) && authors.find(name) == Interner::kAbsent)) return false;
    std::string byline;
    for (const std::size_t c : names) byline += ' ' + fold_text(row[c]);
    return std::ranges::none_of(split_words(name), [&](std::string_view word) {
      return word.size() > 1 && is_one_of(word, byline);
    });
  };
  for (const ColumnTally& tally : tally_columns(source, header, columns, test)) {
    // A third of a column is more than slips, even where many people write only once.
    if (tally.passed < (titled(tally.column) ? 1 : 2) || 3 * tally.passed < tally.filled) continue;
    std::string read;
    for (const std::size_t column : names)
      read += (read.empty() ? "" : ",") + header.titles[column];
    const std::string& title = header.titles[tally.column];
    if (header.keys[tally.column].empty()) {
      source.fail_at(header.position,
                     message("column {} has no title, and seems to hold more authors. Call it "
                             "\"Author 2\" and the next \"Author 3\", or give {} to leave it out.",
                             tally.column + 1, option("authors-column", read)));
    }
    source.fail_at(
        header.position,
        message("the column {} seems to hold more authors. Give {} to read it too, or {} "
                "to leave it out.",
                excerpt(title), option("authors-column", fmt::format("{},{}", read, title)),
                option("authors-column", read)));
  }
}

void refuse_years_as_weights(RowSource& source, const Header& layout) {
  const auto test = [](const TableReader& row, std::size_t c) { return looks_like_date(row[c]); };
  if (!holds_years(tally_columns(source, layout, std::array{std::size_t{2}}, test).front())) return;
  source.fail_at(1,
                 message("the third column seems to hold years, but without a header it is the "
                         "weight. Add a header with \"source\", \"target\" and \"year\", or give "
                         "{} if these are weights.",
                         option("format", "edgelist")));
}

void refuse_odd_names(const ParsedRecords& parsed) {
  const PaperStore& store = parsed.papers;
  std::vector<bool> odd(store.spelling_count());
  for (std::uint32_t s = 0; s < odd.size(); ++s) odd[s] = is_odd_name(store.spelling(s));
  if (std::ranges::count(odd, true) < 2) return;
  std::vector<std::uint32_t> seen_in(odd.size(), ~0U);
  for (std::uint32_t f = 0; f < parsed.files.size(); ++f) {
    const PaperId end =
        f + 1 < parsed.files.size() ? parsed.files[f + 1].first_paper : store.size();
    const auto mentions = std::span(store.mentions)
                              .first(store.offsets[end])
                              .subspan(store.offsets[parsed.files[f].first_paper]);
    std::uint64_t names = 0;
    std::vector<std::uint32_t> found;
    for (const std::uint32_t s : mentions) {
      if (std::exchange(seen_in[s], f) == f) continue;
      ++names;
      if (odd[s]) found.push_back(s);
    }
    // Real exports have under one in fifty, and a misreading spoils most papers with co-authors.
    if (found.size() < 2 || 4 * found.size() <= names) continue;
    throw InputError(
        message("{}: {} of its {} hold brackets, separators or several people, such as {}. Name "
                "what stands "
                "between the authors with {}, or give {} to take the names as they are.",
                parsed.files[f].name, with_commas(found.size()), counted(names, "name"),
                excerpt(store.spelling(found.front()).name), option("author-separator"),
                option("exact-names")));
  }
}

void check_links(const ParsedRecords& parsed, bool needs_links) {
  // Even where half of all papers have one author, ten such in a row are one chance in a thousand.
  constexpr PaperId kManyPapers = 10;
  const PaperStore& store = parsed.papers;
  if (store.size() < kManyPapers || store.mentions.empty() || !parsed.networks.empty()) return;
  for (PaperId paper = 0; paper < store.size(); ++paper) {
    if (store.byline(paper).size() > 1) return;
  }
  const Message cause = message(
      "one of the {} has a second author. If a cell such as {} lists several, name what stands "
      "between them with {}. If each row is one author of a paper, name the paper's column with "
      "{}; "
      "if other columns have the other authors, name them all with {}.",
      counted(store.size(), "paper"), excerpt(store.spelling(store.mentions.front()).name),
      option("author-separator"), option("paper-column"), option("authors-column"));
  if (needs_links) throw InputError("there are no links, since not " + cause);
  parsed.context.note("Not " + cause);
}

}  // namespace tiecast
