#include "tiecast/identity/doubtful_orcids.hpp"

#include <unordered_map>
#include <unordered_set>

namespace tiecast {

std::vector<std::uint32_t> doubtful_orcids(std::span<const Identified> holders) {
  // A database's own ids cover all its papers, and a name with an id could no longer join them.
  bool other_ids = false;
  std::unordered_map<std::string_view, char> initials;
  std::unordered_set<std::string_view> misplaced;
  for (const auto& [number, spelling, key] : holders) {
    if (spelling.id_source != IdSource::orcid) {
      other_ids = true;
    } else if (initials.try_emplace(spelling.id, key.front()).first->second != key.front()) {
      misplaced.insert(spelling.id);
    }
  }
  std::vector<std::uint32_t> doubtful;
  for (const auto& [number, spelling, key] : holders) {
    if (spelling.id_source == IdSource::orcid && (other_ids || misplaced.contains(spelling.id)))
      doubtful.push_back(number);
  }
  return doubtful;
}

}  // namespace tiecast
