#include "tiecast/graph/synthetic/example.hpp"

#include <fmt/core.h>

#include <array>

#include "tiecast/base/scan.hpp"
#include "tiecast/graph/synthetic/words.hpp"

namespace tiecast {
namespace {

struct ExampleTopic {
  std::string_view department;
  std::string_view venue;
  std::string_view keywords;
};

constexpr std::array<ExampleTopic, kExampleTopics> kExampleSubjects{{
    {"Earth Sciences", "Annals of Ice and Climate",
     "glacier retreat;permafrost;ice cores;sea ice;meltwater;snow cover;ice shelves;polar warming"},
    {"Marine Science", "Reef and Shore",
     "coral bleaching;seagrass;fisheries;plankton;kelp forests;marine "
     "reserves;acidification;tides"},
    {"Public Health", "Health in Cities",
     "air pollution;heat stress;asthma;vaccination;malaria;child health;drinking water;ageing"},
    {"Engineering", "Power and Storage Letters",
     "batteries;solar cells;wind farms;hydrogen;power grids;heat pumps;fuel cells;recycling"},
    {"Economics", "Papers on Markets and Climate",
     "carbon pricing;insurance;trade;inequality;green finance;migration;subsidies;labour markets"},
    {"Biology", "Woodland Ecology Reports",
     "wildfire;pollinators;rewilding;old forests;invasive species;birds;fungi;habitat loss"},
    {"Computer Science", "Learning from Observation",
     "machine learning;remote sensing;forecasting;drones;sensors;open data;simulation;satellites"},
    {"Agriculture", "Soil and Harvest",
     "drought;soil carbon;irrigation;crop yields;wheat;food security;livestock;fertilisers"},
    {"Geography", "Streets and Regions",
     "urban planning;cycling;housing;public transport;parks;commuting;land use;smart cities"},
    {"Civil Engineering", "River Basin Studies",
     "floods;groundwater;dams;river deltas;wetlands;erosion;storm surges;sediments"},
}};

struct ExamplePlace {
  std::string_view name;
  /// What a few of its papers call it.
  std::string_view variant;
  std::string_view country;
};

/// The first is the home of a third of the groups.
constexpr auto kExamplePlaces = std::to_array<ExamplePlace>({
    {"University of Northhaven", "Univ Northhaven", "United Kingdom"},
    {"Eastmere University", "Eastmere Univ", "United Kingdom"},
    {"Valdera Institute of Technology", "Valdera Inst Technol", "Spain"},
    {"University of Lindmark", "Univ Lindmark", "Sweden"},
    {"Port Alder University", "Port Alder Research University", "Canada"},
    {"Kestrel Bay University", "Kestrel Bay Univ", "Australia"},
    {"University of Serrano Alto", "Univ Serrano Alto", "Brazil"},
    {"Tamura Institute", "Tamura Science Institute", "Japan"},
    {"University of Mwanda Hills", "Univ Mwanda Hills", "Kenya"},
    {"Rheinfeld Technical University", "Rheinfeld Tech Univ", "Germany"},
    {"Oberlach University", "Oberlach Univ", "Germany"},
    {"Chandragiri University", "Chandragiri Univ", "India"},
});

constexpr auto kExampleTitles = std::to_array<std::string_view>(
    {"New evidence on {} and {}", "A long-term study of {} and {}", "A model of {} and {}",
     "A measure of {} and {}", "From {} to {}", "On {} and {}"});
constexpr auto kExampleSettings = std::to_array<std::string_view>(
    {"a field study", "a survey", "a comparison", "first results", "an experiment", "a case study",
     "a new method", "ten years of data"});

}  // namespace

ExamplePaper example_paper(const SyntheticPaper& paper, std::uint64_t number, std::uint64_t seed) {
  Random random(seed, "example", number);
  const auto keyword_of = [&](const SyntheticMember& member, std::uint64_t pick) {
    const Fields all = split(kExampleSubjects[member.topic].keywords, ";");
    return all[(mix(member.group) + pick) % all.size()];
  };
  // Each group favours three of its topic's words.
  const std::uint64_t pick = random.below(3);
  const std::string_view first = keyword_of(paper.members.front(), pick);
  std::string_view second = keyword_of(paper.members.back(), random.below(4));
  if (second == first) second = keyword_of(paper.members.front(), pick + 1);
  ExamplePaper dressed{
      .title = fmt::format(fmt::runtime(kExampleTitles[random.below(kExampleTitles.size())]), first,
                           second),
      .venue = std::string(kExampleSubjects[paper.members.front().topic].venue),
      .keywords = fmt::format("{}; {}", first, second)};
  dressed.title.append(": ").append(kExampleSettings[random.below(kExampleSettings.size())]);

  for (std::size_t i = 0; i < paper.authors.size(); ++i) {
    const auto [group, topic] = paper.members[i];
    // One in five has moved away from where their group is.
    const std::uint64_t lot =
        mix(paper.authors[i], 1) % 5 == 0 ? mix(paper.authors[i], 2) : mix(group, 3);
    const ExamplePlace& place = kExamplePlaces[lot % 3 == 0 ? 0 : lot / 3 % kExamplePlaces.size()];
    std::string name = invented_name(paper.authors[i]);
    if (random.chance(0.02)) name = fmt::format("{}.{}", name[0], name.substr(name.find(' ')));
    append_item(dressed.authors, name);
    append_item(dressed.institutions, random.chance(0.03) ? place.variant : place.name);
    append_item(dressed.departments,
                fmt::format("{}, {}", kExampleSubjects[topic].department, place.name));
    append_item(dressed.countries, place.country);
  }
  return dressed;
}

}  // namespace tiecast
