#include "tiecast/identity/name_variants.hpp"

#include <algorithm>
#include <unordered_map>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

// Each given name, and then its familiar forms.
constexpr std::string_view kNicknames =
    "abigail abby,alexander alex sasha sandy,alexandra alex sasha,alexandre alex,alejandro alex,"
    "alfred alf fred,andrew andy drew,andreas andi,anthony tony,antonio toni tony,arthur art,"
    "barbara barb,benjamin ben,bernard bernie,bradley brad,catherine cathy kate cath,charles "
    "charlie "
    "chuck,christina chris tina,christine chris,christian chris,christopher chris kit,clifford "
    "cliff,"
    "cynthia cindy,daniel dan danny,david dave,deborah debbie deb,dmitry dima,donald don,douglas "
    "doug,"
    "edward ed eddie ted,ekaterina katya,eleanor ellie,elizabeth liz beth betsy betty lizzie,"
    "eugene gene,francis frank,francisco paco,frederick fred,gabriel gabe,geoffrey geoff,"
    "gerald gerry jerry,giuseppe beppe,gregory greg,henry harry hank,jacob jake,jacqueline jackie,"
    "james jim jimmy jamie,jeffrey jeff,jennifer jen jenny,jessica jess,johannes hans,john jack,"
    "jonathan jon,jose pepe,joseph joe,joshua josh,judith judy,katherine kate kathy katie,"
    "kathleen kathy,kathryn kate kathy katie,kenneth ken,kimberly kim,konstantinos kostas,"
    "lawrence larry,leonard len,margaret maggie meg peggy,matthew matt,maximilian max,michael mike "
    "mick,"
    "mikhail misha,nathan nate,nathaniel nate nathan,nicholas nick,nikolaos nikos,oliver ollie,"
    "pamela pam,patricia pat trish,patrick pat,peter pete,philip phil,phillip phil,raymond ray,"
    "rebecca becky,richard rich rick dick,robert rob bob bobby,ronald ron,russell russ,samantha "
    "sam,"
    "samuel sam,stanley stan,stephen steve,steven steve,susan sue,theodore ted theo,thomas tom,"
    "timothy tim,victoria vicky,vincent vince,walter walt,william will bill billy,zachary zach "
    "zack";

const Fields& names_in_full(std::string_view nickname) {
  static const auto table = [] {
    std::unordered_map<std::string_view, Fields> full;
    for (std::string_view entry : split(kNicknames, ",")) {
      const std::string_view name = take_word(entry);
      for (const std::string_view form : split_words(entry)) full[form].push_back(name);
    }
    return full;
  }();
  static const Fields none;
  const auto entry = table.find(nickname);
  return entry == table.end() ? none : entry->second;
}

std::string without_transliteration(std::string_view key) {
  // In shorter words, such as "Xue" and "Xu", the letter makes another name.
  constexpr std::size_t kShortest = 5;
  std::string plain;
  plain.reserve(key.size());
  for (auto word = take_word(key); !word.empty(); word = take_word(key)) {
    if (!plain.empty()) plain += ' ';
    plain += word.front();
    for (std::size_t i = 1; i < word.size(); ++i) {
      const char before = word[i - 1];
      const bool umlaut = word[i] == 'e' && (before == 'a' || before == 'o' || before == 'u');
      const bool ending =
          i + 1 == word.size() && (word[i] == 'y' || word[i] == 'i' || word[i] == 'j');
      if (word.size() < kShortest || !(umlaut || ending)) {
        plain += word[i];
      } else if (ending && before != 'i') {
        plain += word[i] == 'j' ? 'j' : 'i';
      }
    }
  }
  return plain;
}

}  // namespace

NameReadings::NameReadings(std::string_view key) : plain(without_transliteration(key)) {
  const KeyWords words(key);
  if (words.first.empty()) return;
  const auto add = [&](std::string_view first, std::string_view middle, std::string_view surname) {
    std::string name(first);
    name.append(" ").append(middle).append(" ").append(surname);
    others.push_back(without_transliteration(name));
  };
  for (const std::string_view name : names_in_full(words.first))
    add(name, words.middle, words.surname);
  const Fields middle = split_words(words.middle);
  if (std::ranges::all_of(middle, [](std::string_view word) { return word.size() < 2; })) return;

  // Chinese and Korean syllables have five letters at most, and none of them may be left out.
  constexpr std::size_t kLongestSyllable = 5;
  const auto is_long = [](std::string_view word) { return word.size() > kLongestSyllable; };
  if (is_long(words.first) || is_long(words.surname) || std::ranges::any_of(middle, is_long)) {
    std::string initials;
    for (const std::string_view word : middle) initials.append(word.substr(0, 1)) += ' ';
    if (words.first.size() > 1) add(words.first, initials, words.surname);
    // "Garcia Lopez" is also "Garcia", and so is "Garcia de Lara".
    std::size_t last = middle.size() - 1;
    while (last > 0 && is_one_of(middle[last], "de del la da do dos y i e")) last -= 1;
    if (middle[last].size() > 3)
      add(words.first, words.middle.substr(0, middle[last].begin() - words.middle.begin()),
          middle[last]);
  } else if (middle.size() == 1 && words.first.size() > 1 &&
             !contains("aeiou", middle[0].substr(0, 1))) {
    add(std::string(words.first).append(middle[0]), "", words.surname);
  }
  if (words.first.size() == 1 && middle.front().size() > 3) add("", words.middle, words.surname);
}

NameFit fit_of_names(std::string_view a, const NameReadings& of_a, std::string_view b,
                     const NameReadings& of_b) {
  if (compatible_names(a, b)) return NameFit::compatible;
  const auto has_reading = [](const NameReadings& one, const NameReadings& other) {
    return std::ranges::any_of(
        one.others, [&](const std::string& name) { return compatible_names(name, other.plain); });
  };
  const bool respelled =
      (of_a.plain != a || of_b.plain != b) && compatible_names(of_a.plain, of_b.plain);
  return respelled || has_reading(of_a, of_b) || has_reading(of_b, of_a) ? NameFit::variant
                                                                         : NameFit::none;
}

}  // namespace tiecast
