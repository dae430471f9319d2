#include "tiecast/evaluate/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

void count_pairs(Candidates& pairs) {
  const std::size_t authors = pairs.authors.size();
  std::vector<NodeId> seen_from(pairs.eligible.size(), kNoNode);
  for (std::size_t i = 0; i < authors; ++i) {
    const NodeId u = pairs.authors[i];
    // Of all the others, and of those with a higher id.
    using Count = std::array<std::size_t, 2>;
    const auto tally = [&](Count& count, NodeId v) {
      if (!pairs.eligible[v] || std::exchange(seen_from[v], u) == u) return;
      ++count[0];
      count[1] += v > u ? 1 : 0;
    };
    Count barred{};
    Count partners{};
    pairs.for_each_barred(u, [&](NodeId v) { tally(barred, v); });
    for (const NodeId v : pairs.training.graph.neighbors(u)) tally(partners, v);
    const auto wanted = [&](std::size_t everyone, std::size_t k) {
      if (pairs.links == Links::repeat) return partners[k];
      return everyone - barred[k] - (pairs.links == Links::fresh ? partners[k] : 0);
    };
    pairs.list_length[u] = wanted(authors - 1, 0);
    pairs.row_length[u] = wanted(authors - 1 - i, 1);
    pairs.count += pairs.row_length[u];
  }
}

void find_test_links(Candidates& pairs, const Split& split) {
  pairs.set_aside.newcomer = split.newcomer_links;
  std::vector<Link> kept;
  for (const Link& link : split.test.links()) {
    if (pairs.contains(link.u, link.v)) {
      kept.push_back({link.u, link.v});
      pairs.test_links.push_back({link.u, link.v});
    } else if (pairs.barred(link.u, link.v)) {
      ++pairs.set_aside.filtered;
    } else if (pairs.eligible[link.u] && pairs.eligible[link.v]) {
      ++pairs.set_aside.other_kind;
    } else {
      ++pairs.set_aside.unlinked;
    }
  }
  pairs.test = Graph::from_links(pairs.eligible.size(), kept);
}

void require_both_classes(const Candidates& pairs) {
  if (pairs.test_links.empty() && pairs.set_aside.total() == 0) {
    throw InputError("the split has no test links. Leave more for the test side.");
  }
  if (pairs.test_links.empty()) {
    throw InputError(
        message("the split has no test links that can be scored ({}). Choose another split{}.",
                pairs.set_aside.text(pairs.links),
                pairs.set_aside.other_kind > 0 ? " or " + option("links") : Message()));
  }
  if (pairs.non_links() == 0) {
    throw InputError(
        message("every candidate is a test link ({} in all): the network is too dense to leave any "
                "non-links to rank them against. Choose another split or {}.",
                with_commas(pairs.count), option("links")));
  }
}

}  // namespace

std::string_view authors_name(Authors authors) {
  return authors == Authors::known ? "known" : "active";
}

std::string_view links_name(Links links) {
  if (links == Links::all) return "all";
  return links == Links::fresh ? "new" : "repeat";
}

std::string SetAside::text(Links links) const {
  std::vector<std::string> parts;
  const auto add = [&](std::uint64_t count, std::string_view cause) {
    if (count > 0) parts.push_back(fmt::format("{} {}", with_commas(count), cause));
  };
  add(newcomer, "with a newcomer");
  add(unlinked, "with an author who has no training link");
  add(other_kind, links == Links::fresh ? "known already" : "new");
  add(filtered, "that a filter leaves out");
  return listed(parts);
}

Candidates::Candidates(const Split& split, Links wanted, Authors who, Selection filter)
    : training(split.training),
      selection(std::move(filter)),
      links(wanted),
      eligible(training.author_count()),
      list_length(training.author_count()),
      row_length(training.author_count()) {
  if (training.graph.link_count() == 0) {
    throw InputError("the split has no training links. Leave more for the training side.");
  }
  for (NodeId u = 0; u < training.author_count(); ++u) {
    eligible[u] = training.graph.degree(u) > 0 && (who == Authors::known || split.active[u]);
    if (!selection.active.empty() && !selection.active[u]) eligible[u] = false;
    if (eligible[u]) authors.push_back(u);
  }
  if (!selection.groups.items().empty())
    members = transpose(selection.groups, std::ranges::max(selection.groups.items()) + 1);
  count_pairs(*this);
  find_test_links(*this, split);
  require_both_classes(*this);
}

void Candidates::for_each_barred(NodeId u, FunctionRef<void(NodeId)> visit) const {
  const auto try_all = [&](std::span<const NodeId> others) {
    for (const NodeId v : others) {
      if (v != u && eligible[v] && barred(u, v)) visit(v);
    }
  };
  if (!selection.targets.empty() || !selection.home.empty()) return try_all(authors);
  if (members.empty()) return;
  for (const std::uint32_t group : selection.groups[u]) try_all(members[group]);
}

RowLabels::RowLabels(const Candidates& candidates)
    : candidates_(candidates), labels_(candidates.eligible.size(), excluded) {
  if (candidates.links == Links::repeat) return;
  for (const NodeId u : candidates.authors) labels_[u] = non_link;
}

void RowLabels::set(NodeId target, Label label) {
  if (!candidates_.eligible[target] || labels_[target] == label) return;
  labels_[target] = label;
  changed_.push_back(target);
}

void RowLabels::select(NodeId source) {
  const bool repeats = candidates_.links == Links::repeat;
  for (const NodeId v : changed_) labels_[v] = repeats ? excluded : non_link;
  changed_.clear();
  source_ = source;
  if (candidates_.links != Links::all) {
    for (const NodeId v : candidates_.training.graph.neighbors(source))
      set(v, repeats ? non_link : excluded);
  }
  candidates_.for_each_barred(source, [&](NodeId v) { set(v, excluded); });
  set(source, excluded);
  for (const NodeId v : candidates_.test.neighbors(source)) set(v, test_link);
}

std::vector<NodeId> RowLabels::row() const {
  const bool repeats = candidates_.links == Links::repeat;
  std::vector<NodeId> targets;
  for (const NodeId v : repeats ? changed_ : candidates_.authors) {
    if (v > source_ && labels_[v] != excluded) targets.push_back(v);
  }
  if (repeats) {
    std::ranges::sort(targets);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  }
  return targets;
}

}  // namespace tiecast
