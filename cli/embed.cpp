#include "tiecast/workflow/embed.hpp"

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/report_options.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast::cli {
namespace {

class EmbedCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"embed", "Write a vector for each author, from deepwalk or gcn",
            "tiecast embed papers.csv -o vectors.txt\n"
            "tiecast embed papers.csv -m deepwalk:view=fractional,dim=128,q=0.5 -o vectors.csv\n"
            "tiecast embed papers.csv --report map.html\n"
            "tiecast embed network.txt -m gcn --nodes authors.csv -o vectors.npy"};
  }

  void declare(Arguments& arguments) override {
    arguments.option("-m,--method", "METHOD", options_.method,
                     "deepwalk (the default) or gcn; `tiecast methods` lists their options");
    arguments.option("-o,--output", "OUT", options_.output,
                     ".csv, .tsv, .npy (with OUT.names.csv), or otherwise word2vec text");
    reports_.declare(arguments);
    declare_input(arguments, options_.input);
  }

  [[nodiscard]] FilePlan files() const override {
    FilePlan plan{.outputs = {options_.output, reports_.page}};
    if (content_extension(options_.output) == ".npy") {
      plan.outputs.push_back(
          std::filesystem::path(options_.output).replace_extension(".names.csv"));
    }
    return with_input(plan, options_.input);
  }

  void run(Console& console) override {
    if ((options_.output.empty() && !reports_.wanted()) || options_.output == "-") {
      throw UsageError("embed needs a file for the vectors, such as -o vectors.txt.");
    }
    Reporter reporter(reports_, console, *this, options_.input, {.written = {options_.output}});
    const Embedding embedding = embed(options_, reporter.context());
    Json summary = to_json(embedding);
    if (reports_.wanted()) {
      const AuthorMap map =
          map_authors(embedding.data.graph, embedding.vectors, reporter.context());
      summary["seconds"]["tsne"] = map.tsne_seconds;
      summary["seconds"]["infomap"] = map.infomap_seconds;
      reporter.write(embedding_report(embedding, map));
    }
    if (console.json()) console.print(summary);
  }

 private:
  EmbedOptions options_;
  ReportOptions reports_;
};

}  // namespace

std::unique_ptr<Command> embed_command() {
  return std::make_unique<EmbedCommand>();
}

}  // namespace tiecast::cli
