#include "tiecast/evaluate/split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/graph/view.hpp"

namespace tiecast {
namespace {

constexpr double kValidationShare = 0.1;

Split with_test(Dataset training, Graph test, bool random) {
  std::vector<bool> active(test.node_count());
  for (NodeId u = 0; u < test.node_count(); ++u) active[u] = test.degree(u) > 0;
  return {std::move(training), std::move(test), std::move(active), 0, random};
}

Split with_hidden(const Dataset& data, std::span<const Link> kept, std::span<const Link> hidden) {
  return with_test(data.with_graph(Graph::from_links(data.author_count(), kept)),
                   Graph::from_links(data.author_count(), hidden), true);
}

// Hides the links at [from, to) in a seeded order.
Split hide_range(const Dataset& data, std::size_t from, std::size_t to, std::uint64_t seed) {
  std::vector<Link> links = data.graph.links();
  Random(seed, "hidden links").shuffle(links);
  std::rotate(links.data(), links.data() + from, links.data() + to);
  const std::span<const Link> all(links);
  return with_hidden(data, all.subspan(to - from), all.first(to - from));
}

Split hide_papers(const Dataset& data, std::vector<bool> keep, const Context& context) {
  Dataset earlier =
      Dataset::from_papers(data.names, select_papers(*data.corpus, keep), data.max_team, context);
  earlier.attributes = data.attributes;
  earlier.people = {data.people.ids, data.people.spellings, data.people.lookalikes};
  keep.flip();
  return with_test(std::move(earlier),
                   project_papers(select_papers(*data.corpus, keep), data.author_count(),
                                  data.max_team, {View::weighted}, context),
                   false);
}

// Treats each unit of weight as a paper, so that a link can be on both sides.
Split hide_weight(const Dataset& data, Random& random) {
  std::vector<Link> kept;
  std::vector<Link> hidden;
  for (const Link& link : data.graph.links()) {
    const int units = static_cast<int>(std::clamp(std::round(link.weight), 1.0F, 100.0F));
    int left = 0;
    for (int unit = 0; unit < units; ++unit) left += random.chance(kValidationShare) ? 0 : 1;
    if (left > 0) kept.push_back({link.u, link.v, link.weight * left / units});
    if (left < units) hidden.push_back({link.u, link.v});
  }
  return with_hidden(data, kept, hidden);
}

}  // namespace

Split split_of(const Periods& periods) {
  const std::vector<NodeId>& id = periods.training_id;
  if (periods.training.author_count() > 0 && !id.empty() &&
      std::ranges::all_of(id, [](NodeId u) { return u == kNoNode; })) {
    throw InputError(fmt::format(
        "the training side and the test side have no author in common: one has names like "
        "\"{}\", the other like \"{}\". Both must name authors the same way.",
        periods.training.names[0], periods.test.names[0]));
  }
  Split split{.training = periods.training};
  split.active.resize(split.training.author_count());
  std::vector<Link> links;
  for (const Link& link : periods.test.graph.links()) {
    const NodeId u = id[link.u];
    const NodeId v = id[link.v];
    if (u == v && u != kNoNode) continue;
    if (u != kNoNode) split.active[u] = true;
    if (v != kNoNode) split.active[v] = true;
    if (u == kNoNode || v == kNoNode) {
      ++split.newcomer_links;
    } else {
      links.push_back({u, v, link.weight});
    }
  }
  split.test = Graph::from_links(split.training.author_count(), links);
  return split;
}

Split holdout_split(const Dataset& data, double share, std::uint64_t seed) {
  if (!(share >= 0 && share <= 1))
    throw UsageError(message("{} takes a share between 0 and 1.", option("holdout")));
  return hide_range(data, 0, std::llround(share * static_cast<double>(data.graph.link_count())),
                    seed);
}

Split fold_split(const Dataset& data, unsigned folds, unsigned fold, std::uint64_t seed) {
  const std::uint64_t links = data.graph.link_count();
  return hide_range(data, links * fold / folds, links * (fold + 1) / folds, seed);
}

Split validation_split(const Dataset& training, Links links, int horizon, const Context& context) {
  Random random(context.seed, "validation");
  if (!training.corpus) {
    return links == Links::fresh ? holdout_split(training, kValidationShare, random.next())
                                 : hide_weight(training, random);
  }
  const Corpus& corpus = *training.corpus;
  const YearRange years = year_range(corpus).value_or(YearRange{0, 0});
  const int held_years = std::min(horizon, (years.last - years.first + 1) / 2);
  std::vector<bool> keep(corpus.paper_count());
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    keep[paper] = held_years > 0 ? corpus.years[paper] <= years.last - held_years
                                 : !random.chance(kValidationShare);
  }
  return hide_papers(training, std::move(keep), context);
}

}  // namespace tiecast
