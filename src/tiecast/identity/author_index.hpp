#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// Finds authors by name as a user would type it or, if `exact`, only as it stands.
class AuthorIndex {
 public:
  explicit AuthorIndex(const Dataset& data, bool exact = false)
      : AuthorIndex(data.names, exact, data.people) {}
  AuthorIndex(Strings names, bool exact, People people = {});

  /// kNoNode unless the name fits exactly one author.
  [[nodiscard]] NodeId find(std::string_view name) const;
  /// Everyone whom the name fits equally well.
  [[nodiscard]] std::vector<NodeId> find_all(std::string_view name) const;
  /// As find_all, and also the namesakes of an author who is named exactly.
  [[nodiscard]] std::vector<NodeId> find_namesakes(std::string_view name) const;
  /// Everyone who was ever printed under the name or, without any, whom it fits by initials.
  [[nodiscard]] std::vector<NodeId> find_possible(std::string_view name) const;
  /// Also lets initials stand for a given name. Throws InputError with the closest names.
  [[nodiscard]] NodeId require(std::string_view name) const;

 private:
  struct Index;
  std::shared_ptr<const Index> index_;
};

}  // namespace tiecast
