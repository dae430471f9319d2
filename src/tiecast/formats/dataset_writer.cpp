#include "tiecast/formats/dataset_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"

#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

std::string byline_cell(const Dataset& data, PaperId paper) {
  std::string cell;
  for (const NodeId u : data.corpus->teams[paper]) {
    if (contains(data.names[u], ";")) {
      throw InputError(fmt::format(
          "a paper list cannot hold the semicolon in the name {}. Write a network instead.",
          excerpt(data.names[u])));
    }
    append_item(cell, data.names[u]);
  }
  return cell;
}

/// One entry per author, with "|" between an author's own.
std::string affiliation_cell(const Corpus& corpus, const Strings& column, PaperId paper) {
  std::string cell;
  const auto& offsets = corpus.teams.offsets();
  for (std::uint64_t m = offsets[paper]; m < offsets[paper + 1]; ++m) {
    if (m > offsets[paper]) cell += "; ";
    std::string_view between;
    for (const std::string_view item : split(column[m], ";"))
      cell.append(std::exchange(between, "|")).append(item);
  }
  return cell.find_first_not_of("; ") == std::string::npos ? "" : std::string(trim(cell));
}

}  // namespace

void write_paper_list(const Dataset& data, const OtherAffiliations& other, TableSink& sink,
                      const Context& context) {
  const Corpus& corpus = *data.corpus;
  Columns titles{{"paper", Column::count}, {"year", Column::count}};
  add_columns(titles, Column::text, {"authors", "title", "venue"});
  std::vector<const Strings*> by_paper = {&corpus.titles, &corpus.venues};
  std::vector<const Strings*> by_author;
  const auto add = [&](const char* title, const Strings& column, auto& columns) {
    if (column.empty()) return;
    titles.emplace_back(title, Column::text);
    columns.push_back(&column);
  };
  add("doi", corpus.dois, by_paper);
  add("keywords", corpus.keywords, by_paper);
  add("other institutions", other.institutions, by_paper);
  add("other countries", other.countries, by_paper);
  add("institutions", corpus.institutions, by_author);
  add("countries", corpus.countries, by_author);
  // A reader takes the names and papers of rows with this mark as they are.
  titles.emplace_back("matched by", Column::text);

  sink.start("papers", titles);
  Progress progress(context, "Writing", corpus.paper_count());
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    const std::int64_t year = corpus.years[paper];
    std::vector<Cell> cells = {std::int64_t{paper} + 1, year == kNoYear ? Cell() : Cell(year),
                               byline_cell(data, paper)};
    for (const Strings* column : by_paper)
      cells.emplace_back(std::string(column->empty() ? "" : (*column)[paper]));
    for (const Strings* column : by_author)
      cells.emplace_back(affiliation_cell(corpus, *column, paper));
    cells.emplace_back(std::string("tiecast"));
    sink.row(cells);
    progress.advance();
  }
}

void write_edge_list(const Dataset& data, TableSink& sink, const Context& context) {
  sink.start("links",
             {{"source", Column::author}, {"target", Column::author}, {"weight", Column::single}});
  Progress progress(context, "Writing", data.author_count());
  for (NodeId u = 0; u < data.author_count(); ++u) {
    std::vector<Cell> cells = {std::string(data.names[u]), {}, {}};
    if (data.graph.degree(u) == 0) sink.row(cells);
    data.graph.for_each_neighbor(u, [&](NodeId v, float weight) {
      if (v < u) return;
      cells[1] = std::string(data.names[v]);
      cells[2] = double{weight};
      sink.row(cells);
    });
    progress.advance();
  }
}

}  // namespace tiecast
