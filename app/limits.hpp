#pragma once

#include <cstddef>

// A request past any of these is refused. docs/app.md states them for users.
namespace tiecast::app {

inline constexpr std::size_t kMegabyte = 1'000'000;
/// Of all files that are read together. An option can change it.
inline constexpr std::size_t kDefaultUploadMegabytes = 1000;
inline constexpr std::size_t kMostFiles = 1000;
/// Any request but an upload.
inline constexpr std::size_t kLargestRequest = 4 * kMegabyte;
inline constexpr std::size_t kLargestAnswer = 256 * kMegabyte;
/// Rows of a list, or members of a team, that a question may ask for.
inline constexpr std::size_t kLongestList = 10'000;
inline constexpr std::size_t kMostJobs = 32;

}  // namespace tiecast::app
