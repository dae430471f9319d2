#include "tiecast/workflow/embed.hpp"

#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/workflow/embed_files.hpp"
#include "tiecast/workflow/reports.hpp"
#include "tiecast/workflow/topics.hpp"

namespace tiecast {
namespace {

Result run_embed(Call& call) {
  const std::string& path = call.values.text("output");
  if ((path.empty() && !call.wants_report()) || path == "-") {
    throw UsageError(message("embed needs a file for the vectors, such as {}.",
                             option("output", "vectors.txt")));
  }
  const bool as_table = is_one_of(content_extension(path), ".csv .tsv .xlsx .parquet");
  if (!as_table) check_vector_path(path);
  const auto found = std::make_shared<const Embedding>(
      embed({linked_input_of(call, fields_for_attributes(call.values.text("method")) |
                                       (call.wants_report() ? kTopicFields : FieldSet())),
             call.values.text("method")},
            call.context));
  const auto summary = std::make_shared<Json>(to_json(*found));
  (*summary)["files"] = path.empty() ? std::vector<std::string>() : vector_files(path);

  Result result{.summary = [summary] { return *summary; },
                .report =
                    [found, summary](const Context& context) {
                      const AuthorMap map = map_authors(found->data, found->vectors, context);
                      (*summary)["seconds"]["tsne"] = map.layout_seconds;
                      (*summary)["seconds"]["infomap"] = map.community_seconds;
                      return embedding_report(*found, map);
                    }};
  result.tables.push_back({.write =
                               [found, &call](TableSink& sink) {
                                 write_vector_table(found->data.names, found->vectors, sink,
                                                    call.context);
                               },
                           .readers = kProgram,
                           .option = as_table ? "output" : ""});
  if (path.empty()) return result;
  if (!as_table) {
    write_vectors(found->data.names, found->vectors, call.claim("output"), path, call.context);
  }
  result.written =
      fmt::format("Wrote {} of {} to {}.", counted(found->vectors.rows(), "vector"),
                  counted(found->vectors.columns(), "value"), listed(vector_files(path)));
  return result;
}

}  // namespace

Command embed_command() {
  return {"embed", "Write a vector for each author, from deepwalk or gcn", R"(
tiecast embed papers.csv -o vectors.txt
tiecast embed papers.csv -m deepwalk:view=fractional,dim=128,q=0.5 -o vectors.csv
tiecast embed papers.csv --report map.html
tiecast embed network.txt -m gcn --nodes authors.csv -o vectors.npy)",
          joined({{OptionSpec("method", takes::text(),
                              message("deepwalk or gcn; {} lists their options (deepwalk)",
                                      command("methods")))
                       .with_letter('m')
                       .shown_as("METHOD"),
                   table_output(
                       "Write .csv, .tsv, .xlsx, .npy (with OUT.names.csv), or else word2vec text")
                       .standing_for(vector_files)},
                  report_options({"map"}),
                  input_options()}),
          run_embed};
}

}  // namespace tiecast
