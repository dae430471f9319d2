#include "app/questions.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/limits.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/open_input.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/report/figure_formats.hpp"
#include "tiecast/table/table_reader.hpp"
#include "tiecast/table/workbook_writer.hpp"

namespace tiecast::app {
namespace {

struct OpenCommand {
  std::string_view name;
  std::string_view options;
  /// What the app always gives it. The first method stands for the model's own.
  Arguments fixed = {};
};

// Options are listed one by one, since a text such as a method or an address may lead to a file or
// to another machine.
const OpenCommand& open_command(std::string_view name) {
  static const std::vector<OpenCommand> table{
      {"predict", "top author links fading title"},
      {"layout", "top title"},
      {"describe", "title"},
      {"authors", "doubts coauthors-of"},
      {"profile", "author"},
      {"institutions", "doubts"},
      {"experts", "text top conflicts-with"},
      {"team", "text with size min-institutions min-countries"},
      {"evaluate",
       "split-year title",
       {{"method", {"auto", "adamic-adar"}},
        {"label", {"tiecast", "Shared co-authors"}},
        {"k", {"100"}}}},
      {"fetch", "find-institution count institution since until"}};
  const auto found = std::ranges::find(table, name, &OpenCommand::name);
  if (found == table.end())
    throw UsageError(fmt::format("the app does not run {}.", excerpt(name)));
  return *found;
}

bool has_option(const Command& command, std::string_view name) {
  return std::ranges::count(command.options, name, &OptionSpec::name) > 0;
}

std::vector<std::string> command_words(const Command& command, const Arguments& arguments) {
  std::vector<std::string> words{"tiecast", command.name};
  std::vector<std::string> options;
  for (const OptionSpec& spec : command.options) {
    const auto given = arguments.find(spec.name);
    if (given == arguments.end()) continue;
    for (const std::string& text : given->second) {
      if (spec.unnamed) {
        words.push_back(text);
      } else if (spec.type.kind == OptionType::flag) {
        options.push_back("--" + spec.name);
      } else {
        options.insert(options.end(), {"--" + spec.name, text});
      }
    }
  }
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

/// Streams each table into an object, as its columns and an array for each row.
class JsonTables final : public Frontend, public TableSink {
 public:
  explicit JsonTables(Reader reader = kJson) : reader_(reader) {}

  [[nodiscard]] Reader reader() const override { return reader_; }
  TableSink& show(const std::string& /*heading*/) override { return *this; }
  using Frontend::finish;
  using TableSink::finish;

  void start(std::string_view name, const Columns& columns) override {
    Json names = Json::array();
    for (const Column& column : columns) names.push_back(column.name);
    text_ += fmt::format(R"({}{}:{{"columns":{},"rows":[)", text_.empty() ? "" : "]},",
                         json_text(name), json_text(names));
  }
  void row(std::span<const Cell> cells) override {
    Json values = Json::array();
    for (const Cell& cell : cells) {
      std::visit(
          [&]<class T>(const T& value) {
            if constexpr (std::is_same_v<T, std::monostate>) {
              values.push_back(nullptr);
            } else {
              values.push_back(value);
            }
          },
          cell);
    }
    text_.append(text_.ends_with('[') ? "" : ",").append(json_text(values));
    if (text_.size() > kLargestAnswer)
      throw InputError("this answer is too large for the app. Narrow the question.");
  }

  /// `rest` is an object with at least one key.
  [[nodiscard]] Reply reply(const Json& rest) const {
    return Reply::bytes(fmt::format(R"({{"tables":{{{}{}}},{})", text_, text_.empty() ? "" : "]}",
                                    json_text(rest).substr(1)),
                        "application/json");
  }

 private:
  Reader reader_;
  std::string text_;
};

Reply file_reply(const std::string& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw InputError(fmt::format("cannot read {}.", path));
  return Reply::bytes(std::move(bytes));
}

Reply figure_reply(const report::Report& page, const std::string& name, const std::string& format) {
  for (const report::Figure* figure : figures_of(page)) {
    if (figure->heading.name == name) return Reply::bytes(report::figure_file(figure->svg, format));
  }
  throw UsageError(fmt::format("this result has no figure {}.", excerpt(name)));
}

/// The choices of the filters on where people are, with how many are there.
Reply homes_reply(const Dataset& data) {
  JsonTables tables;
  for (const char* kind : {"institution", "department", "country"}) {
    if (attributes_for(data, kind).columns.size() == data.attributes.columns.size()) continue;
    const Groups groups = groups_by(data, kind);
    const IdLists members = transpose(groups.of_author, groups.names.size());
    tables.start(kind, {"name", "people"});
    for (std::uint32_t group = 0; group < groups.names.size(); ++group)
      tables.row(std::array<Cell, 2>{std::string(groups.names[group]), std::ssize(members[group])});
  }
  return tables.reply({{"notes", Json::array()}});
}

/// For a network, of which `authors` lists nobody.
Reply nodes_reply(const Dataset& data) {
  JsonTables tables;
  tables.start("authors", {"author", "coauthors"});
  for (NodeId u = 0; u < data.author_count(); ++u)
    tables.row(std::array<Cell, 2>{std::string(data.names[u]), std::int64_t{data.graph.degree(u)}});
  return tables.reply({{"notes", Json::array()}});
}

/// One command, ready to run, and what a terminal would take to do the same.
struct Question {
  const Command& command;
  Arguments arguments;
  Arguments shown;
  Attachments attached = {};
};

Question question_in(const Json& request, const Collection* collection, const Arguments& standing,
                     const Context& context) {
  const OpenCommand& open = open_command(request.at("command").get<std::string>());
  const Command& command = find_command(open.name);
  Arguments asked = arguments_in(
      request.value("arguments", Json::object()), command, [&](const OptionSpec& spec) {
        return is_one_of(spec.name, open.options) || spec.group == "Filters";
      });
  asked.insert(open.fixed.begin(), open.fixed.end());
  if (asked.contains("method") && collection != nullptr)
    asked["method"][0] = collection->model("author", context).method();
  Question question{command, asked, asked};
  for (const auto& [name, texts] : standing) {
    if (has_option(command, name)) question.arguments[name] = texts;
  }
  if (!has_option(command, "files")) return question;

  if (collection == nullptr) throw UsageError("there is no data yet.");
  const std::string unit = request.value("unit", "author");
  if (!is_one_of(unit, "author institution country"))
    throw UsageError(fmt::format("there is no unit {}.", excerpt(unit)));
  question.shown.merge(collection->input_for(command, unit, true));
  if (has_option(command, "model")) {
    question.attached.model = collection->model(unit, context);
    question.arguments["model"] = {question.attached.model->file()->path()};
  } else if (collection->saved()) {
    throw InputError("this needs the exports themselves, and a saved model is open.");
  } else {
    question.arguments.merge(collection->input_for(command, unit));
  }
  return question;
}

}  // namespace

Arguments arguments_in(const Json& given, const Command& command,
                       FunctionRef<bool(const OptionSpec&)> allowed) {
  Arguments arguments;
  for (const auto& [name, value] : given.get_ref<const Json::object_t&>()) {
    const auto spec = std::ranges::find(command.options, name, &OptionSpec::name);
    if (spec == command.options.end() || spec->type.path() || !allowed(*spec))
      throw UsageError(fmt::format("the app does not take {} from a browser.", excerpt(name)));
    arguments[name] = value.is_array() ? value.get<std::vector<std::string>>()
                                       : std::vector{value.get<std::string>()};
    if (!is_one_of(name, "top size")) continue;
    for (const std::string& text : arguments[name]) {
      if (parse_number(text).value_or(0) > kLongestList)
        throw UsageError(fmt::format("the app lists at most {}.", counted(kLongestList, "row")));
    }
  }
  return arguments;
}

std::string in_words(const Message& text, const Scratch& folder) {
  return folder.without_paths(text.spelled([](const InterfaceName& named) {
    if (named.kind == InterfaceName::Kind::command) return "the command tiecast " + named.name;
    std::string words = named.name;
    std::ranges::replace(words, '-', ' ');
    return fmt::format("the setting “{}{}{}”", words, named.value.empty() ? "" : ": ", named.value);
  }));
}

Reply answer(const Json& request, const Collection* collection, const Arguments& standing,
             const Scratch& folder, const Context& context) {
  Question question = question_in(request, collection, standing, context);
  const std::string download = request.value("download", "");
  std::optional<Scratch> scratch;
  if (download == "xlsx") {
    question.arguments["output"] = {scratch.emplace(folder.path()).file("table.xlsx")};
  } else if (download == "html") {
    // The page is written below, where it can name the user's files and not the app's copies.
    question.arguments["report"] = {"/dev/null"};
    question.shown["report"] = {"report.html"};
  }
  std::vector<Message> notes;
  std::mutex noted;
  Context noting = context;
  noting.on_note = [&](const Message& note) {
    const std::scoped_lock lock(noted);
    if (!note.text().starts_with("Wrote ")) notes.push_back(note);
  };
  JsonTables tables(request.contains("figure") ? kProgram : kJson);
  const Result result =
      run_command(question.command, question.arguments, tables, noting, question.attached);
  if (scratch) return file_reply(question.arguments["output"][0]);

  const std::vector<std::string> words = command_words(question.command, question.shown);
  if (download.empty()) {
    Json rest{{"summary", result.summary()},
              {"notes", Json::array()},
              {"command", report::shell_line(words)}};
    for (const Message& note : notes) rest["notes"].push_back(in_words(note, folder));
    return tables.reply(rest);
  }
  if (!result.report || collection == nullptr) throw UsageError("this result has no page.");
  const report::Report page = result.report(context);
  if (download != "html") return figure_reply(page, request.at("figure"), download);
  report::Provenance provenance{.command = words,
                                .seed = collection->model("author", context).seed()};
  if (question.attached.model && request.value("unit", "author") == "author")
    notes.insert(notes.begin(), collection->notes().begin(), collection->notes().end());
  for (const Message& note : notes)
    provenance.notes.emplace_back(folder.without_paths(note.text()));
  return Reply::bytes(html_page(page, provenance));
}

Reply stored_item(const Json& request, const Collection& collection, const Scratch& folder,
                  const Context& context) {
  const std::string item = request.at("stored");
  if (item == "model") return file_reply(collection.model("author", context).file()->path());
  if (item == "thesaurus") return file_reply(collection.thesaurus_file());
  if (item == "homes") return homes_reply(collection.model("author", context).data());
  if (item == "nodes") return nodes_reply(collection.model("author", context).data());
  if (item == "papers") {
    const std::vector<DataFile>& files = collection.recipe.files;
    const auto index = request.at("index").get<std::size_t>();
    if (index < files.size() && files[index].source == DataFile::made_here)
      return file_reply(files[index].path);
  }
  if (item != "merges" || collection.saved())
    throw UsageError(fmt::format("the app has no such {}.", excerpt(item)));

  Table merges{{"what", "item", "becomes"}};
  for_each_table(collection.merges_file(), "", nullptr, context, [&](RowSource& source) {
    const auto header =
        find_header(source, [](const Header& row) { return row.find("becomes") == 2 ? 1 : 0; });
    for (TableReader table(source, header.value()); table.next();)
      merges.rows.push_back({std::string(table[0]), std::string(table[1]), std::string(table[2])});
  });
  if (!request.contains("download")) {
    JsonTables tables;
    merges.write("merges", tables);
    return tables.reply({{"notes", Json::array()}});
  }
  const Scratch scratch(folder.path());
  const std::string path = scratch.file("merges.xlsx");
  OutputSet files({.outputs = {path}});
  const std::unique_ptr<TableSink> workbook = workbook_writer(files.file(path));
  merges.write("merges", *workbook);
  workbook->finish();
  files.commit();
  return file_reply(path);
}

}  // namespace tiecast::app
