#include "tiecast/formats/bibliography/countries.hpp"

#include <unicode/locid.h>

#include <algorithm>
#include <string>
#include <unordered_map>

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
    "SZ swaziland,DO dominican rep,PG papua n guinea,GE rep of georgia,"
    "GE republic of georgia,KR south korea,KR korea south,SG republic of singapore,TW taiwan "
    "roc,TW roc,"
    "CN prc,IR islamic republic of iran,CH schweiz,IT italia,AT osterreich";

struct States {
  const char* country;
  std::string_view codes;
  /// Without their spaces.
  std::string_view names;
};

// In these countries, addresses often end with the state.
constexpr States kStates[] = {
    {"US",
     "al ak az ar ca co ct dc de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj "
     "nm ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy",
     "alabama alaska arizona arkansas california colorado connecticut delaware florida georgia "
     "hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts "
     "michigan minnesota mississippi missouri montana nebraska nevada newhampshire newjersey "
     "newmexico newyork northcarolina northdakota ohio oklahoma oregon pennsylvania rhodeisland "
     "southcarolina southdakota tennessee texas utah vermont virginia washington westvirginia "
     "wisconsin wyoming calif mass"},
    {"CA", "ab bc mb nb ns on ont qc que pq sk nl",
     "alberta britishcolumbia manitoba newbrunswick novascotia ontario quebec saskatchewan"},
    {"AU", "act nsw qld vic tas sa nt wa", "newsouthwales queensland tasmania westernaustralia"}};

// University towns that settle an ending with two meanings: the ending, the country, the towns.
constexpr std::string_view kTellingTowns[] = {
    "wa AU perth crawley nedlands murdoch bentley joondalup fremantle",
    "sa AU adelaide bedfordpark mawsonlakes",
    "sk CA saskatoon regina",
    "nl CA stjohns",
    "ca CA toronto montreal vancouver ottawa calgary edmonton waterloo hamilton kingston halifax",
    "ca CA winnipeg burnaby victoria london guelph saskatoon sherbrooke quebec",
    "in IN delhi newdelhi mumbai bombay bangalore bengaluru chennai madras kolkata hyderabad pune",
    "in IN kanpur kharagpur ahmedabad chandigarh lucknow jaipur varanasi guwahati roorkee vellore",
    "in US bloomington indianapolis westlafayette lafayette notredame southbend muncie terrehaute",
    "de US newark wilmington dover lewes",
    "il IL telaviv jerusalem haifa rehovot beersheva beersheba ramatgan",
    "ar AR buenosaires cordoba laplata rosario mendoza",
    "co CO bogota medellin cali barranquilla",
    "id ID jakarta bandung yogyakarta surabaya depok bogor",
    "ma MA rabat casablanca marrakech fez",
    "tn TN tunis sfax sousse",
    "georgia GE tbilisi batumi kutaisi telavi"};

/// By folded name, and by ISO code in capitals.
const std::unordered_map<std::string, std::string>& country_table() {
  static const auto table = [] {
    std::unordered_map<std::string, std::string> names;
    for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
      icu::UnicodeString wide;
      std::string name;
      icu::Locale("", *code).getDisplayCountry(icu::Locale::getEnglish(), wide).toUTF8String(name);
      names[*code] = name;
      names[icu::Locale("", *code).getISO3Country()] = name;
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

/// A part of an address without its postcode and its spaces.
std::string place_key(std::string_view part, bool spaced = false) {
  std::string words;
  for (const std::string_view word : split_words(part)) {
    if (std::ranges::none_of(word, is_digit)) words.append(word) += ' ';
  }
  std::string key = fold_text(words);
  if (!spaced) std::erase(key, ' ');
  return key;
}

std::string_view country_of_state(std::string_view key) {
  for (const States& states : kStates) {
    if (is_one_of(key, states.codes) || is_one_of(key, states.names))
      return known_country(states.country);
  }
  return {};
}

std::string_view country_of_town(std::string_view ending, std::string_view town) {
  for (std::string_view towns : kTellingTowns) {
    if (take_word(towns) != ending) continue;
    const std::string code(take_word(towns));
    if (is_one_of(place_key(town), towns)) return known_country(code);
  }
  return {};
}

CountryReading read_ending(std::string_view last, std::string_view before) {
  const std::string key = place_key(last);
  const std::string spaced = place_key(last, true);
  if (spaced.ends_with(" usa")) return {known_country("US")};
  if (const std::string_view told = country_of_town(key, before); !told.empty()) return {told};
  const std::string_view by_state = country_of_state(key);
  const std::string_view by_name = known_country(spaced);
  if (!by_name.empty())
    return by_state.empty() ? CountryReading{by_name} : CountryReading{by_state, by_name};
  // Three capitals are as often a laboratory, so they count only after a town.
  const std::string_view by_code =
      last.size() == 2 || !before.empty() ? known_country(std::string(last)) : "";
  if (by_code.empty()) return {by_state, {}, CountryReading::state_code};
  if (by_state.empty()) return {by_code, {}, CountryReading::iso_code};
  // "Waterloo, ON, CA" has had its state.
  if (place_key(before).size() <= 3 && country_of_state(place_key(before)) == by_code)
    return {by_code};
  return is_one_of(key, "de nl sk sa")
             ? CountryReading{by_code, by_state, CountryReading::iso_code}
             : CountryReading{by_state, by_code, CountryReading::state_code};
}

}  // namespace

std::string_view country_name(std::string_view text) {
  std::string_view name = known_country(std::string(trim(text)));
  if (name.empty()) name = known_country(fold_text(text));
  return name.empty() ? text : name;
}

CountryReading take_country(Fields& parts) {
  while (!parts.empty() && place_key(parts.back()).empty()) parts.pop_back();
  if (parts.empty()) return {};
  const CountryReading reading =
      read_ending(parts.back(), parts.size() > 1 ? parts[parts.size() - 2] : "");
  if (reading.country.empty()) return {};
  parts.pop_back();
  // New York and Washington are towns too, so only one state goes.
  const bool had_state = reading.written == CountryReading::state_code;
  while (!parts.empty() && place_key(parts.back()).empty()) parts.pop_back();
  if (!had_state && parts.size() > 1) {
    const std::string key = place_key(parts.back());
    if (!country_of_state(key).empty() && !is_one_of(key, "newyork washington")) parts.pop_back();
  }
  return reading;
}

bool is_american_state(std::string_view name) {
  return is_one_of(place_key(name), kStates[0].names);
}

}  // namespace tiecast
