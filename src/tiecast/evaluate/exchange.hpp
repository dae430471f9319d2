#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tiecast/evaluate/candidates.hpp"
#include "tiecast/io/file_guard.hpp"
#include "tiecast/io/table_writer.hpp"
#include "tiecast/rank/method.hpp"

// What lets other tools take part: splits and scores go out, and their scores come in.
namespace tiecast {

/// What export_split() may write into `path`, or into a folder there for each of several splits.
OutputFolder split_folder(std::string path);

/// Writes train.csv, test.csv, sample.csv and authors.csv into `folder`, which is made if need be.
/// `sample` holds the sampled non-links, if any.
void export_split(const Candidates& candidates, std::span<const Pair> sample,
                  const std::string& folder);

/// Writes each ranked pair with its label and score, for one trial after another.
class ScoreExport {
 public:
  /// Stands for kUnscored, which few tools would read.
  static constexpr double kBottom = -1e38;
  static constexpr std::uint64_t kMaxPairs = 50'000'000;

  explicit ScoreExport(const std::string& path);

  /// Throws InputError where all candidates are too many to write.
  static void require_room(const Candidates& candidates);

  /// The test links and `sample`, or all candidates if that is empty.
  void add(const std::string& method, const std::string& split, const Model& model,
           const Candidates& candidates, std::span<const Pair> sample, const Context& context);
  void commit() { output_.commit(); }

 private:
  Output output_;
  CsvWriter writer_;
};

/// A method that looks scores up in a table with the columns source, target and score. A pair that
/// is given both ways takes the higher score, and each author's own list takes their own.
std::unique_ptr<Method> score_table_method(std::string path, InputOptions options);
/// The same for scores in memory. `name` is for messages.
std::unique_ptr<Model> score_table_model(const PairTable& table, const Dataset& data,
                                         const std::string& name);

}  // namespace tiecast
