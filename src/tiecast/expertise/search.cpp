// An expert has papers that are like the text, and a body of work that covers its terms. The first
// is a sum of cubed cosines, which also picks the candidates. The second is measured twice: as the
// likelihood of the text under a language model of their papers (Zhai and Lafferty 2001), and as
// the weight of the terms that they have used at all. The constants are those of a conditional
// logit of who wrote a year's papers in six fields, on years before any test year.

#include "tiecast/expertise/search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiecast {
namespace {

constexpr float kKeptEachYear = 0.8F;
constexpr float kWordsKeptEachYear = 0.9F;
/// Of the first or the last author's credit.
constexpr double kMiddleAuthor = 0.4;
/// How many usual papers each author's language model starts from.
constexpr double kPriorPapers = 8;
/// Of the logarithms, and a third of the fitted ones, so that scores fall about as likeness does.
constexpr struct {
  double likeness, language, coverage, papers, shares;
} kFitWeights{0.180, 0.114, 0.727, -0.311, 0.203};
/// More of either found no more authors.
constexpr std::size_t kClosestPapers = 300;
constexpr std::size_t kCandidates = 50;
constexpr std::size_t kCandidatesPerPlace = 2;

double cubed(double x) {
  return x * x * x;
}

/// Keeps the `count` ids with the highest values, in no order. Ties go to the lower id.
void keep_highest(std::vector<std::uint32_t>& ids, const auto& values, std::size_t count) {
  if (ids.size() <= count) return;
  std::ranges::nth_element(ids, ids.begin() + count, [&](std::uint32_t a, std::uint32_t b) {
    return values[a] != values[b] ? values[a] > values[b] : a < b;
  });
  ids.resize(count);
}

}  // namespace

ExpertSearch::ExpertSearch(const Library& library)
    : library_(library),
      corpus_(*library.data.corpus),
      index_(library.index),
      recency_(index_.last_year, kKeptEachYear),
      slow_recency_(index_.last_year, kWordsKeptEachYear),
      likeness_(corpus_.paper_count()),
      relevance_(library.data.author_count()),
      places_(index_.hashes.size()) {}

void ExpertSearch::match(Query query, std::size_t budget) {
  for (const Query::Term& term : query_.terms) places_[term.number] = 0;

  query_ = std::move(query);
  surprise_.clear();
  stakes_.clear();
  for (const Query::Term& term : query_.terms) {
    const double share = (index_.postings.size_of(term.number) + 0.5) / corpus_.paper_count();
    surprise_.push_back(static_cast<float>(1 / (kPriorPapers * share)));
    stakes_.push_back(term.weight *
                      std::sqrt(index_.weight(false, 1, index_.postings.size_of(term.number))));
    places_[term.number] = surprise_.size();
  }
  query_.vector.empty() ? match_terms(budget) : match_vector();
}

void ExpertSearch::match_terms(std::size_t budget) {
  std::vector<std::uint32_t> order(query_.terms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return surprise_[i]; });
  std::vector<Likeness::Postings> lists;
  for (const std::uint32_t i : order) {
    auto postings = index_.postings[query_.terms[i].number];
    if (postings.size() > budget && i != order.front()) break;
    postings = postings.last(std::min(postings.size(), budget));
    budget -= postings.size();
    lists.push_back({postings, query_.terms[i].weight});
  }
  likeness_.set(lists);
}

void ExpertSearch::match_vector() {
  std::vector<float> cosines(corpus_.paper_count());
  for (PaperId paper = 0; paper < cosines.size(); ++paper) {
    cosines[paper] = std::transform_reduce(query_.vector.begin(), query_.vector.end(),
                                           library_.vectors[paper].begin(), 0.0F);
  }
  // An encoder finds all papers of a field somewhat alike.
  const auto mean =
      static_cast<float>(std::accumulate(cosines.begin(), cosines.end(), 0.0) / cosines.size());
  std::vector<PaperIndex::Posting> above;
  for (PaperId paper = 0; paper < cosines.size(); ++paper) {
    if (cosines[paper] > mean && corpus_.teams.size_of(paper) <= library_.data.max_team)
      above.push_back({paper, cosines[paper] - mean});
  }
  likeness_.set(std::array{Likeness::Postings{above, 1}});
}

