#pragma once

#include <optional>

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

class ModelReader;
class ModelWriter;

/// Where each author is now, and how much they have lately written with others.
struct Roster {
  struct Places {
    /// By author, or kNoNode.
    SharedArray<std::uint32_t> of_author;
    Strings names;

    /// Empty where it is not known.
    [[nodiscard]] std::string_view name_of(NodeId author) const {
      return of_author[author] == kNoNode ? std::string_view() : names[of_author[author]];
    }
  };

  /// `data` must have a corpus.
  static Roster build(const Dataset& data);
  void save(const ModelWriter& file) const;
  static std::optional<Roster> load(const ModelReader& file);

  Places institutions;
  Places countries;
  /// By author, their joint papers, older ones counting less.
  SharedArray<float> activity;
  /// By institution: its authors, the most active first, and about how many are active.
  IdLists staff;
  SharedArray<float> sizes;
};

}  // namespace tiecast
