#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tiecast/identity/duplicates.hpp"
#include "tiecast/input/numbering.hpp"

namespace tiecast {

/// All that was read, after the thesaurus.
struct InputRecords {
  InputOptions options;
  PaperStore papers;
  std::vector<NetworkRecord> networks;
  std::vector<NodeAttributes> attributes;
  /// The papers are one list that tiecast wrote, so its names and duplicates are matched already.
  bool settled = false;
  NodeRows nodes;
  Thesaurus thesaurus;
  /// Names that the thesaurus changed, with their replacements.
  std::set<std::pair<std::string, std::string>> corrections;
  /// The folded names that it has made one person each.
  std::vector<std::string> whole_names;
};

/// The years to take. Undated papers are taken only where there is no bound.
struct YearWindow {
  std::optional<int> since;
  std::optional<int> until;

  [[nodiscard]] bool bounded() const { return since || until; }
  [[nodiscard]] bool holds(int year) const {
    return year == kNoYear ? !bounded()
                           : year >= since.value_or(year) && year <= until.value_or(year);
  }
};

/// The papers and links of some years, with authors identified and duplicates merged.
class MatchedPeriod {
 public:
  /// A test side takes its authors from `training`, and draws no conclusions from its own papers.
  MatchedPeriod(const InputRecords& records, YearWindow window, const MatchedPeriod* training,
                const Context& context);

  /// May be taken once.
  UnnumberedDataset take_dataset() { return std::move(dataset_); }
  /// For each name of a test side's dataset, its number in the training side's dataset, or kNoNode.
  [[nodiscard]] const std::vector<NodeId>& training_names() const { return training_names_; }

  /// Says what was merged and set aside.
  void report(const Context& context) const;
  /// The same, item by item, in the columns `what`, `item` and `becomes`.
  [[nodiscard]] Table merges() const;

 private:
  /// Found when they are first needed.
  const Institutions& institutions() const;
  void read_bylines(YearWindow window, Matching matching, const Context& context);
  void choose_papers(const MatchedPeriod* training, const Context& context);
  void list_authors(const MatchedPeriod* training);
  void add_authors(const MatchedPeriod* training, const Context& context);
  void add_units(const MatchedPeriod* training);
  void add_networks(YearWindow window);
  [[nodiscard]] bool kept(std::uint32_t position) const { return keeper_[position] == position; }

  const InputRecords& records_;
  const MatchedPeriod* training_;
  const Context& context_;
  std::vector<PaperId> in_window_;
  mutable std::optional<Institutions> institutions_;
  std::unique_ptr<Identities> identities_;
  std::optional<Bylines> bylines_;
  /// By position in `bylines_`: the record that stands for it, or kNoNode if training has it.
  std::vector<std::uint32_t> keeper_;
  /// By author of `identities_`: the number in `dataset_`.
  std::vector<NodeId> listed_as_;
  /// Folded names of institutions or countries, numbered as in `dataset_`.
  Interner unit_keys_;
  std::vector<PaperId> authorless_;
  std::size_t undated_ = 0;
  std::size_t without_unit_ = 0;
  UnnumberedDataset dataset_;
  std::vector<NodeId> training_names_;
};

}  // namespace tiecast
