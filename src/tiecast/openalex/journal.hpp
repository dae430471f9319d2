#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/openalex/selection.hpp"

namespace tiecast::openalex {

/// What one call added to a list.
struct Page {
  List list;
  /// Whether it only counts the list, to begin a pass through it.
  bool begins = false;
  std::uint64_t count = 0;
  /// Empty at the end of the list.
  std::string next_cursor = {};
  /// Of all its works, also those that came before.
  std::vector<std::string> ids = {};
};

struct ListState {
  /// The most works that OpenAlex said it has during this pass. A page that timed out says less.
  std::uint64_t count = 0;
  /// Distinct works, over all passes.
  std::uint64_t received = 0;
  int passes = 0;
  std::uint64_t pages = 0;
  std::string cursor;
  std::unordered_set<std::size_t> ids;

  [[nodiscard]] bool ended() const { return passes > 0 && cursor.empty(); }
  [[nodiscard]] std::uint64_t missing() const { return count - std::min(count, received); }
};

/// An unfinished download on disk. Each page is one line of JSON, and then a line for each new
/// work. The file only grows, so a process that is killed leaves at worst a torn last page, which
/// the next one drops. Memory holds the works' ids alone.
class Journal {
 public:
  /// Opens or makes the file, and locks it. Throws InputError.
  explicit Journal(std::string path);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  /// Removes the file unless it holds works.
  ~Journal();

  /// `works` are lines, each with its line break.
  void append(const Page& page, const std::vector<std::string>& works);
  void for_each_work(FunctionRef<void(const List&, std::string_view line)> visit);

  [[nodiscard]] const ListState& state(const List& list) { return lists_[list]; }
  [[nodiscard]] bool holds(std::string_view id) const;
  [[nodiscard]] std::uint64_t works() const { return ids_.size(); }
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  /// Visits the pages that are whole, and returns their size in bytes.
  long replay(FunctionRef<void(const Page&, const std::vector<std::string>& works)> visit);
  void apply(const Page& page);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::map<List, ListState> lists_;
  std::unordered_set<std::size_t> ids_;
};

}  // namespace tiecast::openalex
