#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "tiecast/base/options.hpp"
#include "tiecast/commands/result.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/workflow/fitted_model.hpp"

namespace tiecast {

struct MemoryFiles;

/// Other processes that do a command's tasks, each through the command's `worker`.
struct Cluster {
  /// How many tasks keep it busy.
  std::size_t least_tasks = 1;
  /// Where a model may be put for the workers.
  std::string model_path;
  /// With `streamed`, the workers keep only a little ahead of next(), so results do not pile up.
  std::function<void(const std::vector<std::string>& tasks, bool streamed)> start;
  /// The results, in the order of the tasks.
  std::function<std::string()> next;
};

/// What a front end holds in memory, and no option's text can carry.
struct Attachments {
  /// Tables and networks, under the names that the options give in place of paths.
  std::shared_ptr<const MemoryFiles> memory = {};
  /// As in InputOptions and FitOptions.
  bool exact_lookup = false;
  std::string labels = {};
  /// The caller's own methods, by name.
  std::map<std::string, std::shared_ptr<const Method>> methods = {};
  /// The file that the option `model` names, already open.
  std::optional<FittedModel> model = {};
  std::optional<Cluster> cluster = {};
  /// The caller's own way to match texts.
  Encoder encoder = {};
  /// A writer for the one format of tables that the library lacks.
  std::function<std::unique_ptr<TableSink>(Output&)> parquet_writer = {};
};

/// One run of a command: its checked values, and the only way to its output files.
class Call {
 public:
  /// Guards and opens every file that the values name. The caller's context sets no seed or
  /// threads.
  Call(Values checked, Attachments attachments, Reader result_reader, const Context& caller);

  const Values values;
  const Attachments attached;
  const Reader reader;
  /// It keeps the notes for a report.
  Context context;

  /// Whether anyone will look at Result::report.
  [[nodiscard]] bool wants_report() const;
  [[nodiscard]] report::Provenance provenance() const;
  /// The words of the command line, if there is one.
  std::vector<std::string> words;

  /// All files that an option stands for.
  [[nodiscard]] std::vector<std::string> paths(const std::string& name) const;
  /// The files of an output option, for a format of the command's own. No table goes to it then.
  OutputSet& claim(const std::string& name);
  /// Where an output option's tables go: a writer for the ending of its file, unless one was set.
  TableSink& sink(const std::string& name);
  void set_sink(const std::string& name, std::unique_ptr<TableSink> writer);
  [[nodiscard]] bool claimed(const std::string& name) const;
  /// Keeps a table for an output option, in place of any that was kept before.
  void keep(const std::string& name, Table table) { kept_[name] = std::move(table); }

  /// Ends the tables of all files.
  void finish_files();
  void commit() { outputs_.commit(); }

 private:
  OutputSet outputs_;
  std::set<std::string> claimed_;
  std::map<std::string, std::unique_ptr<TableSink>> sinks_;
  std::map<std::string, Table> kept_;
  mutable std::mutex mutex_;
  std::vector<Message> notes_;
};

}  // namespace tiecast