bool ExpertSearch::weak() const {
  // Against 433 papers, at most 1 in 20 abstracts of their field fell below each of these.
  constexpr double kLeastLikeness = 0.06;
  constexpr double kLeastKnown = 0.44;
  double known = 0;
  for (const Query::Term& term : query_.terms) known += term.weight * term.weight;
  return (query_.vector.empty() && known < kLeastKnown) ||
         std::ranges::none_of(likeness_.touched(),
                              [&](PaperId paper) { return likeness_[paper] >= kLeastLikeness; });
}

double ExpertSearch::credit(PaperId paper, NodeId author) const {
  const auto team = corpus_.teams[paper];
  const bool leads = team.front() == author || team.back() == author;
  return recency_(corpus_.years[paper]) * (leads ? 1 : kMiddleAuthor);
}

const SparseRow& ExpertSearch::relevance(std::size_t papers) {
  // A sample sets a floor that about twice as many pass, which spares most of the selection.
  const auto touched = likeness_.touched();
  constexpr std::size_t kStride = 16;
  float floor = 0;
  if (touched.size() / 8 > papers) {
    scratch_.clear();
    for (std::size_t i = 0; i < touched.size(); i += kStride) scratch_.push_back(touched[i]);
    keep_highest(scratch_, likeness_, 2 * papers / kStride + 1);
    floor = likeness_[std::ranges::min(scratch_, {}, [&](PaperId p) { return likeness_[p]; })];
  }
  scratch_.clear();
  std::ranges::copy_if(touched, std::back_inserter(scratch_),
                       [&](PaperId paper) { return likeness_[paper] >= floor; });
  if (scratch_.size() < papers) scratch_.assign(touched.begin(), touched.end());
  keep_highest(scratch_, likeness_, papers);
  relevance_.clear();
  for (const PaperId paper : scratch_) {
    for (const NodeId author : corpus_.teams[paper])
      relevance_.add(author, cubed(likeness_[paper]) * credit(paper, author));
  }
  return relevance_;
}

double ExpertSearch::count_uses(NodeId author) {
  uses_.assign(query_.terms.size(), 0);
  const float usual_length = 1 + static_cast<float>(index_.terms_of.items().size()) /
                                     static_cast<float>(corpus_.paper_count());
  double papers = 0;
  for (const PaperId paper : index_.papers_of[author]) {
    const auto terms = index_.terms_of[paper];
    const float recency = slow_recency_(corpus_.years[paper]);
    const float weight = recency * usual_length / static_cast<float>(terms.size() + 1);
    papers += recency;
    scratch_.resize(std::max(scratch_.size(), terms.size() + 1));
    // Without a branch: which terms the text has cannot be predicted.
    std::uint32_t* end = scratch_.data();
    for (const std::uint32_t term : terms) {
      *end = places_[term];
      end += *end == 0 ? 0 : 1;
    }
    for (const std::uint32_t place : std::span(scratch_.data(), end)) uses_[place - 1] += weight;
  }
  return papers;
}

double ExpertSearch::language_fit(double papers) const {
  const auto terms = static_cast<double>(uses_.size());
  double log_ratio = -terms * std::log1p(papers / kPriorPapers);
  // One logarithm serves the product of many terms.
  double product = 1;
  for (std::size_t i = 0; i < uses_.size(); ++i) {
    product *= 1 + uses_[i] * surprise_[i];
    if (product > 1e200) log_ratio += std::log(std::exchange(product, 1));
  }
  // Terms are far from independent, and a text longer than an abstract counts as one.
  return (log_ratio + std::log(product)) / std::max(std::sqrt(terms + 1), terms / 12);
}

