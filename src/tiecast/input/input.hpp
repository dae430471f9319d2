#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/formats/read_options.hpp"
#include "tiecast/graph/dataset.hpp"
#include "tiecast/identity/author_index.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// How much of Dataset::people to fill. Who is who does not depend on it.
enum class Detail : std::uint8_t { names, ids, doubts };

struct InputOptions {
  /// "-" is standard input.
  std::vector<std::string> files;
  /// Empty recognises each file by its content.
  std::string format;
  /// Empty is UTF-8, or what a byte-order mark says.
  std::string encoding;
  std::optional<int> since;
  std::optional<int> until;
  std::uint32_t max_team = kDefaultMaxTeam;
  bool keep_duplicates = false;
  bool exact_names = false;
  /// Questions and side tables must spell each author as the data does.
  bool exact_lookup = false;
  /// A table of attributes by author.
  std::string nodes;
  /// What the nodes are: "author", "institution" or "country".
  std::string unit = "author";
  /// A table of corrections, with the columns `label`, `replace by` and perhaps `same`.
  std::string thesaurus;
  /// If set, it gets the table of what was merged and set aside, for each training side.
  std::function<void(Table)> list_merges;
  /// Each link of an edge list joins an author to a paper.
  bool two_mode = false;
  ColumnNames columns;
  /// Between the authors in one cell. Empty takes what the table uses.
  std::string author_separator;
  /// Tables and networks by name, which are read wherever a file of that name would be.
  std::shared_ptr<const MemoryFiles> memory;
  /// The fields of papers to keep. Who is who, and the order of papers, do not depend on them.
  FieldSet fields = FieldSet::all();
  /// Whether many papers without a single link are refused, as a likely misreading.
  bool needs_links = false;
  Detail detail = Detail::doubts;
};

/// A training side and a test side. The training side is exactly what reading it alone would give:
/// its authors, numbering and merges owe nothing to the test side.
struct Periods {
  Dataset training;
  /// Numbered on its own.
  Dataset test;
  /// For each test author, their id in `training`, or kNoNode for a newcomer.
  std::vector<NodeId> training_id;
};

/// Files as read, before it is decided who is who.
class Input {
 public:
  static Input read(const InputOptions& options, const Context& context);

  /// Nothing where no paper or link is dated.
  [[nodiscard]] std::optional<YearRange> years() const;

  /// Everything. Notes what was read, merged and set aside.
  [[nodiscard]] Dataset dataset(const Context& context) const;
  /// Papers up to `year`, against those of the next `horizon` years.
  [[nodiscard]] Periods split_by_year(int year, int horizon, const Context& context) const;
  /// This input, against another.
  [[nodiscard]] Periods split_against(const Input& test, const Context& context) const;

 private:
  struct Records;
  std::shared_ptr<const Records> records_;
};

/// The columns `source` and `target` of a table, in order, and `score` if `with_scores`.
struct PairTable {
  std::vector<Pair> pairs;
  std::vector<double> scores;
};

/// An unknown author, or an author paired with themselves, is an InputError with the line.
/// Only the encoding and the memory of `options` are used.
PairTable read_pairs(const std::string& path, const AuthorIndex& authors, bool with_scores,
                     const InputOptions& options, const Context& context);

/// Authors listed one per line, or in the first column of a table.
std::vector<NodeId> read_author_list(const std::string& path, const AuthorIndex& authors,
                                     const InputOptions& options, const Context& context);

}  // namespace tiecast
