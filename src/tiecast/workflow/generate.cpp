#include "tiecast/workflow/generate.hpp"

#include "tiecast/graph/synthetic/example.hpp"
#include "tiecast/graph/synthetic/words.hpp"

namespace tiecast {

GeneratedList generate_papers(std::uint64_t paper_count, TableSink& sink, const Context& context,
                              bool example) {
  Columns columns{{"paper", Column::text}, {"year", Column::count}};
  add_columns(columns, Column::text, {"authors", "title", "venue"});
  if (example)
    add_columns(columns, Column::text, {"keywords", "institutions", "departments", "countries"});
  sink.start("papers", columns);
  GeneratedList list;
  std::vector<bool> published;
  std::vector<Cell> cells;
  const auto write = [&](const SyntheticPaper& paper) {
    std::string byline;
    for (const NodeId author : paper.authors) {
      byline.append(byline.empty() ? "" : "; ").append(invented_name(author));
      if (author >= published.size()) published.resize(author + 1);
      list.authors += published[author] ? 0 : 1;
      published[author] = true;
    }
    cells = {'p' + std::to_string(++list.papers), std::int64_t{paper.year}};
    if (example) {
      const ExamplePaper own = example_paper(paper, list.papers, context.seed);
      cells.insert(cells.end(), {own.authors, own.title, own.venue, own.keywords, own.institutions,
                                 own.departments, own.countries});
    } else {
      cells.emplace_back(std::move(byline));
      cells.emplace_back(paper.title);
      cells.emplace_back(paper.venue);
    }
    sink.row(cells);
  };
  simulate_field(paper_count, context, write, example ? kExampleTopics : 0);
  return list;
}

}  // namespace tiecast
