// Databases put the institution first or last, so the parts of an address are told by their words.

#include "tiecast/formats/bibliography/addresses.hpp"

#include <algorithm>

#include "tiecast/formats/bibliography/institution_names.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

bool has_digit(std::string_view text) {
  return std::ranges::any_of(text, is_digit);
}

bool is_street(std::string_view part) {
  const std::string folded = fold_text(part);
  Fields words = split_words(folded);
  const bool numbered = std::erase_if(words, has_digit) > 0;
  if (words.empty()) return true;
  constexpr std::string_view kOpeners =
      "rue via viale avenida avda av calle rua allee piazza plaza blvd boulevard pob box po bp "
      "campus cite ciudad cidade room batiment edificio postfach private locked ul chemin route";
  constexpr std::string_view kClosers =
      "st street rd road ave avenue sq square pl place lane ln dr drive blvd boulevard way pk park "
      "walk terrace str strasse campus bldg building hall house floor cedex highway hwy nab cad "
      "caddesi prospekt";
  return (is_one_of(words.front(), kOpeners) && (words.size() > 1 || numbered)) ||
         (is_one_of(words.back(), kClosers) &&
          (numbered || (words.size() > 1 && words.size() < 4)) && words.back() != "cedex");
}

bool continues_name(std::string_view part) {
  const std::string key = fold_text(part);
  return is_one_of(key, "inc ltd llc gmbh co corp limited") || key == "co ltd";
}

/// Without its postcode.
std::string town_of(std::string_view part) {
  std::string town;
  for (const std::string_view word : split_words(part)) {
    if (!has_digit(word) && ascii_lower(word) != "cedex")
      town.append(town.empty() ? "" : " ") += word;
  }
  return town;
}

/// Takes the town, and any county after it, off the parts.
std::string take_town(Fields& parts, bool had_country) {
  const auto may_be_place = [&](std::size_t from_end) {
    if (parts.size() <= from_end + 1) return false;
    const std::string_view part = parts[parts.size() - 1 - from_end];
    return !rank_of_body(town_of(part)) && !is_street(part) && !contains(part, "&") &&
           !contains(part, " and ") && split_words(town_of(part)).size() <= (had_country ? 3 : 2);
  };
  if (!may_be_place(0)) return {};
  if (!has_digit(parts.back()) && may_be_place(1)) parts.pop_back();
  const std::string town = town_of(parts.back());
  parts.pop_back();
  return town;
}

}  // namespace

std::optional<Address::Rank> rank_of_body(std::string_view name) {
  const InstitutionName parsed(name);
  const std::vector<std::string>& words = parsed.words();
  if (words.empty()) return std::nullopt;
  const auto has = [&](std::string_view kinds) {
    return std::ranges::any_of(words,
                               [&](const std::string& word) { return is_one_of(word, kinds); });
  };
  if (has("university") && words.size() > 1) return Address::university;
  if (has("department faculty division") ||
      is_one_of(words.front(), "section unit group chair program programme graduate umr"))
    return Address::department;
  if (has("academy polytechnic hochschule ecole") ||
      (has("institute") && has("technology") && words.front() != "institute" && words.size() <= 4))
    return Address::academy;
  if (has("hospital clinic museum ministry council agency foundation society corporation company "
          "survey trust") ||
      parsed.is_acronym() || parsed.is_firm())
    return Address::organisation;
  if (is_one_of(words.front(), "school college") || is_one_of(words.back(), "group unit program"))
    return Address::department;
  // "London Sch Hyg & Trop Med" belongs to no one, unlike "Med Sch".
  if (has("school") && words.size() > 2 && !is_common_in_names(words.front()))
    return Address::organisation;
  if (has("institute center laboratory college school research observatory"))
    return Address::institute;
  return std::nullopt;
}

Address parse_address(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" .") + 1);
  Fields parts;
  for (std::string_view part : split(text, ",")) {
    // One address may run on into another: "Germany and University of Oslo".
    const std::string_view lead = part.substr(0, part.find(" and "));
    if (!parts.empty() && lead.size() < part.size() && rank_of_body(part) &&
        country_name(lead).data() != lead.data())
      part.remove_prefix(lead.size() + 5);
    if (!parts.empty() && continues_name(part) && part != "CO") {
      parts.back() = std::string_view(parts.back().begin(), part.end());
    } else if (!part.empty()) {
      parts.push_back(part);
    }
  }
  Address address;
  address.country = take_country(parts);
  const Fields all = parts;
  const bool located = !address.country.country.empty();
  address.city = take_town(parts, located);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::optional<Address::Rank> rank = rank_of_body(parts[i]);
    // "Univ Rd" is a street, but the campus that ends a university's name is not.
    if (is_street(parts[i]) && (!rank || i > 0 || has_digit(parts[i]))) continue;
    // A number ends some universities' names, but begins only a street's.
    if (i > 0 && rank == Address::university && is_digit(parts[i].front())) continue;
    // A bare name leads the address of a firm, unless it is all that stands before the country.
    if (!rank && i == 0 && !has_digit(parts[i]) && (all.size() > 1 || !located))
      rank = Address::institute;
    if (!rank && i == 0 && all.size() == 1 && !has_digit(parts[i])) rank = Address::department;
    if (rank) address.bodies.push_back({parts[i], *rank, i + 1 < all.size() ? all[i + 1] : ""});
  }
  std::ranges::stable_sort(address.bodies, std::greater(), &Address::Body::rank);
  return address;
}

}  // namespace tiecast
