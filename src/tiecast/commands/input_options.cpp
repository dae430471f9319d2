#include "tiecast/commands/input_options.hpp"

#include "tiecast/base/error.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/formats/formats.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast {
namespace {

struct ColumnOption {
  const char* name;
  std::string ColumnNames::* title;
  const char* help;
};

constexpr ColumnOption kColumnOptions[] = {
    {"authors-column", &ColumnNames::authors,
     "A paper's authors, or one author per row; several titles take commas"},
    {"author-ids-column", &ColumnNames::author_ids, "Their ids, in the same order"},
    {"paper-column", &ColumnNames::paper, "The paper's id, which joins rows of one author each"},
    {"year-column", &ColumnNames::year, "The year or date; none says that there is no such column"},
    {"source-column", &ColumnNames::source, "One end of a link"},
    {"target-column", &ColumnNames::target, "The other end"},
    {"weight-column", &ColumnNames::weight, "The link's weight"}};

std::string column_option(const FieldSpec& spec) {
  std::string name = std::string(spec.name) + "-column";
  std::ranges::replace(name, ' ', '-');
  return name;
}

OptionSpecs column_options() {
  OptionSpecs options;
  for (const ColumnOption& column : kColumnOptions) {
    options.push_back(OptionSpec(column.name, takes::text(), column.help).shown_as("TITLE"));
  }
  for (const FieldSpec& spec : kPaperFields) {
    if (spec.help.empty()) continue;
    options.push_back(OptionSpec(column_option(spec), takes::text(), spec.help).shown_as("TITLE"));
  }
  options.emplace_back("author-separator", takes::text(),
                       "What stands between the authors in one cell");
  return group("Columns, where a table's header has other titles", options);
}

OptionSpecs reading_options() {
  return group(
      "Input",
      {OptionSpec("since", takes::whole(0, 9999), "Leave out earlier papers").shown_as("YEAR"),
       OptionSpec("until", takes::whole(0, 9999), "Leave out later papers").shown_as("YEAR"),
       {"max-team", takes::whole(2, 1e6), "Papers with more authors give no links",
        std::to_string(kDefaultMaxTeam)},
       OptionSpec("unit", takes::one_of({"author", "institution", "country"}),
                  "Who is linked: authors, or their institutions or countries", "author")
           .shown_as("UNIT"),
       OptionSpec("nodes", takes::input(OptionType::attributes), "Attributes by author")
           .shown_as("TABLE"),
       {"exact-names", takes::nothing(), "Merge no spellings of a name"},
       {"keep-duplicates", takes::nothing(), "Merge no records of a paper"},
       OptionSpec(
           "thesaurus", takes::input(OptionType::corrections),
           R"(Corrections to names, in the columns "label", "replace by" and perhaps "same")")
           .shown_as("TABLE"),
       {"list-merges", takes::output_table(), "Write a table of what was merged and set aside"},
       OptionSpec("format", takes::text(), "Recognised by content, unless one of " + format_names())
           .shown_as("NAME"),
       OptionSpec("encoding", takes::text(), "Such as windows-1252 (UTF-8)").shown_as("NAME"),
       {"two-mode", takes::nothing(), "The links join authors to papers"}});
}

}  // namespace

OptionSpecs input_options(bool files_required) {
  OptionSpec files = OptionSpec("files", takes::input(OptionType::data),
                                "Exports, tables or networks, in any mix; - is standard input")
                         .positional()
                         .repeated();
  files.needed = files_required;
  OptionSpecs options = joined({{files}, reading_options(), column_options()});
  // The encoding also serves the tables of a question.
  for (OptionSpec& spec : options) spec.fitted = spec.name != "encoding";
  return options;
}

FieldSet fields_of_methods(const Call& call) {
  std::vector<std::string> names = call.values.texts("method");
  if (names.empty()) names.emplace_back("auto");
  FieldSet fields;
  for (const std::string& name : names) {
    const auto own = call.attached.methods.find(name);
    try {
      fields = fields | (own != call.attached.methods.end() ? own->second->fields()
                                                            : make_method(name)->fields());
    } catch (const UsageError&) {
      // A sweep may complete its options. If not, the command says what is wrong.
      return FieldSet::all();
    }
  }
  return fields;
}

InputOptions input_of(Call& call, FieldSet fields) {
  const Values& values = call.values;
  InputOptions input{.files = values.texts("files"),
                     .format = values.text("format"),
                     .encoding = values.text("encoding"),
                     .since = values.maybe<int>("since"),
                     .until = values.maybe<int>("until"),
                     .max_team = values.get<std::uint32_t>("max-team"),
                     .keep_duplicates = values.flag("keep-duplicates"),
                     .exact_names = values.flag("exact-names"),
                     .exact_lookup = call.attached.exact_lookup,
                     .nodes = values.text("nodes"),
                     .unit = values.text("unit"),
                     .thesaurus = values.text("thesaurus"),
                     .two_mode = values.flag("two-mode"),
                     .columns = column_names_of(values),
                     .author_separator = values.text("author-separator"),
                     .memory = call.attached.memory,
                     .fields = fields};

  if (values.given("list-merges")) {
    input.list_merges = [&call](Table merges) { call.keep("list-merges", std::move(merges)); };
  }
  return input;
}

ColumnNames column_names_of(const Values& values) {
  ColumnNames names;
  for (const ColumnOption& column : kColumnOptions) names.*column.title = values.text(column.name);
  for (const FieldSpec& spec : kPaperFields) {
    if (!spec.help.empty()) names.fields[spec.field] = values.text(column_option(spec));
  }
  return names;
}

Dataset read_dataset(Call& call, FieldSet fields, Detail detail) {
  InputOptions input = input_of(call, fields);
  input.detail = detail;
  return Input::read(input, call.context).dataset(call.context);
}

InputOptions linked_input_of(Call& call, FieldSet fields) {
  InputOptions input = input_of(call, fields);
  input.needs_links = true;
  return input;
}

Dataset read_linked_dataset(Call& call, FieldSet fields) {
  return Input::read(linked_input_of(call, fields), call.context).dataset(call.context);
}

}  // namespace tiecast
