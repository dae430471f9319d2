#include <algorithm>
#include <cmath>

#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/methods/auto/terms.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"

namespace tiecast {
namespace {

/// Bounds the cost of a pair. An author of a few papers has fewer terms anyway.
constexpr std::size_t kTopicTerms = 48;

}  // namespace

PairCovariate topic_likeness(const Dataset& data) {
  const forecaster::Terms terms = forecaster::title_phrases(*data.corpus);
  std::vector<double> rarity(terms.size());
  for (const std::uint32_t term : terms.of_row.items()) ++rarity[term];
  for (double& papers : rarity) {
    // A term of one paper could join only that paper's authors.
    papers = papers < 2 ? 0 : std::log1p(data.corpus->paper_count() / papers);
  }

  const IdLists papers_of = transpose(data.corpus->teams, data.author_count());
  SparseRow counts(terms.size());
  PairCovariate::Rows::Builder profiles;
  std::vector<PairCovariate::Entry> profile;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    for (const PaperId paper : papers_of[u]) {
      for (const std::uint32_t term : terms.of_row[paper]) counts.add(term, 1);
    }
    profile.clear();
    counts.drain([&](std::uint32_t term, double papers) {
      if (rarity[term] > 0) profile.push_back({term, std::sqrt(papers) * rarity[term]});
    });
    std::ranges::sort(profile, {}, [](auto term) { return std::pair(-term.value, term.id); });
    profile.resize(std::min(profile.size(), kTopicTerms));
    std::ranges::sort(profile, {}, &PairCovariate::Entry::id);
    double squares = 0;
    for (const auto& term : profile) squares += term.value * term.value;
    for (auto& term : profile) term.value /= std::sqrt(squares);
    profiles.add(profile);
  }
  return PairCovariate({}, std::move(profiles).build());
}

}  // namespace tiecast
