#include "tiecast/expertise/text_topics.hpp"

#include <algorithm>
#include <cmath>

#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

std::vector<PaperId> papers_with(std::uint32_t term, const PaperIndex& index) {
  std::vector<PaperId> papers;
  std::ranges::transform(index.postings[term], std::back_inserter(papers),
                         &PaperIndex::Posting::paper);
  return papers;
}

std::vector<PaperId> in_both(const std::vector<PaperId>& one, const std::vector<PaperId>& other) {
  std::vector<PaperId> papers;
  std::ranges::set_intersection(one, other, std::back_inserter(papers));
  return papers;
}

/// Abstracts are indexed by word, so any paper with both words of a phrase is taken to have it.
std::vector<PaperId> papers_on(const Query::Term& term, const PaperIndex& index) {
  const Fields words = split_words(term.key);
  const auto first = index.find(hash_text(words.front()));
  const auto last = index.find(hash_text(words.back()));
  if (!term.pair() || !first || !last) return papers_with(term.number, index);
  return in_both(papers_with(*first, index), papers_with(*last, index));
}

}  // namespace

std::vector<TextTopic> topics_of(const Query& query, const PaperIndex& index) {
  // Set by reading the topics of abstracts and calls: more, or weaker ones, are mostly filler.
  constexpr std::size_t kMostTopics = 8;
  constexpr double kWeakest = 0.15;
  constexpr double kSamePapers = 0.7;

  std::vector<Query::Term> terms = query.terms;
  std::ranges::stable_sort(terms, std::greater(), &Query::Term::salience);
  std::vector<TextTopic> topics;
  double total = 0;
  for (const Query::Term& term : terms) {
    if (topics.size() == kMostTopics || term.salience < kWeakest * terms.front().salience) break;
    if (std::ranges::any_of(topics,
                            [&](const TextTopic& other) { return term.overlaps(other.term); }))
      continue;
    std::vector<PaperId> papers = papers_on(term, index);
    const auto same = std::ranges::find_if(topics, [&](const TextTopic& other) {
      return in_both(papers, other.papers).size() >=
             kSamePapers * std::sqrt(static_cast<double>(papers.size()) * other.papers.size());
    });
    total += term.salience;
    if (same != topics.end()) {
      same->share += term.salience;
    } else {
      topics.push_back({term, term.salience, std::move(papers)});
    }
  }
  for (TextTopic& topic : topics) topic.share /= total;
  return topics;
}

}  // namespace tiecast
