#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tiecast::openalex {

class Client;

/// Which works, in the user's words. A work must match one value of each kind that is given.
struct Selection {
  std::vector<std::string> institutions;
  std::vector<std::string> sources;
  std::vector<std::string> topics;
  std::vector<std::string> authors;
  std::vector<std::string> searches;
  std::optional<int> since;
  std::optional<int> until;
};

/// The query of one list of works, such as "filter=topics.id:T1&search=tides".
using List = std::string;

struct ResolvedSelection {
  /// Their union is the selection. OpenAlex has no "or" between fields or searches.
  std::vector<List> lists;
  /// OpenAlex's ids of the institutions.
  std::vector<std::string> home;
  /// "of University of Oslo, from 2015"
  std::string description;
};

/// Checks the form of every id before it looks any up. Throws UsageError and InputError.
ResolvedSelection resolve(const Selection& selection, Client& client);

/// The works of authors with these OpenAlex ids, in the years of `selection`.
std::vector<List> lists_of_authors(const std::vector<std::string>& ids, const Selection& selection);

/// What a call for one page costs of the day's budget.
int credits_of(const List& list);

/// "https://openalex.org/A1" is "A1".
std::string_view bare_id(std::string_view address);

}  // namespace tiecast::openalex
