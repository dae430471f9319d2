// Matrix Market and METIS. Both declare their size, so a file that is cut short is noticed.

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

bool next_data_line(TextSource& source, std::string_view& line, bool skip_empty = true) {
  while (source.next_line(line)) {
    line = trim(line);
    if (!line.starts_with('%') && !(skip_empty && line.empty())) return true;
  }
  return false;
}

void require_count(const TextSource& source, std::uint64_t found, std::uint64_t declared,
                   std::string_view what) {
  if (found == declared) return;
  source.fail(fmt::format("the file is {}: it declares {} {} and has {}.",
                          found < declared ? "truncated" : "damaged", with_commas(declared), what,
                          with_commas(found)));
}

}  // namespace

void read_matrix_market(TextSource& source, ParsedRecords& parsed) {
  std::string_view line;
  while (source.next_line(line) && trim(line).empty()) {
  }
  const std::string banner = ascii_lower(line);
  const bool dense = contains(banner, " array");
  const bool symmetric = contains(banner, " symmetric");
  if (!contains(banner, "matrixmarket") || contains(banner, "complex") ||
      contains(banner, "skew")) {
    source.fail(
        "expected a Matrix Market banner for a real, integer or pattern matrix that is general or "
        "symmetric.");
  }
  if (!next_data_line(source, line))
    source.fail("the file is truncated: it ends before the matrix's size.");
  const std::string row_count(take_word(line));
  const std::string column_count(take_word(line));
  const std::uint64_t columns = declared_count(column_count, "columns", source);
  NetworkBuilder network(source, parsed);
  network.declare_numbered(row_count);
  const std::uint64_t rows = network.numbered_count();
  // A matrix that is not square joins authors, its rows, to papers.
  const bool two_mode = rows != columns || parsed.options.two_mode;
  if (two_mode) network.declare_numbered(column_count);
  if (two_mode && symmetric) source.fail("a symmetric matrix is square, and has one mode.");
  const std::uint64_t cells = symmetric ? rows * (rows + 1) / 2 : rows * columns;
  const std::uint64_t declared = dense ? cells : declared_count(take_word(line), "entries", source);

  std::uint64_t entries = 0;
  for (Pair next{0, 0}; next_data_line(source, line);) {
    if (++entries > declared) require_count(source, entries, declared, "entries");
    Pair cell = next;
    if (!dense) {
      cell = {network.numbered(take_word(line)), network.numbered(take_word(line))};
      if (cell.u >= rows || cell.v >= columns) source.fail("the entry lies outside the matrix.");
    } else if (++next.u == rows) {
      next = {symmetric ? next.v + 1 : 0, next.v + 1};
    }
    const std::string_view value = take_word(line);
    if (value.empty() && !contains(banner, "pattern"))
      source.fail("the entry lacks its value. The file may be truncated.");
    const double weight = network.weight(value);
    if (!dense || weight != 0) network.link(cell.u, two_mode ? rows + cell.v : cell.v, weight);
  }
  require_count(source, entries, declared, "entries");
  two_mode ? network.finish_two_mode(rows) : network.finish();
}

// METIS has no mark of its own. It differs from an edge list in the lengths of its rows.
bool looks_like_metis(std::string_view head) {
  std::int64_t nodes = 0;
  int single = 0;
  bool wide = false;
  for (int rows = 0; !head.empty() && rows < 200;) {
    const std::string_view line = take_until(head, '\n');
    if (line.starts_with('%') &&
        is_one_of(split(trim(line.substr(1)), " ").front(), "sym asym bip"))
      return false;
    const Fields words = split_words(line);
    if (line.starts_with('%') || words.empty()) continue;
    if (!std::ranges::all_of(words, all_digits)) return false;
    if (rows++ == 0) {
      if (words.size() < 2 || words.size() > 4) return false;
      if (words.size() > 2 &&
          !is_one_of(words[2], "0 1 10 11 00 01 000 001 010 011 100 101 110 111"))
        return false;
      nodes = parse_integer(words[0]).value_or(0);
      continue;
    }
    if (rows - 1 > nodes) return false;
    single += words.size() == 1 ? 1 : 0;
    wide = wide || words.size() > 4 || (words.size() == 4 && single > 0);
  }
  return wide || single > 1;
}

void read_metis(TextSource& source, ParsedRecords& parsed) {
  std::string_view line;
  if (!next_data_line(source, line)) source.fail("the file is empty.");
  NetworkBuilder network(source, parsed);
  network.declare_numbered(take_word(line));
  const std::uint64_t declared = declared_count(take_word(line), "links", source);
  // Three flags: whether rows start with a size, then with node weights, and have link weights.
  const std::int64_t flags = parse_integer(take_word(line)).value_or(0);
  const std::int64_t node_weights =
      std::clamp<std::int64_t>(parse_integer(take_word(line)).value_or(1), 1, 1000);
  const std::int64_t skipped = flags / 100 % 2 + flags / 10 % 2 * node_weights;
  const bool weighted = flags % 2 == 1;

  std::uint64_t ends = 0;
  NodeId u = 0;
  for (; u < network.numbered_count() && next_data_line(source, line, false); ++u) {
    for (std::int64_t i = 0; i < skipped; ++i) take_word(line);
    for (auto word = take_word(line); !word.empty(); word = take_word(line), ++ends) {
      const std::string_view weight = weighted ? take_word(line) : "1";
      if (weight.empty()) source.fail("a neighbour lacks its weight. The file may be truncated.");
      network.link(u, network.numbered(word), network.weight(weight));
    }
  }
  if (next_data_line(source, line))
    source.fail(fmt::format("the file has more rows than its {} nodes.", u));
  // Rows of isolates at the very end are often trimmed away, so only the links are counted.
  require_count(source, ends, 2 * declared, "ends of links");
  network.finish();
}

}  // namespace tiecast
