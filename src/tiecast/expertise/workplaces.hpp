#pragma once

#include <string>
#include <vector>

#include "tiecast/base/interner.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// Where people have been since a year or, if they name no place since then, last of all. It errs
/// on the side of too many, since it serves to find conflicts of interest.
class Workplaces {
 public:
  struct Member {
    NodeId author;
    /// False where their paper names the place, but ties it to none of its authors.
    bool sure;
    auto operator<=>(const Member&) const = default;
  };

  /// From the papers, and from any table of authors. `data` must have a corpus.
  Workplaces(const Dataset& data, int since);

  [[nodiscard]] std::vector<std::uint32_t> of(NodeId author) const;
  /// The place, and then those whose name holds its name, or is held by it.
  [[nodiscard]] std::vector<std::uint32_t> alike(std::uint32_t place) const;

  Interner names;
  /// By place, falling, with repeats.
  std::vector<std::vector<Member>> people;
  /// How many authors have no place at all.
  std::size_t unplaced = 0;

 private:
  /// By place, the words of its name, with a space on either side of each.
  std::vector<std::string> keys_;
};

}  // namespace tiecast
