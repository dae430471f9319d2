#include "tiecast/text/vocabulary.hpp"

#include <algorithm>

#include "tiecast/base/random.hpp"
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

std::uint32_t Vocabulary::add_term(std::uint64_t hash, std::string_view key,
                                   std::string_view spelling) {
  hashes_.push_back(hash);
  keys_.add(key);
  std::ranges::all_of(spelling, is_ascii) ? spellings_.add(spelling)
                                          : spellings_.add(fold_case(spelling));
  return size() - 1;
}

Vocabulary::Word Vocabulary::classify(std::string_view written) {
  static const Interner function_words = stems_of(kFunctionWords);
  static const Interner vague_words = stems_of(kVagueWords);
  const std::string stem = stem_of(written);
  Word word{static_cast<std::uint32_t>(written_.size())};
  written_.add(written);
  stems_.add(stem);
  const std::uint64_t hash = stem_hashes_.emplace_back(hash_text(stem));
  if (stem.size() < 2 || (is_digit(stem.front()) && is_digit(stem.back())) ||
      function_words.find(stem) != Interner::kAbsent || is_hiragana(stem))
    return word;
  word.kind = Word::vague;
  if (vague_words.find(stem) != Interner::kAbsent) return word;
  // Two letters may be a topic, as "AI" is, but make no phrase with a vague word.
  if (stem.size() > 2) word.kind = Word::telling;
  word.term = terms_.find_or(hash, [&] { return Numbered{add_term(hash, stem, written)}; }).number;
  return word;
}

std::uint32_t Vocabulary::pair_of(Word first, Word second, bool spaced) {
  const std::uint64_t hash = mix(stem_hashes_[first.number], stem_hashes_[second.number]);
  const auto add = [&] {
    key_.assign(stems_[first.number]).append(" ").append(stems_[second.number]);
    spelling_.assign(written_[first.number])
        .append(spaced ? " " : "")
        .append(written_[second.number]);
    return Numbered{add_term(hash, key_, spelling_)};
  };
  return terms_.find_or(hash, add).number;
}

void Vocabulary::read(std::string_view text, bool pairs, Terms& terms) {
  lowered_.resize(text.size());
  std::ranges::transform(text, lowered_.begin(), [](char c) { return to_lower(c); });
  // All words are hashed before any is looked up, so that the cache misses overlap.
  found_.clear();
  split_into_words(lowered_, found_);
  word_hashes_.resize(found_.size());
  for (std::size_t i = 0; i < found_.size(); ++i) {
    word_hashes_[i] = std::hash<std::string_view>()(found_[i].text);
    words_.prefetch(word_hashes_[i]);
  }
  Word before;
  for (std::size_t i = 0; i < found_.size(); ++i) {
    const Word word = words_.find_or(word_hashes_[i], [&] { return classify(found_[i].text); });
    if (word.term != kNoTerm) terms.push_back(word.term);
    const Gap gap = found_[i].gap;
    if ((gap == Gap::none || (pairs && gap == Gap::space)) && word.kind != Word::function &&
        before.kind != Word::function &&
        (word.kind == Word::telling || before.kind == Word::telling))
      terms.push_back(pair_of(before, word, gap == Gap::space));
    before = word;
  }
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