double ExpertSearch::fit(NodeId author) {
  double sum = 0;
  if (!query_.vector.empty()) {
    // The mean of the three best agrees most with how reviewers rate their own expertise.
    constexpr std::size_t kBest = 3;
    for (const PaperId paper : closest_papers(author, kBest))
      sum += likeness_[paper] * std::sqrt(slow_recency_(corpus_.years[paper]));
    return std::log(sum / kBest);
  }
  double shares = 0.02;
  for (const PaperId paper : index_.papers_of[author]) {
    sum += cubed(likeness_[paper]) * credit(paper, author);
    shares += recency_(corpus_.years[paper]) / static_cast<double>(corpus_.teams.size_of(paper));
  }
  if (sum == 0) return -std::numeric_limits<double>::infinity();
  const double papers = count_uses(author);
  float coverage = 0;
  for (std::size_t i = 0; i < uses_.size(); ++i)
    coverage += stakes_[i] * std::sqrt(std::sqrt(uses_[i]));
  return kFitWeights.likeness * std::log(sum) + kFitWeights.language * language_fit(papers) +
         kFitWeights.coverage * std::log(coverage) + kFitWeights.papers * std::log(papers) +
         kFitWeights.shares * std::log(shares);
}

std::vector<Expert> ExpertSearch::best(std::size_t count, FunctionRef<bool(NodeId)> allowed) {
  const std::size_t wanted = std::max(kCandidates, kCandidatesPerPlace * count);
  std::vector<NodeId> candidates;
  for (std::size_t papers = kClosestPapers;; papers *= 8) {
    candidates.clear();
    std::ranges::copy_if(relevance(papers).touched(), std::back_inserter(candidates), allowed);
    if (candidates.size() >= wanted || papers >= likeness_.touched().size()) break;
  }
  keep_highest(candidates, relevance_, wanted);
  std::vector<Expert> experts;
  experts.reserve(candidates.size());
  for (const NodeId author : candidates) experts.push_back({author, fit(author)});
  std::ranges::sort(experts, {}, [](Expert each) { return std::pair(-each.fit, each.author); });
  experts.resize(std::min(count, experts.size()));
  return experts;
}

std::vector<std::string> ExpertSearch::phrases(NodeId author, std::size_t count) {
  count_uses(author);
  std::vector<std::pair<float, std::uint32_t>> ranked;
  for (std::uint32_t i = 0; i < uses_.size(); ++i) {
    if (uses_[i] == 0) continue;
    const Query::Term& term = query_.terms[i];
    ranked.emplace_back(-term.salience * uses_[i] / (uses_[i] + 1), i);
  }
  std::ranges::sort(ranked);
  // Far below the best are words such as "million", which the two share by chance.
  constexpr float kWeakest = 0.25F;
  std::vector<const Query::Term*> passed;
  std::vector<std::string> spellings;
  for (const auto& [weight, i] : ranked) {
    const Query::Term& term = query_.terms[i];
    if (spellings.size() == count || weight > kWeakest * ranked.front().first) break;
    if (std::ranges::none_of(passed, [&](const auto* other) { return term.overlaps(*other); }))
      spellings.push_back(term.spelling);
    passed.push_back(&term);
  }
  return spellings;
}

std::vector<PaperId> ExpertSearch::closest_papers(NodeId author, std::size_t count) const {
  std::vector<PaperId> papers;
  std::ranges::copy_if(index_.papers_of[author], std::back_inserter(papers),
                       [&](PaperId paper) { return likeness_[paper] > 0; });
  const auto last = papers.begin() + std::min(count, papers.size());
  std::ranges::partial_sort(papers, last, std::greater(), [&](PaperId paper) {
    return std::tuple(likeness_[paper], corpus_.years[paper], paper);
  });
  papers.erase(last, papers.end());
  return papers;
}

}  // namespace tiecast
