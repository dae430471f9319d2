#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tiecast/evaluate/candidates.hpp"
#include "tiecast/files/output.hpp"
#include "tiecast/rank/method.hpp"
#include "tiecast/table/table.hpp"

// What lets other tools take part: splits and scores go out, and their scores come in.
namespace tiecast {

/// Patterns for the names that export_split() opens, also below the name of one of several splits.
std::vector<std::string> split_files();

/// Writes train.csv, test.csv, sample.csv and authors.csv, each to where `open` says.
/// `sample` holds the sampled non-links, if any.
void export_split(const Candidates& candidates, std::span<const Pair> sample,
                  FunctionRef<Output&(const std::string& name)> open);

/// Writes each ranked pair with its label and score, for one trial after another.
class ScoreExport {
 public:
  /// Stands for kUnscored, which few tools would read.
  static constexpr double kBottom = -1e38;
  static constexpr std::uint64_t kMaxPairs = 50'000'000;

  explicit ScoreExport(TableSink& sink);

  /// Throws InputError where all candidates are too many to write.
  static void require_room(const Candidates& candidates);

  /// The test links and `sample`, or all candidates if that is empty.
  void add(const std::string& method, const std::string& split, const Model& model,
           const Candidates& candidates, std::span<const Pair> sample, const Context& context);

 private:
  TableSink& sink_;
};

/// A method that looks scores up in a table with the columns source, target and score. A pair that
/// is given both ways takes the higher score, and each author's own list takes their own.
std::unique_ptr<Method> score_table_method(std::string path, InputOptions options);
/// The same for scores in memory. `name` is for messages.
std::unique_ptr<Model> score_table_model(const PairTable& table, const Dataset& data,
                                         const std::string& name);

}  // namespace tiecast
