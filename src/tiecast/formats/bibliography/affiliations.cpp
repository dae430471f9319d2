#include "tiecast/formats/bibliography/affiliations.hpp"

#include <unicode/locid.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/emails.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

// What databases write, where it is not ICU's name for the country.
constexpr std::string_view kCountryAliases =
    "US usa,US u s a,US united states of america,GB uk,GB u k,GB england,GB scotland,GB wales,"
    "GB north ireland,GB northern ireland,GB great britain,CN peoples r china,CN pr china,"
    "CN p r china,CN peoples republic of china,KR korea,KR republic of korea,RU russian federation,"
    "VN viet nam,TR turkey,TR turkiye,CZ czech republic,NL the netherlands,AE u arab emirates,"
    "AE uae,HK hong kong,MO macao,MO macau,DE fed rep ger,DE west germany,DE deutschland,"
    "BR brasil,ES espana,MK macedonia,BA bosnia herceg,BA bosnia and herzegovina,PS palestine,"
    "MM myanmar,CI ivory coast,CD dem rep congo,CD democratic republic congo,CG congo,"
    "TT trinidad tobago,TT trinidad and tobago,SY syrian arab republic,BN brunei darussalam,"
    "SZ swaziland,DO dominican rep,PG papua n guinea";

// American addresses often end with the state. Georgia is taken for the country.
constexpr std::string_view kStates =
    "al ak az ar ca co ct dc de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj "
    "nm ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy alabama alaska arizona arkansas "
    "california colorado connecticut delaware florida hawaii idaho illinois indiana iowa kansas "
    "kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri "
    "montana nebraska nevada newhampshire newjersey newmexico newyork northcarolina northdakota "
    "ohio oklahoma oregon pennsylvania rhodeisland southcarolina southdakota tennessee texas utah "
    "vermont virginia washington westvirginia wisconsin wyoming";

/// By folded name, and by ISO code in capitals.
const std::unordered_map<std::string, std::string>& country_table() {
  static const auto table = [] {
    std::unordered_map<std::string, std::string> names;
    for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
      icu::UnicodeString wide;
      std::string name;
      icu::Locale("", *code).getDisplayCountry(icu::Locale::getEnglish(), wide).toUTF8String(name);
      names[*code] = name;
      names[fold_text(name)] = name;
    }
    for (const std::string_view alias : split(kCountryAliases, ",")) {
      names[std::string(alias.substr(3))] = names.at(std::string(alias.substr(0, 2)));
    }
    return names;
  }();
  return table;
}

std::string_view known_country(const std::string& key) {
  const auto entry = country_table().find(key);
  return entry == country_table().end() ? std::string_view() : entry->second;
}

// The last part of an address, less any postcode.
std::string_view country_in_address(std::string_view part) {
  part = part.substr(0, part.find("Electronic address"));
  std::string words;
  for (const std::string_view word : split_words(part)) {
    if (std::ranges::any_of(word, is_digit)) continue;
    words.append(word) += ' ';
  }
  const std::string key = fold_text(words);
  std::string closed_up = key;
  std::erase(closed_up, ' ');
  return known_country(key.ends_with(" usa") || is_one_of(closed_up, kStates) ? "usa" : key);
}

// The largest body that the address names: a university before its hospital or institute.
std::string_view institution_in_address(const Fields& parts) {
  constexpr std::array<std::string_view, 4> kStems = {
      "univ", "polytech politec hochschule ecole acad", "inst colleg hosp", "cent ctr lab corp"};
  std::vector<std::string> lower;
  for (const std::string_view part : parts) lower.push_back(ascii_lower(part));
  for (std::string_view stems : kStems) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto has = [&](std::string_view stem) { return contains(lower[i], stem); };
      if (std::ranges::any_of(split_words(stems), has)) return parts[i];
    }
  }
  const auto body = std::ranges::find_if(lower, [](const std::string& part) {
    return !part.starts_with("dep") && !part.starts_with("division");
  });
  return parts[body == lower.end() ? 0 : body - lower.begin()];
}

}  // namespace

