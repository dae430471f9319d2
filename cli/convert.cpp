#include "tiecast/workflow/convert.hpp"

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "tiecast/io/network_writer.hpp"

namespace tiecast::cli {
namespace {

class ConvertCommand : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"convert", "Write exports or networks as a clean paper list, an edge list or a network",
            R"(
tiecast convert scopus.csv savedrecs.txt -o papers.csv --list-merges merges.csv
tiecast convert papers.csv -o links.csv --to edges
tiecast convert papers.csv --since 2015 -o coauthors.gexf
tiecast convert works.json --unit country -o countries.json)"};
  }

  void declare(Arguments& arguments) override {
    arguments.option(
        "-o,--output", "OUT", options_.output,
        "Ends in .csv, .tsv, .net, .graphml, .gexf, or for VOSviewer .json or _map.txt");
    arguments.option("--to", "FORMAT", options_.to,
                     "papers, edges, pajek, graphml, gexf or vosviewer, whatever the ending");
    declare_input(arguments, options_.input);
  }

  [[nodiscard]] FilePlan files() const override {
    return with_input({.outputs = files_written_for(options_.output)}, options_.input);
  }

  void run(Console& console) override {
    const Conversion conversion = convert(options_, console.context());
    if (console.json()) console.print(to_json(conversion));
  }

 private:
  ConvertOptions options_;
};

}  // namespace

std::unique_ptr<Command> convert_command() {
  return std::make_unique<ConvertCommand>();
}

}  // namespace tiecast::cli
