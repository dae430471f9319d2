#include "tiecast/identity/affiliation_reading.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "tiecast/base/parallel.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/institution_names.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

/// A column of institutions may hold addresses, but a name may have commas too.
Address address_of(const WrittenInstitution& written) {
  if (!written.address.empty() || !written.id.empty()) return parse_address(written.address);
  Address address = contains(written.name, ",") ? parse_address(written.name) : Address();
  const auto is_unit = [](const Address::Body& body) {
    return body.rank <= Address::institute && rank_of_body(body.name);
  };
  const bool has_unit = address.bodies.size() > 1 && std::ranges::any_of(address.bodies, is_unit);
  if (!address.country.country.empty() || has_unit) return address;
  const bool postcode = !rank_of_body(written.name) &&
                        std::ranges::count_if(written.name, is_digit) > 2 &&
                        contains(written.name, " ");
  if (postcode) return {};
  return {.bodies = {{written.name, Address::university}}};
}

/// "Univ Calif" and "University of Texas" have many campuses.
bool is_state_university(std::string_view name) {
  const std::string key = InstitutionName(name).key();
  constexpr std::string_view kWord = "university ";
  return (key.starts_with(kWord) || key.starts_with("state university ")) &&
         is_american_state(key.substr(key.find(kWord) + kWord.size()));
}

/// What all addresses together show.
class AddressSurvey {
 public:
  explicit AddressSurvey(std::span<const Address> addresses) {
    for (const Address& address : addresses) {
      const CountryReading& reading = address.country;
      const std::string town = fold_text(address.city);
      if (!town.empty()) ++as_town_[town];
      for (const Address::Body& body : address.bodies) ++as_body_[fold_text(body.name)];
      if (!address.bodies.empty()) ++as_leader_[fold_text(address.bodies.front().name)];
      if (!address.bodies.empty() && !town.empty())
        towns_of_leader_[fold_text(address.bodies.front().name)].insert(town);
      if (reading.country.empty() || !reading.rival.empty()) continue;
      ++written_[reading.written];
      for (const std::string& place : places_of(address)) located_.emplace(place, reading.country);
    }
  }

  [[nodiscard]] std::string_view country_of(const Address& address) const {
    const CountryReading& reading = address.country;
    if (reading.rival.empty()) return reading.country;
    for (const std::string& place : places_of(address)) {
      const bool usual = located_.contains({place, reading.country});
      if (usual != located_.contains({place, reading.rival}))
        return usual ? reading.country : reading.rival;
    }
    const bool codes = written_[CountryReading::iso_code] > written_[CountryReading::state_code];
    return reading.written == CountryReading::state_code && codes ? reading.rival : reading.country;
  }

  [[nodiscard]] std::size_t uses(std::string_view body) const { return count(as_body_, body); }
  [[nodiscard]] bool is_town(std::string_view name) const {
    return count(as_town_, name) >= uses(name);
  }
  /// A research council leads addresses in several towns, and shares laboratories elsewhere.
  /// Gives its acronym where that is a word of `name`.
  [[nodiscard]] std::string_view council_in(std::string_view name) const {
    for (const std::string_view word : split_words(name)) {
      if (word.size() < 3 || !std::ranges::all_of(word, is_upper)) continue;
      const auto towns = towns_of_leader_.find(ascii_lower(word));
      if (towns != towns_of_leader_.end() && towns->second.size() > 2) return word;
    }
    return {};
  }
  /// A hospital or a museum that mostly leads its addresses is no part of a university beside it.
  [[nodiscard]] bool stands_alone(const Address::Body& body) const {
    return body.rank >= Address::organisation &&
           2 * count(as_leader_, body.name) >= uses(body.name);
  }

 private:
  using Counts = std::unordered_map<std::string, std::size_t>;

  static std::size_t count(const Counts& counts, std::string_view name) {
    const auto entry = counts.find(fold_text(name));
    return entry == counts.end() ? 0 : entry->second;
  }
  static std::vector<std::string> places_of(const Address& address) {
    std::vector<std::string> places;
    if (!address.bodies.empty()) places.push_back(fold_text(address.bodies.front().name));
    if (!address.city.empty()) places.push_back(fold_text(address.city));
    return places;
  }

  Counts as_town_, as_body_, as_leader_;
  std::unordered_map<std::string, std::set<std::string>> towns_of_leader_;
  std::set<std::pair<std::string, std::string_view>> located_;
  std::array<std::size_t, 3> written_{};
};

std::string site_of(const Address::Body& body, const Address& address) {
  if (is_state_university(body.name)) {
    const bool campus = !body.next.empty() && !rank_of_body(body.next) &&
                        std::ranges::none_of(body.next, is_digit) && !contains(body.next, "&") &&
                        split_words(body.next).size() <= 2;
    return campus ? std::string(body.next) : address.city;
  }
  const InstitutionName name(body.name);
  const std::vector<std::string>& words = name.words();
  if (words.empty() || name.is_acronym() || !rank_of_body(body.name)) return {};
  const bool vague =
      body.rank == Address::department ||
      (words.size() <= 2 && is_one_of(words.front(), "institute center laboratory")) ||
      (words.size() <= 2 && std::ranges::all_of(words, is_common_in_names));
  return vague ? address.city : "";
}

Affiliation read_affiliation(const WrittenInstitution& written, Address address,
                             const AddressSurvey& survey) {
  Affiliation read{
      .town = fold_text(address.city), .country = survey.country_of(address), .id = written.id};
  std::vector<Address::Body>& bodies = address.bodies;
  std::erase_if(bodies, [&](const Address::Body& body) {
    return body.rank < Address::university && !rank_of_body(body.name) && survey.is_town(body.name);
  });
  // Of two acronyms, the one in more addresses is the larger body.
  if (bodies.size() > 1 && bodies[0].rank == Address::organisation &&
      bodies[1].rank == Address::organisation &&
      survey.uses(bodies[1].name) > survey.uses(bodies[0].name))
    std::swap(bodies[0], bodies[1]);
  if (!written.id.empty()) read.institutions.push_back(written.name);
  if (bodies.empty()) return read;
  if (written.id.empty()) {
    const bool parsed = !address.city.empty() && bodies.front().rank < Address::university;
    const std::string_view council = parsed ? survey.council_in(bodies.front().name) : "";
    read.institutions.push_back(council.empty() ? bodies.front().name : council);
    if (council.empty()) read.site = site_of(bodies.front(), address);
  }
  for (const Address::Body& body : std::span(bodies).subspan(1)) {
    if (const std::string_view council = survey.council_in(body.name); !council.empty()) {
      read.institutions.push_back(council);
    } else if (body.rank == Address::university || survey.stands_alone(body)) {
      read.institutions.push_back(body.name);
    } else if (body.rank < Address::academy) {
      read.parts.push_back(body.name);
    }
  }
  std::ranges::stable_partition(
      read.parts, [](std::string_view part) { return ascii_lower(part).starts_with("dep"); });
  return read;
}

}  // namespace

std::vector<Affiliation> read_affiliations(const Interner& written, const Context& context) {
  std::vector<Address> addresses(written.size());
  parallel_for(context, written.size(), 256, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i)
      addresses[i] = address_of(WrittenInstitution::unpack(written[i]));
  });
  const AddressSurvey survey(addresses);
  std::vector<Affiliation> read(written.size());
  parallel_for(context, written.size(), 256, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t i = begin; i < end; ++i)
      read[i] =
          read_affiliation(WrittenInstitution::unpack(written[i]), std::move(addresses[i]), survey);
  });
  return read;
}

}  // namespace tiecast
