// The two studies that tiecast implements, rerun on their public data.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/report/report.hpp"

namespace tiecast {

struct ReproduceOptions {
  /// Searched at any depth for the files, by the names that they are published under.
  std::string data;
  /// The second study cuts the links into ten folds, and hides so many of them in turn.
  unsigned folds = 3;
  /// Walks and epochs as in the second study, which is 50 times the work.
  bool full = false;
};

struct Reproduction {
  report::Report report;
  std::vector<std::string> inputs;
};

/// The path of the file called `name`, or `name` with .gz, below `folder`; or else nothing.
std::optional<std::string> find_data_file(const std::string& folder, const std::string& name);
/// All that either study would read.
std::vector<std::string> study_files_in(const std::string& folder);

/// Each runs on those of its data sets that are there, and gives nothing if none is.
std::optional<Reproduction> reproduce_first_study(const ReproduceOptions& options,
                                                  const Context& context);
std::optional<Reproduction> reproduce_second_study(const ReproduceOptions& options,
                                                   const Context& context);

}  // namespace tiecast
