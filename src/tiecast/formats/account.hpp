#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tiecast/base/context.hpp"

namespace tiecast {

/// What one file was taken for, so that the user can check it.
struct FileAccount {
  std::string name;
  /// "RIS", or "a table of papers, with authors in ...".
  std::string format;
  /// Its papers are those of the store from this one up to the next file's first.
  std::uint32_t first_paper = 0;
  /// Papers whose authors OpenAlex has cut off.
  std::uint64_t cut_bylines = 0;
};

/// OpenAlex's lists of works stop at this many authors a paper, and no longer say so.
inline constexpr std::size_t kOpenAlexAuthors = 100;

/// One note for all files that were read alike.
void report_files(const std::vector<FileAccount>& files, const Context& context);

}  // namespace tiecast
