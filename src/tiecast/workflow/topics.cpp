#include "tiecast/workflow/topics.hpp"

#include <algorithm>
#include <cmath>

#include "tiecast/base/interner.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kTopicsShown = 3;

// Words of five letters or more that titles use whatever their subject.
constexpr std::string_view kIdleWords =
    "about above across after against along among analysis approach approaches around based before "
    "being between beyond cases during effect effects evidence first further introduction novel "
    "other "
    "preliminary recent reply report results review studies study their there these those three "
    "through toward towards under using versus where which while within without";

/// The distinct terms of each paper, and in how many papers each stands.
struct TermIndex {
  Interner terms;
  IdLists of_paper;
  std::vector<std::uint32_t> papers;
};

TermIndex index_terms(const Corpus& corpus, PaperField field, const Context& context) {
  constexpr std::size_t kShortestWord = 5;
  TermIndex index;
  IdLists::Builder lists;
  std::vector<std::uint32_t> own;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    context.check_cancelled();
    own.clear();
    for (const std::string_view item : corpus[field].items(paper)) {
      if (field == PaperField::keywords) {
        own.push_back(index.terms.intern(ascii_lower(item)));
        continue;
      }
      const std::string folded = fold_text(item);
      for (const std::string_view word : split_words(folded)) {
        if (word.size() >= kShortestWord && !is_digit(word[0]))
          own.push_back(index.terms.intern(word));
      }
    }
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    index.papers.resize(index.terms.size());
    for (const std::uint32_t term : own) ++index.papers[term];
    lists.add(own);
  }
  index.of_paper = std::move(lists).build();
  for (const std::string_view word : split_words(kIdleWords)) {
    if (const std::uint32_t term = index.terms.find(word); term != Interner::kAbsent)
      index.papers[term] = 0;
  }
  return index;
}

/// What `count` of some papers having a term says, where `spread` of `all` papers have it.
using TermWeight = double (*)(double count, double some, double spread, double all);

/// TF-IDF. A term that only one paper has names no topic, and comes last.
double term_rarity(double count, double /*some*/, double spread, double all) {
  return spread < 2 ? 0 : count * std::log1p(all / spread);
}

/// The term's part in the divergence between the group and the whole field.
double term_excess(double count, double some, double spread, double all) {
  return spread < 2 ? 0 : count * std::log(count / some * (all + some) / spread);
}

std::string leading_terms(const TermIndex& index, std::span<const PaperId> papers,
                          TermWeight weigh) {
  std::vector<std::uint32_t> terms;
  for (const PaperId paper : papers)
    std::ranges::copy(index.of_paper[paper], std::back_inserter(terms));
  std::ranges::sort(terms);
  std::vector<std::pair<double, std::string_view>> ranked;
  for (std::size_t begin = 0, end = 0; begin < terms.size(); begin = end) {
    while (end < terms.size() && terms[end] == terms[begin]) ++end;
    const double spread = index.papers[terms[begin]];
    if (spread == 0) continue;
    ranked.emplace_back(-weigh(end - begin, papers.size(), spread, index.of_paper.size()),
                        index.terms[terms[begin]]);
  }
  const auto last = ranked.begin() + std::min(ranked.size(), kTopicsShown);
  std::ranges::partial_sort(ranked, last);
  std::string list;
  std::for_each(ranked.begin(), last, [&](const auto& term) { append_item(list, term.second); });
  return list;
}

Strings topics_of(const Corpus& corpus, const IdLists& papers, TermWeight weigh,
                  const Context& context) {
  const TermIndex keywords = index_terms(corpus, PaperField::keywords, context);
  const TermIndex words = index_terms(corpus, PaperField::title, context);
  Strings::Builder topics;
  for (std::size_t i = 0; i < papers.size(); ++i) {
    context.check_cancelled();
    const std::string own = leading_terms(keywords, papers[i], weigh);
    topics.add(own.empty() ? leading_terms(words, papers[i], weigh) : own);
  }
  return std::move(topics).build();
}

}  // namespace

Strings author_topics(const Dataset& data, const Context& context) {
  return topics_of(*data.corpus, transpose(data.corpus->teams, data.author_count()), term_rarity,
                   context);
}

Strings group_topics(const Corpus& corpus, const IdLists& papers, const Context& context) {
  return topics_of(corpus, papers, term_excess, context);
}

}  // namespace tiecast
