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

/// One for each author, or a gap.
std::string ids_cell(const Dataset& data, PaperId paper) {
  std::string cell;
  std::string_view between;
  for (const NodeId u : data.corpus->teams[paper]) {
    const TextSpan ids = data.people.ids.items(u);
    cell.append(std::exchange(between, "; ")).append(ids.empty() ? "" : ids[ids.size() - 1]);
  }
  return cell.find_first_not_of("; ") == std::string::npos ? "" : std::string(trim(cell));
}

void append_joined(std::string& cell, TextSpan items, std::string_view separator) {
  std::string_view between;
  for (const std::string_view item : items)
    cell.append(std::exchange(between, separator)).append(item);
}

/// A list by author has one entry for each, with "|" between an author's own.
std::string field_cell(const Corpus& corpus, const FieldSpec& spec, PaperId paper) {
  const FieldColumn& column = corpus[spec.field];
  std::string cell;
  if (spec.shape != FieldSpec::list_by_author) {
    append_joined(cell, column.items(paper), "; ");
    return cell;
  }
  const auto& offsets = corpus.teams.offsets();
  for (std::uint64_t m = offsets[paper]; m < offsets[paper + 1]; ++m) {
    if (m > offsets[paper]) cell += "; ";
    append_joined(cell, column.items(m), "|");
  }
  return cell.find_first_not_of("; ") == std::string::npos ? "" : std::string(trim(cell));
}

}  // namespace

void write_paper_list(const Dataset& data, TableSink& sink, const Context& context) {
  constexpr FieldSet kAlwaysListed{PaperField::title, PaperField::venue};
  const Corpus& corpus = *data.corpus;
  Columns titles{{"paper", Column::count}, {"year", Column::count}, {"authors", Column::text}};
  if (!data.people.ids.empty()) titles.emplace_back("author ids", Column::text);
  std::vector<FieldSpec> fields;
  for (const FieldSpec& spec : kPaperFields) {
    if (corpus[spec.field].empty() && !kAlwaysListed.has(spec.field)) continue;
    titles.emplace_back(std::string(spec.name), Column::text);
    fields.push_back(spec);
  }
  // A reader takes the names and papers of rows with this mark as they are.
  titles.emplace_back("matched by", Column::text);

  sink.start("papers", titles);
  Progress progress(context, "Writing", corpus.paper_count());
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    const std::int64_t year = corpus.years[paper];
    std::vector<Cell> cells = {std::int64_t{paper} + 1, year == kNoYear ? Cell() : Cell(year),
                               byline_cell(data, paper)};
    if (!data.people.ids.empty()) cells.emplace_back(ids_cell(data, paper));
    for (const FieldSpec& spec : fields) cells.emplace_back(field_cell(corpus, spec, paper));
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
      // A name such as NA would be no one as a target.
      const bool turned = marks_missing(data.names[v]);
      cells[0] = std::string(data.names[turned ? v : u]);
      cells[1] = std::string(data.names[turned ? u : v]);
      cells[2] = double{weight};
      sink.row(cells);
    });
    progress.advance();
  }
}

}  // namespace tiecast