std::string_view country_name(std::string_view text) {
  std::string_view name = known_country(std::string(trim(text)));
  if (name.empty()) name = known_country(fold_text(text));
  return name.empty() ? text : name;
}

void Affiliations::add_once(PaperField field, std::size_t author, std::string_view text) {
  constexpr std::size_t kMostEntries = 1 << 13;
  if (author != kWholePaper && author >= authors_.size()) authors_.resize(author + 1);
  std::vector<Entry>& entries = author == kWholePaper ? paper_ : authors_[author];
  Entry entry{field};
  append_squeezed(entry.text, text);
  std::ranges::replace(entry.text, ';', ',');
  // In a table, a bar parts one author's entries.
  if (field == PaperField::addresses) std::ranges::replace(entry.text, '|', ',');
  if (entry.text.empty()) return;
  std::size_t count = 0;
  for (const Entry& known : entries) {
    if (known.field == field && (known.text == entry.text || ++count == kMostEntries)) return;
  }
  entries.push_back(std::move(entry));
}

void Affiliations::add(PaperField field, std::size_t author, std::string_view text) {
  const std::string rest = contains(text, "@") ? without_emails(text) : "";
  text = trim(contains(text, "@") ? rest : text);
  if (text.empty()) return;
  if (field != PaperField::addresses)
    return add_once(field, author, field == PaperField::countries ? country_name(text) : text);
  if (keeps_addresses_) add_once(field, author, text.substr(0, text.find_last_not_of(" .,;|") + 1));
  if (parses_addresses) add_parts_of(author, text);
}

void Affiliations::add_parts_of(std::size_t author, std::string_view address) {
  if (address.ends_with('.')) address.remove_suffix(1);
  if (address.empty()) return;
  Fields parts = split(address, ",");
  const std::string_view country = country_in_address(parts.back());
  add_once(PaperField::countries, author, country);
  if (!country.empty()) parts.pop_back();
  if (!parts.empty()) add_once(PaperField::institutions, author, institution_in_address(parts));
}

void Affiliations::add_bracketed(const PaperRecord& paper, std::string_view text) {
  std::unordered_map<std::string_view, std::size_t> position;
  for (std::size_t i = 0; i < paper.authors.size(); ++i) position.emplace(paper.authors[i].name, i);
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const std::string_view names = text.starts_with('[') ? take_until(text, ']').substr(1) : "";
    const std::string_view address = take_until(text, ';');
    for (const std::string_view name : split(names, ";")) {
      const auto author = position.find(name);
      add_address(author == position.end() ? kWholePaper : author->second, address);
    }
  }
}

void Affiliations::add_parenthesised(std::size_t author_count, std::string_view text) {
  std::vector<std::pair<std::size_t, std::string_view>> addresses;
  std::size_t author = 0;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (depth == 1 && (text[i] == ';' || text[i] == ')')) {
      addresses.emplace_back(author, text.substr(start, i - start));
      start = i + 1;
    }
    if (text[i] == '(' && depth++ == 0) start = i + 1;
    if (text[i] == ')' && depth > 0) --depth;
    if (text[i] == ';' && depth == 0) ++author;
  }
  for (const auto& [owner, address] : addresses) {
    add_address(author + 1 == author_count ? owner : kWholePaper, address);
  }
}

void Affiliations::move_into(PaperRecord& paper) {
  for (std::size_t i = 0; i < std::min(authors_.size(), paper.authors.size()); ++i) {
    for (auto& [field, text] : authors_[i]) paper.add(field, paper.keep(std::move(text)), i);
  }
  for (auto& [field, text] : paper_) {
    if (const auto unassigned = spec_of(field).unassigned)
      paper.add(*unassigned, paper.keep(std::move(text)));
  }
  authors_.clear();
  paper_.clear();
}

}  // namespace tiecast
