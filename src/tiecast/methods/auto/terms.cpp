#include "tiecast/methods/auto/terms.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

class TermCollector {
 public:
  void add(const std::string& key, std::string_view spelling) {
    const auto [entry, fresh] = ids_.try_emplace(key, ids_.size());
    if (fresh) spelling_.add(spelling);
    paper_.push_back(entry->second);
  }

  void end_paper() {
    std::ranges::sort(paper_);
    paper_.erase(std::unique(paper_.begin(), paper_.end()), paper_.end());
    papers_.add(paper_);
    paper_.clear();
  }

  PaperTerms build() && {
    if (ids_.empty()) return {};
    return {std::move(papers_).build(), std::move(spelling_).build()};
  }

 private:
  std::unordered_map<std::string, std::uint32_t> ids_;
  std::vector<std::uint32_t> paper_;
  IdLists::Builder papers_;
  Strings::Builder spelling_;
};

// Rarity already discounts these. They are dropped so that no reason ever names them.
bool is_function_word(std::string_view word) {
  static constexpr std::string_view kWords[] = {
      "about", "after",   "among", "an",    "and",     "are",  "as",     "at",      "based",
      "be",    "between", "by",    "can",   "do",      "does", "for",    "from",    "how",
      "in",    "into",    "is",    "it",    "its",     "not",  "of",     "on",      "or",
      "over",  "that",    "the",   "their", "through", "to",   "toward", "towards", "under",
      "using", "via",     "we",    "what",  "when",    "who",  "why",    "with",    "without"};
  return std::ranges::binary_search(kWords, word);
}

std::string singular(std::string word) {
  if (word.size() > 4 && word.ends_with("ies")) return word.replace(word.size() - 3, 3, "y");
  if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  return word;
}

void add_words(std::string_view text, TermCollector& terms) {
  std::string word;
  for (const char c : ascii_lower(text) + ' ') {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80) {
      word += c;
      continue;
    }
    if (word.size() > 1 && !is_function_word(word) && !parse_integer(word))
      terms.add(singular(word), word);
    word.clear();
  }
}

}  // namespace

PaperTerms title_terms(const Corpus& corpus) {
  TermCollector terms;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    for (const PaperField field : {PaperField::title, PaperField::keywords}) {
      for (const std::string_view text : corpus[field].items(paper)) add_words(text, terms);
    }
    terms.end_paper();
  }
  return std::move(terms).build();
}

PaperTerms venue_terms(const Corpus& corpus) {
  TermCollector terms;
  const FieldColumn& venues = corpus[PaperField::venue];
  for (PaperId paper = 0; !venues.empty() && paper < corpus.paper_count(); ++paper) {
    for (const std::string_view part : split_at(venues.text(paper), ';')) {
      const std::string_view venue = trim(part);
      if (!venue.empty()) terms.add(ascii_lower(venue), venue);
    }
    terms.end_paper();
  }
  return std::move(terms).build();
}

}  // namespace tiecast
