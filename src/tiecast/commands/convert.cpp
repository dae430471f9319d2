#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/formats/dataset_writer.hpp"
#include "tiecast/formats/network_writer.hpp"
#include "tiecast/graph/careers.hpp"
#include "tiecast/graph/citations.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast {
namespace {

// The network formats come first, in the order of NetworkFormat.
constexpr std::array<std::string_view, 6> kConvertTargets{"pajek",     "graphml", "gexf",
                                                          "vosviewer", "papers",  "edges"};

/// Empty for a table that holds papers if there are any, and links otherwise.
std::string_view conversion_target(const Values& values) {
  if (values.given("to")) return values.text("to");
  const std::string& path = values.text("output");
  if (const auto format = network_format_of(path)) {
    return kConvertTargets[static_cast<std::size_t>(*format)];
  }
  const std::string ending = content_extension(path);
  if (ending == ".txt" || ending == ".edges") return "edges";
  if (ending == ".csv" || ending == ".tsv" || ending == ".xlsx" || ending == ".parquet") {
    const std::string name = ascii_lower(path);
    return name.substr(0, name.rfind(ending)).ends_with("edges") ? "edges" : "";
  }
  throw UsageError(
      message("the name {} does not say which format to write. End it in .csv, .tsv, "
              ".xlsx, .net, .graphml, .gexf or .json (VOSviewer), or give {}.",
              path, option("to")));
}

void note_citations(const Corpus& corpus, const Context& context) {
  const std::size_t references = corpus[PaperField::references].arrays().items.size();
  if (references == 0) return;
  context.note(fmt::format("The papers have {}, of which {} can be traced to a paper in the list.",
                           counted(references, "reference"),
                           with_commas(cited_papers(corpus).items().size())));
}

Result run_convert(Call& call) {
  const std::string& path = call.values.text("output");
  std::string_view target = conversion_target(call.values);
  const std::vector<std::string> files = files_written_for(path);
  if (files.size() > 1 && target != "vosviewer") {
    throw UsageError(
        fmt::format("{} names a pair of VOSviewer's files. Choose another name.", path));
  }
  const bool as_table = target.empty() || target == "papers" || target == "edges";
  if (const std::string ending = content_extension(path);
      !as_table || ending == ".txt" || ending == ".edges") {
    Output& file = call.claim("output").file(path);
    if (as_table) call.set_sink("output", std::make_unique<CsvWriter>(file, '\t'));
  }

  const bool may_list_papers = target.empty() || target == "papers";
  const Dataset data = read_dataset(call,
                                    may_list_papers ? FieldSet::all()
                                    : as_table      ? FieldSet()
                                                    : kGroupFields,
                                    Detail::ids);
  if (target.empty()) target = data.corpus ? "papers" : "edges";
  if (target == "papers" && !data.corpus) {
    throw InputError(message("a paper list needs papers, and the input is a network. Give {}.",
                             option("to", "edges")));
  }
  if (target == "papers") {
    note_citations(*data.corpus, call.context);
    write_paper_list(data, call.sink("output"), call.context);
  } else if (target == "edges") {
    write_edge_list(data, call.sink("output"), call.context);
  } else {
    const auto format = std::ranges::find(kConvertTargets, target) - kConvertTargets.begin();
    write_network(call.claim("output"), path, static_cast<NetworkFormat>(format), data.names,
                  data.graph, call.context, author_attributes(data));
  }
  Json summary{{"files", files},
               {"format", target},
               {"authors", data.author_count()},
               {"links", data.graph.link_count()}};
  if (data.corpus) summary["papers"] = data.corpus->paper_count();
  return {.summary = [summary] { return summary; },
          .written = fmt::format("Wrote {} as {}.", listed(files), target)};
}

}  // namespace

Command convert_command() {
  return {
      "convert", "Write exports or networks as a clean paper list, an edge list or a network",
      R"(
tiecast convert scopus.csv savedrecs.txt -o papers.csv --list-merges merges.csv
tiecast convert papers.csv -o links.csv --to edges
tiecast convert papers.csv --since 2015 -o coauthors.gexf
tiecast convert works.json --unit country -o countries.json)",
      joined({{table_output("The file to write: .csv, .tsv, .xlsx, .net, .graphml, .gexf, or "
                            "for VOSviewer .json or _map.txt")
                   .required()
                   .standing_for(files_written_for),
               OptionSpec("to", takes::one_of({kConvertTargets.begin(), kConvertTargets.end()}),
                          "papers, edges, pajek, graphml, gexf or vosviewer, whatever the ending")
                   .shown_as("FORMAT")},
              input_options()}),
      run_convert};
}

}  // namespace tiecast
