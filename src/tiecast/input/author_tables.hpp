#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "tiecast/files/origin.hpp"
#include "tiecast/identity/verdict.hpp"
#include "tiecast/input/input.hpp"

namespace tiecast {

/// The table of --nodes, before its rows are matched to authors.
struct NodeRows {
  Origin origin;
  /// One value per row.
  std::vector<NodeTable::Column> columns;
  std::vector<std::uint64_t> positions;
  /// The columns that may name the author.
  std::vector<std::size_t> keys;
  /// As InputOptions::exact_lookup.
  bool exact = false;
};

NodeRows read_node_rows(const InputOptions& options, const Context& context);

/// For each author, their row or kNoNode. A row for someone unknown gets the next free id, and its
/// name is added to `newcomers`. A row for a name also serves its bearers without an id or a row.
std::vector<std::uint32_t> match_node_rows(const NodeRows& rows, const Strings& names,
                                           const People& people,
                                           std::vector<std::string_view>& newcomers);

/// Corrections to names, as in VOSviewer. Labels match whatever their spelling.
class Thesaurus {
 public:
  static Thesaurus read(const InputOptions& options, const Context& context);

  /// Whether it replaces nothing.
  [[nodiscard]] bool empty() const { return replacements_.empty(); }
  /// Nothing where the key has no entry, and empty text for a name to ignore.
  [[nodiscard]] std::optional<std::string_view> replacement(const std::string& key) const;

  /// The rows that are marked under "same", and those whose label has an institution.
  [[nodiscard]] const std::vector<Verdict>& verdicts() const { return verdicts_; }
  /// Whether a row says that these two are not the same.
  [[nodiscard]] bool parts(std::string_view one, std::string_view other) const;
  /// The institution that rows marked "yes" make of this one, if there are any.
  [[nodiscard]] std::optional<std::string_view> joined(std::string_view institution) const;

  /// Each row that counts: its label, its replacement, and "yes", "no" or "replace".
  std::vector<std::vector<Cell>> rows;

 private:
  std::vector<Verdict> verdicts_;
  /// By folded name.
  std::unordered_map<std::string, std::string> joined_;
  std::set<std::pair<std::string, std::string>> parted_;
  /// By fold_label's key.
  std::unordered_map<std::string, std::string> replacements_;
};

}  // namespace tiecast
