#include "cli/command.hpp"
#include "tiecast/io/formats.hpp"

namespace tiecast::cli {
namespace {

void declare_columns(Arguments& arguments, InputOptions& options) {
  arguments.group("Columns, where a table's header has other titles");
  const auto column = [&](const std::string& name, std::string& title, const std::string& help) {
    arguments.option("--" + name + "-column", "TITLE", title, help);
  };
  ColumnNames& columns = options.columns;
  column("authors", columns.authors, "A paper's authors, or one author per row");
  column("author-ids", columns.author_ids, "Their ids, in the same order");
  column("paper", columns.paper, "The paper's id, which joins rows of one author each");
  column("year", columns.year, "The year or date");
  column("title", columns.title, "The paper's title");
  column("venue", columns.venue, "The journal or conference");
  column("keywords", columns.keywords, "The keywords");
  column("doi", columns.doi, "The DOI");
  column("institutions", columns.institutions, "The authors' institutions");
  column("countries", columns.countries, "The authors' countries");
  column("source", columns.source, "One end of a link");
  column("target", columns.target, "The other end");
  column("weight", columns.weight, "The link's weight");
  arguments.option("--author-separator", "TEXT", options.author_separator,
                   "What stands between the authors in one cell");
}

}  // namespace

FilePlan with_input(FilePlan others, const InputOptions& input) {
  others.inputs.insert(others.inputs.end(), input.files.begin(), input.files.end());
  others.inputs.insert(others.inputs.end(), {input.nodes, input.thesaurus});
  others.outputs.push_back(input.list_merges);
  return others;
}

void declare_input(Arguments& arguments, InputOptions& options, bool required) {
  arguments.files(options.files, "Exports, tables or networks, in any mix; - is standard input",
                  required);
  arguments.group("Input");
  arguments.number("--since", "YEAR", options.since, 0, 9999, "Leave out earlier papers");
  arguments.number("--until", "YEAR", options.until, 0, 9999, "Leave out later papers");
  arguments.number("--max-team", "N", options.max_team, 2, 1e6,
                   "Papers with more authors give no links (100)");
  arguments.option("--unit", "UNIT", options.unit, "author (default), institution or country");
  arguments.option("--nodes", "TABLE", options.nodes, "Attributes by author");
  arguments.flag("--exact-names", options.exact_names, "Merge no spellings of a name");
  arguments.flag("--keep-duplicates", options.keep_duplicates, "Merge no records of a paper");
  arguments.option("--thesaurus", "TABLE", options.thesaurus,
                   "Corrections to names, in the columns \"label\" and \"replace by\"");
  arguments.option("--list-merges", "OUT", options.list_merges,
                   "List what was merged and set aside, as CSV");
  arguments.option("--format", "NAME", options.format,
                   "Recognised by content, unless one of " + format_names());
  arguments.option("--encoding", "NAME", options.encoding, "Such as windows-1252 (UTF-8)");
  arguments.flag("--two-mode", options.two_mode, "An edge list joins authors to papers");
  declare_columns(arguments, options);
  arguments.group("Options");
}

}  // namespace tiecast::cli
