#include "tiecast/expertise/query.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/text/vocabulary.hpp"

namespace tiecast {

namespace {

/// Topics are what titles and keywords name, and in more than one paper. A phrase says more than
/// either of its words. The factors were set by reading lists.
float salience_of(float weight, bool pair, std::uint32_t term, const PaperIndex& index) {
  const auto papers = static_cast<float>(index.postings.size_of(term));
  const float in_headings = (static_cast<float>(index.headings[term]) + 0.1F) / papers;
  return weight * (pair ? 3.0F : 1.0F) * std::sqrt(in_headings) * papers / (papers + 2);
}

/// Text from a typeset page has soft hyphens, and words that break at the end of a line. A hyphen
/// there stays unless the papers know the whole word.
std::string unhyphenated(std::string_view text, const PaperIndex& index) {
  constexpr std::string_view kSoftHyphen = "\u00AD";
  constexpr std::size_t kLongestWord = 60;
  std::string whole;
  for (const std::string_view part : split_at(text, '\n')) {
    std::string line;
    for (const char c : trim(part)) {
      line += c;
      if (line.ends_with(kSoftHyphen)) line.resize(line.size() - kSoftHyphen.size());
    }
    if (whole.ends_with("-\n")) {
      whole.pop_back();
      const auto start =
          std::find_if_not(whole.rbegin() + 1,
                           whole.rbegin() + std::min(whole.size(), kLongestWord), is_letter)
              .base();
      Vocabulary word;
      Vocabulary::Terms terms;
      word.read(std::string(start, whole.end() - 1)
                    .append(line.begin(), std::ranges::find_if_not(line, is_letter)),
                false, terms);
      if (terms.empty() || index.find(word.hash(terms[0]))) whole.pop_back();
    }
    whole.append(line).append(trim(part).ends_with(kSoftHyphen) ? "" : "\n");
  }

  return whole;
}

}  // namespace

bool Query::Term::overlaps(const Term& other) const {
  std::string_view rest = key;
  return is_one_of(take_word(rest), other.key) ||
         (!rest.empty() && is_one_of(trim(rest), other.key));
}

Query::Query(std::string_view text, const PaperIndex& index) {
  Vocabulary vocabulary;
  Vocabulary::Terms found;
  vocabulary.read(unhyphenated(text, index), true, found);
  std::vector<std::uint32_t> counts(vocabulary.size());
  for (const std::uint32_t term : found) ++counts[term];
  Vocabulary::Terms missing;
  float squares = 0;
  for (std::uint32_t term = 0; term < vocabulary.size(); ++term) {
    const std::string_view key = vocabulary.key(term);
    const bool pair = contains(key, " ");
    const std::optional<std::uint32_t> number = index.find(vocabulary.hash(term));
    if (!number && pair) continue;
    const float weight =
        index.weight(pair, counts[term], number ? index.postings.size_of(*number) : 0);
    squares += weight * weight;
    if (number) {
      terms.push_back({*number, weight, salience_of(weight, pair, *number, index), std::string(key),
                       std::string(vocabulary.spelling(term))});
    } else {
      missing.push_back(term);
    }
  }
  for (Term& term : terms) term.weight /= std::sqrt(squares);
  std::ranges::stable_sort(missing, std::greater(),
                           [&](std::uint32_t term) { return counts[term]; });
  for (const std::uint32_t term : missing) unknown.emplace_back(vocabulary.spelling(term));
}

void Query::set_vector(const TextVectors& texts, std::size_t row, const TextVectors& papers) {
  if (texts.width != papers.width) {
    throw InputError(fmt::format("the encoder gave {} numbers for a paper and {} for the text.",
                                 papers.width, texts.width));
  }
  if (std::ranges::any_of(texts[row], [](float value) { return value != 0; }))
    vector.assign(texts[row].begin(), texts[row].end());
}

std::string Query::fault(std::string_view text) const {
  if (trim(text).empty()) return "is empty";
  if (unknown.empty()) return "has no word that names a topic";
  return fmt::format("has no word that is in any paper, not even {}", excerpt(unknown.front()));
}

std::string text_of_paper(const Corpus& corpus, PaperId paper) {
  std::string text;
  for (const PaperField field : {PaperField::title, PaperField::keywords, PaperField::abstract}) {
    for (const std::string_view part : corpus[field].items(paper))
      text.append(text.empty() ? "" : ". ").append(part);
  }
  return text;
}

}  // namespace tiecast
