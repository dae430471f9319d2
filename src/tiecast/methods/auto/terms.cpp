#include "tiecast/methods/auto/terms.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "tiecast/base/interner.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast::forecaster {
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
    "le les los para por sur und une von zu";

// They name no topic in any field, though they may be half of one, as in "time series".
constexpr std::string_view kVagueWords =
    "activity age aim analysis analytical application applied approach area article aspect "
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

Interner interned(std::string_view words) {
  Interner set;
  for (const std::string_view word : split_words(words)) set.intern(word);
  return set;
}

std::string_view singular(std::string_view word, std::string& buffer) {
  if (word.size() > 4 && word.ends_with("ies"))
    return buffer.assign(word, 0, word.size() - 3) += 'y';
  const bool plural = word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") &&
                      !word.ends_with("sis") && !word.ends_with("us");
  return word.substr(0, word.size() - (plural ? 1 : 0));
}

/// Calls visit(word, joiner) in lower case. The joiner is what alone parts it from the word before:
/// a space, a hyphen, or 0 for anything else. A character of a script without spaces is a word.
void for_each_word(std::string_view text, auto visit) {
  std::string word;
  char joiner = 0;
  const auto end_word = [&](char next) {
    if (!word.empty()) visit(std::string_view(word), joiner);
    joiner = word.empty() ? '\0' : next;
    word.clear();
  };
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t i = 0; i < text.size();) {
    if (const char c = text[i]; is_ascii(c)) {
      is_letter(c) || is_digit(c) ? word.push_back(to_lower(c))
                                  : end_word(c == ' ' || c == '-' ? c : '\0');
      ++i;
      continue;
    }
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(bytes, i, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions)
    const bool ideograph = u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC) != 0;
    if ((U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) == 0) {
      end_word('\0');
      continue;
    }
    if (ideograph && !word.empty()) end_word('\0');
    std::uint8_t lower[U8_MAX_LENGTH];
    std::size_t length = 0;
    U8_APPEND_UNSAFE(lower, length, u_tolower(c));  // NOLINT(bugprone-inc-dec-in-conditions)
    word.append(lower, lower + length);
    if (ideograph) end_word('\1');
  }
  end_word('\0');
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

class TermCollector {
 public:
  void add(std::string_view key, std::string_view spelling) {
    row_.push_back(keys_.intern(key));
    if (row_.back() == spelling_.size()) spelling_.add(spelling);
  }

  /// With `pairs`, each two adjacent words too.
  void add_text(std::string_view text, bool pairs) {
    std::string before;
    bool vague_before = false;
    for_each_word(text, [&](std::string_view word, char joiner) {
      const std::string_view key = singular(word, buffer_);
      const std::uint32_t common = common_words().find(key);
      const bool vague = common != Interner::kAbsent || word.size() < 3;
      if (common < function_word_count() || is_digit(word.back()) || word.size() < 2)
        return before.clear();
      if (!vague) add(key, word);
      if (!pairs) return;
      if (joiner != 0 && !before.empty() && !(vague && vague_before)) {
        if (joiner != '\1') before += ' ';
        add(before + std::string(key), before + std::string(word));
      }
      before = word;
      vague_before = vague;
    });
  }

  void end_row() {
    std::ranges::sort(row_);
    row_.erase(std::unique(row_.begin(), row_.end()), row_.end());
    rows_.add(row_);
    row_.clear();
  }

  Terms build() && { return {std::move(rows_).build(), std::move(spelling_).build()}; }

 private:
  /// The function words first.
  static const Interner& common_words() {
    static const Interner words =
        interned(std::string(kFunctionWords) + " thi doe " + std::string(kVagueWords));
    return words;
  }
  static std::uint32_t function_word_count() {
    static const std::uint32_t count = common_words().find("activity");
    return count;
  }

  Interner keys_;
  std::string buffer_;
  std::vector<std::uint32_t> row_;
  IdLists::Builder rows_;
  Strings::Builder spelling_;
};

Terms terms_of_text(const Corpus& corpus, bool phrases) {
  TermCollector terms;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    terms.add_text(corpus[PaperField::title].text(paper), phrases);
    for (const std::string_view keyword : corpus[PaperField::keywords].items(paper)) {
      terms.add_text(keyword, phrases);
    }
    if (!phrases)
      terms.add_text(without_copyright(corpus[PaperField::abstract].text(paper)), false);
    terms.end_row();
  }
  return std::move(terms).build();
}

}  // namespace

Terms title_phrases(const Corpus& corpus) {
  return terms_of_text(corpus, true);
}

Terms text_words(const Corpus& corpus) {
  return terms_of_text(corpus, false);
}

Terms field_items(const Corpus& corpus, PaperField field) {
  const FieldSpec::Shape shape = spec_of(field).shape;
  const std::size_t rows =
      shape == FieldSpec::list_by_author ? corpus.teams.items().size() : corpus.paper_count();
  TermCollector terms;
  std::string key;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::string_view rest : corpus[field].items(row)) {
      while (!rest.empty()) {
        const std::string_view item =
            trim(shape == FieldSpec::text ? take_until(rest, ';') : std::exchange(rest, {}));
        key = item;
        std::ranges::transform(key, key.begin(), to_lower);
        // Nobody is shown a reference, and there are millions.
        if (!item.empty()) terms.add(key, field == PaperField::references ? "" : item);
      }
    }
    terms.end_row();
  }
  return std::move(terms).build();
}

}  // namespace tiecast::forecaster
