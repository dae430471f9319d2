#include "tiecast/commands/call.hpp"

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/table/csv_writer.hpp"
#include "tiecast/table/workbook_writer.hpp"

namespace tiecast {
namespace {

std::vector<std::string> paths_of(const OptionSpec& spec, const Values& values) {
  std::vector<std::string> paths;
  for (const std::string& path : values.texts(spec.name)) {
    const std::vector<std::string> files =
        spec.type.files ? spec.type.files(path) : std::vector{path};
    paths.insert(paths.end(), files.begin(), files.end());
  }
  return paths;
}

/// A file must be what its ending promises. An option with formats of its own checks those itself.
void check_ending(const std::string& path, bool table, bool own_formats,
                  const Attachments& attached) {
  const std::string ending = content_extension(path);
  if (ending == ".xls" || ending == ".ods") {
    throw UsageError(fmt::format("tiecast does not write {} files. Use .xlsx or .csv.", ending));
  }
  if (table && !own_formats && is_one_of(ending, ".json .net .graphml .gexf .zip .html")) {
    throw UsageError(
        fmt::format("{} gets a table, so it cannot be {}. Use .csv, .tsv or .xlsx.", path, ending));
  }
  if (ending != ".xlsx" && ending != ".parquet") return;
  if (!table) throw UsageError(fmt::format("{} gets no table, so it cannot be {}.", path, ending));
  if (asks_for_compression(path)) {
    throw UsageError(fmt::format("{} is compressed already. End {} there.", ending, path));
  }
  if (ending == ".parquet" && !attached.parquet_writer) {
    throw UsageError(
        "the command does not write Parquet. Write .csv or .xlsx, or make the same call from the "
        "Python package with pyarrow installed.");
  }
}

FilePlan plan_of(const Values& values, const Attachments& attached, Reader reader) {
  FilePlan plan;
  for (const OptionSpec& spec : values.specs()) {
    if (!spec.type.path()) continue;
    for (const std::string& path : paths_of(spec, values)) {
      if (spec.type.kind == OptionType::input) plan.inputs.push_back(path);
      if (spec.type.kind == OptionType::folder) plan.folders.push_back({path, spec.type.words});
      if (spec.type.kind != OptionType::output) continue;
      check_ending(path, spec.type.table, spec.type.files != nullptr, attached);
      plan.outputs.push_back(path);
    }
  }
  if (reader != kProgram) plan.outputs.emplace_back("-");
  return plan;
}

}  // namespace

Call::Call(Values checked, Attachments attachments, Reader result_reader, const Context& caller)
    : values(std::move(checked)),
      attached(std::move(attachments)),
      reader(result_reader),
      context(caller),
      outputs_(plan_of(values, attached, reader)) {
  context.seed = values.get<std::uint64_t>("seed");
  context.threads = values.maybe<unsigned>("threads").value_or(0);
  // Without a listener, the library saves the work behind some notes.
  if (!caller.on_note && !wants_report()) return;
  context.on_note = [this, caller](const Message& note) {
    caller.note(note);
    const std::scoped_lock lock(mutex_);
    notes_.push_back(note);
  };
}

bool Call::wants_report() const {
  return reader == kProgram || values.given("report") || values.given("figures");
}

report::Provenance Call::provenance() const {
  const std::scoped_lock lock(mutex_);
  return {words, plan_of(values, attached, reader).inputs, context.seed, notes_};
}

std::vector<std::string> Call::paths(const std::string& name) const {
  return paths_of(values.spec(name), values);
}

OutputSet& Call::claim(const std::string& name) {
  if (values.spec(name).type.kind == OptionType::output) {
    check_ending(values.text(name), false, true, attached);
  }
  claimed_.insert(name);
  return outputs_;
}

TableSink& Call::sink(const std::string& name) {
  std::unique_ptr<TableSink>& writer = sinks_[name];
  if (writer) return *writer;
  Output& output = outputs_.file(values.text(name));
  const std::string ending = content_extension(values.text(name));
  if (ending == ".xlsx") {
    writer = workbook_writer(output);
  } else if (ending == ".parquet") {
    writer = attached.parquet_writer(output);
  } else {
    writer = std::make_unique<CsvWriter>(output, ending == ".tsv" ? '\t' : ',');
  }
  return *writer;
}

void Call::set_sink(const std::string& name, std::unique_ptr<TableSink> writer) {
  sinks_[name] = std::move(writer);
}

bool Call::claimed(const std::string& name) const {
  return claimed_.contains(name) && !sinks_.contains(name);
}

void Call::finish_files() {
  for (const auto& [name, table] : kept_) table.write(name, sink(name));
  for (const auto& [name, writer] : sinks_) writer->finish();
}

}  // namespace tiecast
