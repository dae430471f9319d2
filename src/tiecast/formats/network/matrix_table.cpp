// Tables that are an adjacency matrix, or an incidence matrix of authors and papers.

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

bool is_matrix_cell(std::string_view cell) {
  if (cell.empty() || marks_missing(cell)) return true;
  std::string pointed(cell);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed).has_value();
}

/// Whether the first rows are labelled as the columns are, from column `first` on.
bool has_labelled_rows(RowSource& source, const Header& header, std::size_t first) {
  const std::size_t size = header.titles.size() - first;
  std::size_t rows = 0;
  bool fits = true;
  const auto visit = [&](const TableReader& row) {
    fits = fits && rows < size && row[0] == header.titles[first + rows] &&
           std::ranges::all_of(std::span(row.fields()).subspan(1), is_matrix_cell);
    ++rows;
  };
  preview_rows(source, header, visit, 1 << 16);
  return fits && rows > 1;
}

/// Whether all cells are numbers, with as many rows as columns and none on the diagonal. Three
/// columns could be an edge list, so those must be symmetric too.
bool is_bare_matrix(RowSource& source, Header layout) {
  const std::size_t size = layout.titles.size();
  layout.position = 0;
  std::vector<std::vector<std::string>> rows;
  bool fits = true;
  const auto visit = [&](const TableReader& row) {
    fits = fits && rows.size() < size && row.fields().size() == size &&
           parse_number(row[rows.size()]) == 0 && std::ranges::all_of(row.fields(), is_matrix_cell);
    if (fits) rows.emplace_back(row.fields().begin(), row.fields().begin() + 3);
  };
  preview_rows(source, layout, visit, 1 << 16);
  return fits && rows.size() > 1 &&
         (size > 3 || (rows.size() == 3 && rows[0][1] == rows[1][0] && rows[0][2] == rows[2][0] &&
                       rows[1][2] == rows[2][1]));
}

std::optional<MatrixLayout> labelled_layout(RowSource& source, const Header& top,
                                            const Header& below) {
  if (top.separator != below.separator || top.titles.size() < 2 || below.titles.empty() ||
      !std::ranges::all_of(std::span(below.titles).subspan(1), is_matrix_cell))
    return std::nullopt;
  // R leaves out the cell in the corner.
  for (const std::size_t first : {1, 0}) {
    // With numbers for labels, "1 2 5" over "2 3 1" is an edge list.
    const bool numeric = parse_number(top.titles[0]) && top.titles.size() <= 3;
    if (!numeric && top.titles.size() - first > 1 && below.titles[0] == top.titles[first] &&
        has_labelled_rows(source, top, first))
      return MatrixLayout{top, first, MatrixLayout::labelled};
  }
  return std::nullopt;
}

}  // namespace

std::optional<MatrixLayout> find_matrix(RowSource& source) {
  // A title and a remark may stand above it.
  constexpr std::size_t kRowsTried = 4;
  std::vector<std::vector<Header>> rows;
  source.offer_headers([&](std::span<const Header> ways) {
    if (!ways.front().commented) rows.emplace_back(ways.begin(), ways.end());
    return rows.size() < kRowsTried;
  });
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    for (const Header& top : rows[i]) {
      for (const Header& below : rows[i + 1]) {
        if (auto layout = labelled_layout(source, top, below)) return layout;
      }
    }
  }
  for (std::size_t way = 0; !rows.empty() && way < rows[0].size(); ++way) {
    Header& first = rows[0][way];
    first.comment_marks = "#%";
    if (first.titles.size() < 3 || first.certain || parse_number(first.titles[0]) != 0 ||
        !is_bare_matrix(source, first))
      continue;
    first.position = 0;
    return MatrixLayout{first, 0, MatrixLayout::bare};
  }
  return std::nullopt;
}

std::optional<MatrixLayout> find_cross_table(RowSource& source, bool two_mode) {
  const std::optional<Header> top = find_header(source, [](const Header& row) {
    return row.titles.size() > 2 && row.titles[0].empty() && !row.titles[1].empty() ? kSureHeader
                                                                                    : 0;
  });
  if (!top) return std::nullopt;
  bool numbers = true;
  const auto visit = [&](const TableReader& row) {
    numbers = numbers && std::ranges::all_of(std::span(row.fields()).subspan(1), is_matrix_cell);
  };
  preview_rows(source, *top, visit, 1 << 12);
  if (!numbers) return std::nullopt;
  return MatrixLayout{*top, 1, two_mode ? MatrixLayout::incidence : MatrixLayout::labelled};
}

void read_matrix_table(RowSource& source, const MatrixLayout& layout, ParsedRecords& parsed) {
  const auto& [header, first, kind] = layout;
  const auto columns = static_cast<NodeId>(header.titles.size() - first);
  const bool incidence = kind == MatrixLayout::incidence;
  parsed.files.back().format =
      incidence ? "a matrix with authors as rows and papers as columns" : "an adjacency matrix";
  source.require_values([](std::size_t) { return true; });
  NetworkBuilder network(source, parsed);
  for (NodeId v = 0; v < columns; ++v) {
    // A paper's title could be an author's name too, and a line break cannot.
    network.declare(kind == MatrixLayout::labelled
                        ? header.titles[first + v]
                        : fmt::format("{}{}", incidence ? "\n" : "", v + 1),
                    {});
  }
  const std::size_t offset = kind == MatrixLayout::bare ? 0 : 1;
  NodeId rows = 0;
  TableReader table(source, header);
  table.widest = columns + offset;
  for (; table.next(); ++rows) {
    table.refuse_extra_columns();
    const NodeId u = kind == MatrixLayout::bare ? rows : network.node(table[0]);
    if (!incidence && (u >= columns || rows == columns)) {
      table.fail(
          message("the matrix has no column for the row {}. If its columns are papers, give {}.",
                  excerpt(table[0]), option("two-mode")));
    }
    for (NodeId v = 0; v < columns && offset + v < table.fields().size(); ++v) {
      const std::string_view cell = table[offset + v];
      if (cell.empty() || cell == "0" || marks_missing(cell)) continue;
      if (const double weight = table.number(offset + v, "weight"); weight != 0)
        network.link(u, v, weight);
    }
  }
  if (incidence) {
    std::vector<bool> is_paper(columns, true);
    is_paper.resize(network.node_count(), false);
    network.finish_two_mode(is_paper, [](NodeId) { return kNoYear; });
  } else if (rows < columns) {
    source.fail(fmt::format("the matrix is truncated: it has {} and {}.",
                            counted(columns, "column"), counted(rows, "row")));
  } else {
    network.finish();
  }
}

}  // namespace tiecast
