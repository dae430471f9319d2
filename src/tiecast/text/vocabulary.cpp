#include "tiecast/text/vocabulary.hpp"

#include <algorithm>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/text/words.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kFunctionWords =
    "a about above across after against all along also although among amongst an and another any "
    "are around as at be because been before being below between beyond both but by can could did "
    "do does during each either for from further had has have having he her here his how however "
    "i if in into is it its may might more most much must no nor not of off on one only onto or "
    "other our out over per she should so some such than that the their them then there these "
    "they this those three through throughout thus to too toward towards two under upon us versus "
    "very via vs was we were what when where whether which while who whose why will with within "
    "without would yet you your al au aux das de del dem den der des die du el em en et il la las "
    "le les los para por sur und une von zu "
    "的 了 和 与 與 及 在 是 对 對 中 为 為 其 等 基于 基於 研究 分析 และ ของ ใน การ ความ ที่";

// They name no topic in any field, though they may be half of one, as in "time series".
constexpr std::string_view kVagueWords =
    "activity age aim analysis analytical applicant project proposal application applied approach "
    "area article aspect "
    "assessing assessment associated association based better case central challenge change "
    "changing characteristic characterization comparative comparing comparison complex concept "
    "context contribution control current data design determinant developing development "
    "different direct discussion dynamic early eastern effect effective efficient enhanced "
    "estimation evaluating evaluation evidence example experience experiment experimental "
    "exploring factor fast field finding first framework function future general global good "
    "great group high human identification identifying ii iii impact implication important "
    "improved improving influence information insight integrated interpretation introduction "
    "investigating investigation issue large late lesson level life light local long low lower "
    "major making management matter mean measure measurement method methodology middle model "
    "modeling modelling modern multi multiple need new non north northern note novel open outcome "
    "overview paper part past pattern people performance period perspective place point possible "
    "potential practice preliminary present problem process property proposed quality question "
    "real recent region regional related relation relationship reply report research response "
    "result review revisited role sample scale short simple single site small source south "
    "southern special state strategy structure study support survey system technique term test "
    "testing theory time tool type understanding upper use used using value variation view way "
    "western work world year";

/// Without accents and any plural ending.
std::string stem_of(std::string_view word) {
  std::string stem = std::ranges::all_of(word, is_ascii) ? std::string(word) : fold_text(word);
  if (stem.size() > 4 && stem.ends_with("ies")) return stem.replace(stem.size() - 3, 3, "y");
  if (stem.size() > 3 && stem.ends_with('s') && !stem.ends_with("ss") && !stem.ends_with("sis") &&
      !stem.ends_with("us"))
    stem.pop_back();
  return stem;
}

Interner stems_of(std::string_view words) {
  Interner set;
  for (const std::string_view word : split_words(words)) set.intern(stem_of(word));
  return set;
}

/// Japanese writes its particles and endings in hiragana, U+3040 to U+309F.
bool is_hiragana(std::string_view word) {
  for (; !word.empty(); word.remove_prefix(3)) {
    if (word.substr(0, 3) < "\u3040" || word.substr(0, 3) > "\u309F") return false;
  }
  return true;
}

std::string_view without_copyright(std::string_view abstract) {
  // Publishers put it last, and it is short.
  constexpr std::size_t kLongestNotice = 400;
  const std::size_t from = std::max(abstract.size(), kLongestNotice + 40) - kLongestNotice;
  std::size_t end = abstract.size();
  for (const std::string_view mark :
       {"©", "(C) 19", "(C) 20", "(c) 19", "(c) 20", "Copyright ", "Published by "}) {
    end = std::min(end, abstract.find(mark, from));
  }
  return abstract.substr(0, end);
}

}  // namespace

std::uint32_t Vocabulary::add_term(std::string_view key, FunctionRef<std::string()> spelling) {
  const std::uint32_t term = keys_.intern(key);
  if (term == spellings_.size()) spellings_.add(fold_case(spelling()));
  return term;
}

std::uint32_t Vocabulary::number(std::string_view word) {
  const std::uint32_t id = written_.intern(word);
  if (id < words_.size()) return id;
  static const Interner function_words = stems_of(kFunctionWords);
  static const Interner vague_words = stems_of(kVagueWords);
  const std::string stem = stem_of(word);
  stems_.add(stem);
  if (stem.size() < 2 || (is_digit(stem.front()) && is_digit(stem.back())) ||
      function_words.find(stem) != Interner::kAbsent || is_hiragana(stem)) {
    words_.push_back({Word::function});
  } else if (vague_words.find(stem) != Interner::kAbsent) {
    words_.push_back({Word::vague});
  } else {
    // Two letters may be a topic, as "AI" is, but make no phrase with a vague word.
    words_.push_back({stem.size() == 2 ? Word::vague : Word::telling,
                      add_term(stem, [&] { return std::string(word); })});
  }
  return id;
}

void Vocabulary::read(std::string_view text, bool pairs, Terms& terms) {
  lowered_.resize(text.size());
  std::ranges::transform(text, lowered_.begin(), [](char c) { return to_lower(c); });
  std::uint32_t last = 0;
  for_each_word(lowered_, [&](std::string_view written, Gap gap) {
    const std::uint32_t id = number(written);
    const std::uint32_t before = std::exchange(last, id);
    const Word word = words_[id];
    if (word.term != Interner::kAbsent) terms.push_back(word.term);
    if (gap != Gap::none && !(pairs && gap == Gap::space)) return;
    const auto [weaker, stronger] = std::minmax({word.kind, words_[before].kind});
    if (weaker == Word::function || stronger != Word::telling) return;
    pair_.assign(stems_[before]).append(" ").append(stems_[id]);
    terms.push_back(add_term(pair_, [&] {
      return std::string(written_[before]).append(gap == Gap::none ? "" : " ").append(written);
    }));
  });
}

void Vocabulary::read_heading(const Corpus& corpus, PaperId paper, bool pairs, Terms& terms) {
  read(corpus[PaperField::title].text(paper), pairs, terms);
  for (const std::string_view keyword : corpus[PaperField::keywords].items(paper))
    read(keyword, pairs, terms);
}

void Vocabulary::read_abstract(const Corpus& corpus, PaperId paper, Terms& terms) {
  read(without_copyright(corpus[PaperField::abstract].text(paper)), false, terms);
}

}  // namespace tiecast
