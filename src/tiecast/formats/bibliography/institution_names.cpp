#include "tiecast/formats/bibliography/institution_names.hpp"

#include <algorithm>
#include <unordered_map>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

// Each word, and then its abbreviations and translations.
constexpr std::string_view kCommonWords =
    "university univ universitat universitaet universite universita universidad universidade "
    "universiteit universitet universiteti universitatea universiti universitas universitesi "
    "uniwersytet univerzita univerza yliopisto,institute inst institut instituto istituto ist "
    "instituut instytut institutet institutes institution,academy acad academia akad akademie "
    "academie,polytechnic polytech politecn politecnico politecnica polytechnique,"
    "technology technol tech technical technische technischen techn tecnol technologie "
    "technological,"
    "national natl nat nacl nacional nazl nazionale nationale,center ctr centre centro zentrum "
    "cent,"
    "department dept dep departamento departement dipartimento abt abteilung dpto,"
    "faculty fac facultad faculte fak fakultat faculdade,division div,school sch,college coll,"
    "laboratory lab labs laboratories laboratoire laboratorio,hospital hosp hop hopital ospedale "
    "klinikum,museum museo musee museu museums,ministry minist,foundation fdn fundacion fondazione,"
    "society soc,corporation corp,research res rech,science sci sciences,medicine med medical,"
    "health hlth,engineering engn eng,group grp,section sect,clinic clin,international int,"
    "agriculture agr agric agricultural,south s southern,north n northern,saint st,computer comput "
    "comp,"
    "state,royal,free,open,new,normal,catholic,federal fed,central,general gen,east eastern,"
    "west western,city,applied appl,metropolitan,unit,ecole,hochschule,council,agency";

const std::unordered_map<std::string_view, std::string_view>& common_words() {
  static const auto table = [] {
    std::unordered_map<std::string_view, std::string_view> words;
    for (const std::string_view entry : split(kCommonWords, ",")) {
      const Fields forms = split_words(entry);
      for (const std::string_view form : forms) words.emplace(form, forms.front());
    }
    return words;
  }();
  return table;
}

bool in_capitals(std::string_view word) {
  return word.size() >= 2 && word.size() <= 8 && std::ranges::all_of(word, is_upper);
}

/// Whether the letters come in this order in the name, from its first one: UNISA, Univ South
/// Africa.
bool abridges(std::string_view letters, std::string_view name) {
  if (letters.size() < 4 || !name.starts_with(letters.front())) return false;
  for (const char c : name) {
    if (letters.starts_with(c)) letters.remove_prefix(1);
  }
  return letters.empty();
}

}  // namespace

InstitutionName::InstitutionName(std::string_view name) {
  std::string rest(name);
  const std::size_t open = rest.find('(');
  if (const std::size_t close = rest.find(')', open); close != std::string::npos) {
    const std::string inner = rest.substr(open + 1, close - open - 1);
    if (open > 0 && !contains(inner, " ") && std::ranges::count_if(inner, is_upper) >= 2) {
      acronym_ = fold_text(inner);
      rest.erase(open, close - open + 1);
    }
  }
  const std::string folded = fold_text(rest);
  Fields words = split_words(folded);
  // Legal forms and trailing letters come and go.
  for (; words.size() > 1; words.pop_back()) {
    const bool legal = is_one_of(words.back(), "inc ltd llc gmbh co limited ag kg plc pte pty");
    if (!legal && (words.back().size() > 1 || !is_letter(words.back()[0]) || words.size() < 3 ||
                   std::ranges::none_of(
                       words, [](std::string_view word) { return word.starts_with("univ"); })))
      break;
    firm_ = firm_ || legal;
  }
  for (const std::string_view word : words) {
    if (words.size() > 1 && is_one_of(word,
                                      "the of and for at in de di du des der del della degli studi "
                                      "da do la le zu fur und et y e i"))
      continue;
    const auto common = common_words().find(word);
    words_.emplace_back(common == common_words().end() ? word : common->second);
  }
  // Web of Science drops the parentheses: "Univ Libre Bruxelles ULB".
  const std::string_view last = trim(rest).substr(trim(rest).rfind(' ') + 1);
  if (words_.size() > 3 && in_capitals(last) && words_.back().size() > 2 &&
      (initials().starts_with(words_.back()) ||
       (!in_capitals(trim(rest)) &&
        abridges(words_.back(), folded.substr(0, folded.rfind(' ')))))) {
    acronym_ = words_.back();
    words_.pop_back();
  }
  if (in_capitals(trim(rest)) && words_.size() == 1) acronym_ = words_[0];
}

std::string joined_words(std::span<const std::string> words) {
  std::string key;
  for (const std::string& word : words) key.append(key.empty() ? "" : " ") += word;
  return key;
}

std::string InstitutionName::key() const {
  return joined_words(words_);
}

std::string InstitutionName::initials() const {
  std::string letters;
  for (const std::string& word : words_) letters += word.front();
  return letters;
}

std::optional<int> InstitutionName::words_beyond(const InstitutionName& written,
                                                 const InstitutionName& town) const {
  if (written.words_.empty()) return std::nullopt;
  if (written.is_acronym() && (written.acronym_ == acronym_ || written.acronym_ == initials()))
    return 0;
  Fields left(words_.begin(), words_.end());
  const auto take = [&](const std::string& word) {
    const auto found =
        std::ranges::find_if(left, [&](std::string_view own) { return alike_words(own, word); });
    if (found == left.end()) return false;
    left.erase(found);
    return true;
  };
  if (!std::ranges::all_of(written.words_, take)) return std::nullopt;
  // "Inst Hist" fits too many.
  if (left.size() > written.words_.size() + 1) return std::nullopt;
  const auto in_town = static_cast<int>(std::ranges::count_if(town.words_, take));
  return static_cast<int>(left.size()) - in_town;
}

std::string without_umlauts(std::string_view word) {
  std::string plain;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] != 'e' || i == 0 || !contains("aou", word.substr(i - 1, 1))) plain += word[i];
  }
  return plain;
}

bool alike_words(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  if (a.size() > 3 && b.size() == a.size() + 1 && a == without_umlauts(b)) return true;
  return a == b || (shared >= 3 && (shared == a.size() || (shared >= 4 && shared + 2 >= a.size())));
}

bool is_common_in_names(std::string_view word) {
  return common_words().contains(word);
}

}  // namespace tiecast
