#include "tiecast/commands/runner.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

/// Hands one table to several sinks.
struct AllSinks final : TableSink {
  void start(std::string_view name, const Columns& columns) override {
    for (TableSink* sink : sinks) sink->start(name, columns);
  }
  void row(std::span<const Cell> cells) override {
    for (TableSink* sink : sinks) sink->row(cells);
  }

  std::vector<TableSink*> sinks;
};

void write_tables(Result& result, Call& call, Frontend& frontend) {
  const bool to_output = call.values.given("output") && !call.claimed("output") &&
                         std::ranges::count(result.tables, "output", &ResultTable::option) == 0;
  const std::string ending = to_output ? content_extension(call.values.text("output")) : "";
  const Reader file_reader = ending == ".xlsx" || ending == ".parquet" ? kWorkbook : kPipe;
  if (call.values.given("output") && !call.claimed("output") && result.written.empty()) {
    std::vector<std::string> files = call.paths("output");
    std::erase(files, "-");
    if (!files.empty()) result.written = fmt::format("Wrote {}.", listed(files));
  }
  // The file takes the place of standard output.
  const Reader shown = call.reader & (to_output ? kProgram | kJson : ~0U);
  for (const ResultTable& table : result.tables) {
    AllSinks all;
    if (table.option.empty() ? to_output && (table.readers & file_reader) != 0
                             : call.values.given(table.option)) {
      all.sinks.push_back(&call.sink(table.option.empty() ? "output" : table.option));
    }
    if ((table.readers & shown) != 0) all.sinks.push_back(&frontend.show(table.heading));
    if (!all.sinks.empty()) table.write(all);
  }
}

/// Returns what to say once the files are in place.
Message write_report(Result& result, Call& call) {
  const bool page = call.values.given("report");
  const bool figures = call.values.given("figures");
  if (!result.report || !call.wants_report() || !(page || figures || result.draw_at_once)) {
    if (result.draw_at_once) result.report = nullptr;
    if (!result.report) return {};
    result.report = [draw = result.report, seed = call.context.seed,
                     threads = call.context.threads](Context later) {
      later.seed = seed;
      later.threads = threads;
      return draw(later);
    };
    return {};
  }
  const auto drawn = std::make_shared<report::Report>(result.report(call.context));
  if (call.values.given("title")) drawn->title = call.values.text("title");
  result.report = [drawn](const Context&) { return *drawn; };
  std::vector<std::string> parts;
  if (page) {
    const std::string& path = call.values.text("report");
    call.claim("report").file(path).write(html_page(*drawn, call.provenance()));
    parts.push_back("the report to " + path);
  }
  if (figures) {
    const std::string& folder = call.values.text("figures");
    const std::size_t count =
        write_figures(*drawn, call.claim("figures"), folder, "", call.values.text("figure-format"));
    parts.push_back(counted(count, "figure") + " to " + folder);
  }
  return parts.empty() ? "" : fmt::format("Wrote {}.", listed(parts));
}

class ProgramFrontend final : public Frontend {
 public:
  explicit ProgramFrontend(TableSink* tables) {
    if (tables != nullptr) all_.sinks.push_back(tables);
  }
  [[nodiscard]] Reader reader() const override { return kProgram; }
  TableSink& show(const std::string& /*heading*/) override { return all_; }
  void finish(const Result& /*result*/) override {
    for (TableSink* sink : all_.sinks) sink->finish();
  }

 private:
  AllSinks all_;
};

}  // namespace

Result run_command(const Command& declared, Arguments arguments, Frontend& frontend,
                   const Context& context, Attachments attached) {
  Call call(Values(declared.options, std::move(arguments)), std::move(attached), frontend.reader(),
            context);
  call.words = frontend.words();
  const auto say = [&](const std::vector<Message>& lines) {
    if (call.reader == kTerminal && !call.values.given("output")) return frontend.say(lines);
    for (const Message& line : lines) context.note(line);
  };
  Result result = declared.run(call);
  Message report_written;
  if (result.failure.empty()) {
    say(result.lead);
    write_tables(result, call, frontend);
    say(result.remarks);
    call.finish_files();
    report_written = write_report(result, call);
  }
  result.tables.clear();
  result.summary = [summary = result.summary()] { return summary; };
  frontend.finish(result);
  if (!result.failure.empty()) throw FitError(result.failure);
  context.check_cancelled();
  call.commit();
  if (result.committed) result.committed();
  for (const Message& note : {result.written, report_written}) {
    if (!note.empty()) context.note(note);
  }
  return result;
}

Result run_command(std::string_view name, Arguments arguments, const Context& context,
                   TableSink* tables) {
  ProgramFrontend frontend(tables);
  return run_command(find_command(name), std::move(arguments), frontend, context);
}

}  // namespace tiecast
