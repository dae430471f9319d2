#include "tiecast/workflow/generate.hpp"

#include "tiecast/graph/synthetic/field.hpp"
#include "tiecast/graph/synthetic/words.hpp"

namespace tiecast {

GeneratedList generate_papers(std::uint64_t paper_count, TableSink& sink, const Context& context) {
  Columns columns{{"paper", Column::text}, {"year", Column::count}};
  add_columns(columns, Column::text, {"authors", "title", "venue"});
  sink.start("papers", columns);
  GeneratedList list;
  std::vector<bool> published;
  simulate_field(paper_count, context, [&](const SyntheticPaper& paper) {
    std::string byline;
    for (const NodeId author : paper.authors) {
      byline.append(byline.empty() ? "" : "; ").append(invented_name(author));
      if (author >= published.size()) published.resize(author + 1);
      list.authors += published[author] ? 0 : 1;
      published[author] = true;
    }
    const Cell cells[] = {'p' + std::to_string(++list.papers), std::int64_t{paper.year},
                          std::move(byline), paper.title, paper.venue};
    sink.row(cells);
  });
  return list;
}

}  // namespace tiecast
