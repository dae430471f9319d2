#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "app/scratch.hpp"
#include "tiecast/commands/runner.hpp"

namespace tiecast::app {

struct DataFile {
  enum Source : std::uint8_t { command_line, upload, made_here };

  /// As the user knows it.
  std::string name;
  std::string path;
  Source source = command_line;
  std::uintmax_t bytes = 0;
  /// Keeps the file for as long as any collection has it.
  std::shared_ptr<const Scratch> folder = {};
};

/// What a collection is read from.
struct Recipe {
  /// Exports, or one saved model.
  std::vector<DataFile> files;
  /// Options of `fit`, without any path.
  Arguments settings;
  Table decisions;
};

/// One reading of the user's files, with its models. It never changes, so a question that has begun
/// is not disturbed by new data.
class Collection {
 public:
  /// Reads and fits. Its files go below `folder`, which must outlive it.
  Collection(Recipe given, const Scratch& folder, const Context& context);

  const Recipe recipe;

  /// Whether it came from a saved model, so that there are no papers to read in another way.
  [[nodiscard]] bool saved() const { return saved_; }
  /// Those of institutions and countries are fitted when they are first asked for.
  [[nodiscard]] FittedModel model(const std::string& unit, const Context& context) const;
  /// The files, the thesaurus and those settings that the command has. With `shown`, files are
  /// named as the user knows them.
  [[nodiscard]] Arguments input_for(const Command& command, const std::string& unit,
                                    bool shown = false) const;

  /// What was read, merged and set aside.
  [[nodiscard]] const std::vector<Message>& notes() const { return notes_; }
  /// The table of `--list-merges`, and the decisions. The first is absent for a saved model.
  [[nodiscard]] std::string merges_file() const { return folder_.file("merges.csv"); }
  [[nodiscard]] std::string thesaurus_file() const { return folder_.file("thesaurus.csv"); }
  /// Its size, its years and the fields that it has.
  [[nodiscard]] Json overview() const;

 private:
  [[nodiscard]] FittedModel fit_unit(const std::string& unit, const Context& context) const;

  Scratch folder_;
  bool saved_;
  std::vector<Message> notes_;
  std::optional<FittedModel> people_;
  mutable std::timed_mutex fitting_;
  mutable std::map<std::string, FittedModel> others_;
};

}  // namespace tiecast::app
