#include "tiecast/expertise/conflicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

/// The institutions that count for a conflict, from the papers and from any table of authors.
class RecentInstitutions {
 public:
  RecentInstitutions(const Dataset& data, int since)
      : data_(data), from_(data.author_count(), kNoYear) {
    for_each_given([&](NodeId u, int year, TextSpan) {
      from_[u] = std::max(from_[u], std::min(year, since));
    });
  }

  /// Calls visit(author, institution), with repeats.
  void for_each(const auto& visit) const {
    for_each_given([&](NodeId u, int year, TextSpan names) {
      if (year != kNoYear && year < from_[u]) return;
      for (const std::string_view name : names) visit(u, name);
    });
    for (const NodeTable::Column& column : data_.attributes.columns) {
      if (ascii_lower(column.name) != "institution") continue;
      for (NodeId u = 0; u < data_.author_count(); ++u) {
        if (!column.values[u].empty()) visit(u, column.values[u]);
      }
    }
  }

 private:
  template <class Visit>
  void for_each_given(const Visit& visit) const {
    const Corpus& corpus = *data_.corpus;
    const FieldColumn& column = corpus[PaperField::institutions];
    std::size_t authorship = 0;
    for (PaperId paper = 0; paper < corpus.paper_count() && !column.empty(); ++paper) {
      for (const NodeId author : corpus.teams[paper]) {
        const TextSpan names = column.items(authorship++);
        if (!names.empty()) visit(author, corpus.years[paper], names);
      }
    }
  }

  const Dataset& data_;
  std::vector<int> from_;
};

std::span<const NodeId> lookalikes_of(const Dataset& data, NodeId author) {
  return data.people.lookalikes.empty() ? std::span<const NodeId>()
                                        : data.people.lookalikes[author];
}

}  // namespace

std::vector<Coauthor> coauthors_since(const Dataset& data, NodeId author, int year) {
  const Corpus& corpus = *data.corpus;
  std::map<NodeId, Coauthor> found;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    const int written = corpus.years[paper];
    if (written != kNoYear && written < year) continue;
    const auto team = corpus.teams[paper];
    if (team.size() > data.max_team || std::ranges::find(team, author) == team.end()) continue;
    for (const NodeId v : team) {
      if (v == author) continue;
      Coauthor& coauthor = found.try_emplace(v, Coauthor{v}).first->second;
      ++coauthor.papers;
      coauthor.last_year = std::max(coauthor.last_year, written);
    }
  }
  std::vector<Coauthor> coauthors;
  coauthors.reserve(found.size());
  for (const auto& [v, coauthor] : found) coauthors.push_back(coauthor);
  std::ranges::sort(coauthors, {}, [&](const Coauthor& each) {
    return std::tuple(-each.last_year, ~each.papers, data.names[each.author]);
  });
  return coauthors;
}

std::vector<Conflict> conflicts_of(const Dataset& data, std::span<const NodeId> people, int since,
                                   const Context& context) {
  std::map<NodeId, std::string> causes;
  // The people, and who may be one of them, as the causes name them.
  std::map<NodeId, std::string> parties;
  for (const NodeId u : people) {
    parties[u] = data.names[u];
    causes[u] = "named";
  }
  for (const NodeId u : people) {
    for (const NodeId v : lookalikes_of(data, u)) {
      if (parties.emplace(v, fmt::format("{}, who may be {}", data.names[v], data.names[u])).second)
        causes[v] = fmt::format("may be {}", data.names[u]);
    }
  }
  const auto add = [&](NodeId v, const std::string& cause) {
    if (!parties.contains(v)) append_item(causes[v], cause);
  };
  for (const auto& [u, name] : parties) {
    context.check_cancelled();
    for (const auto [v, papers, year] : coauthors_since(data, u, since)) {
      add(v, year == kNoYear ? "co-author of " + name
                             : fmt::format("co-author in {} of {}", year, name));
    }
  }

  const RecentInstitutions institutions(data, since);
  std::map<std::string, std::set<NodeId>> parties_at;
  std::set<NodeId> placed;
  institutions.for_each([&](NodeId u, std::string_view name) {
    if (!parties.contains(u)) return;
    parties_at[ascii_lower(name)].insert(u);
    placed.insert(u);
  });
  std::set<Pair> colleagues;
  std::string folded;
  institutions.for_each([&](NodeId v, std::string_view name) {
    folded = name;
    std::ranges::transform(folded, folded.begin(), to_lower);
    const auto found = parties_at.find(folded);
    if (found == parties_at.end()) return;
    for (const NodeId u : found->second) {
      if (colleagues.insert({u, v}).second)
        add(v, fmt::format("colleague at {} of {}", name, parties[u]));
    }
  });
  for (const NodeId u : people) {
    if (!placed.contains(u) && data.unit == "author") {
      context.note(fmt::format("No institution is known for {}, so no colleague is set aside.",
                               data.names[u]));
    }
  }

  std::map<NodeId, std::string> doubtful;
  for (const auto& [u, cause] : causes) {
    for (const NodeId v : parties.contains(u) ? std::span<const NodeId>() : lookalikes_of(data, u))
      doubtful.try_emplace(v, fmt::format("may be {} ({})", data.names[u], cause));
  }
  causes.merge(doubtful);
  std::vector<Conflict> conflicts;
  conflicts.reserve(causes.size());
  for (auto& [u, cause] : causes) conflicts.push_back({u, std::move(cause)});
  return conflicts;
}

}  // namespace tiecast
