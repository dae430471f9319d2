#include "tiecast/workflow/ask/teams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/graph/careers.hpp"

namespace tiecast {
namespace {

struct PlaceRule {
  const char* option;
  const char* noun;
  const char* plural;
  std::size_t TeamRules::* least;
  std::uint32_t TeamPool::Person::* place;
};
constexpr PlaceRule kPlaceRules[] = {
    {"min-institutions", "institution", "institutions", &TeamRules::institutions,
     &TeamPool::Person::institution},
    {"min-countries", "country", "countries", &TeamRules::countries, &TeamPool::Person::country}};

Message why_no_team(const TeamPool& pool, const TeamRules& rules) {
  if (pool.people.size() < rules.size) {
    return message("only {} who may be chosen {} a paper like the text, and {} needs {}.",
                   counted(pool.people.size() - pool.given, "person", "people"),
                   pool.people.size() - pool.given == 1 ? "has" : "have",
                   option("size", rules.size), rules.size - pool.given);
  }
  for (const PlaceRule& rule : kPlaceRules) {
    const auto distinct = [&](std::size_t people) {
      std::set<std::uint32_t> places;
      for (const TeamPool::Person& person : std::span(pool.people).first(people))
        places.insert(person.*rule.place);
      return places.size() - places.count(kNoNode);
    };
    const Message asked = option(rule.option, rules.*rule.least);
    if (const std::size_t all = distinct(pool.people.size()); all < rules.*rule.least) {
      return message("{} cannot be met: for those with a paper like the text, the data names {}.",
                     asked, counted(all, rule.noun, rule.plural));
    }
    if (distinct(pool.given) + rules.size - pool.given < rules.*rule.least) {
      return message("{} cannot be met: the given members have {}, which needs a larger {}.", asked,
                     counted(distinct(pool.given), rule.noun, rule.plural), option("size"));
    }
  }
  return "no team was found that keeps all the rules at once. Ask for less, or leave a filter out.";
}

std::string quoted_list(std::vector<std::string> words, std::string_view conjunction) {
  for (std::string& word : words) word = fmt::format("“{}”", word);
  return listed(words, conjunction);
}

class TeamWriter {
 public:
  explicit TeamWriter(const TeamCandidates& found)
      : found_(found), data_(found.library.data), person_(data_) {
    Columns& members = proposals.members.columns;
    members = {{"team", Column::count}, {"author", Column::author}, {"score", Column::real}};
    person_.add_to(members);
    if (has_countries()) members.emplace_back("country", Column::text);
    add_columns(members, Column::text, {"covers", "worked_with"});
    if (found.chances) members.emplace_back("chances_with", Column::text);
    proposals.ties.columns = {{"team", Column::count},
                              {"source", Column::author},
                              {"target", Column::author},
                              {"joint_papers", Column::count},
                              {"last_joint_year", Column::count},
                              {"chance", Column::real}};
    proposals.topics.columns = {
        {"team", Column::count}, {"topic", Column::text}, {"covered_by", Column::text}};
  }

  void add(Team team) {
    ++number_;
    std::ranges::stable_sort(team, std::greater(), [&](std::uint32_t member) {
      return member < found_.pool.given ? 2 : found_.pool.people[member].score;
    });
    for (const std::uint32_t member : team) add_member(member, team);
    add_topics(team);
  }

  TeamProposals proposals;

 private:
  [[nodiscard]] bool has_countries() const { return !found_.roster.countries.names.empty(); }
  [[nodiscard]] NodeId author_of(std::uint32_t member) const {
    return found_.pool.people[member].author;
  }
  [[nodiscard]] std::string name_of(std::uint32_t member) const {
    return std::string(data_.names[author_of(member)]);
  }
  [[nodiscard]] std::vector<PaperId> papers_among(std::uint32_t member,
                                                  std::span<const PaperId> papers) const {
    std::vector<PaperId> own;
    std::ranges::copy_if(found_.library.index.papers_of[author_of(member)], std::back_inserter(own),
                         [&](PaperId paper) { return std::ranges::binary_search(papers, paper); });
    return own;
  }

  void add_member(std::uint32_t member, const Team& team) {
    std::string covers;
    for (const TextTopic& topic : found_.topics) {
      if (const std::size_t papers = papers_among(member, topic.papers).size(); papers > 0)
        append_item(covers, fmt::format("{} ({})", topic.term.spelling, papers));
    }
    std::string worked;
    std::string might;
    bool later = false;
    for (const std::uint32_t other : team) {
      later = later || other == member;
      if (other == member) continue;
      const auto joint = papers_among(member, found_.library.index.papers_of[author_of(other)]);
      int year = kNoYear;
      for (const PaperId paper : joint) year = std::max<int>(year, data_.corpus->years[paper]);
      const double chance =
          found_.chances ? rounded(std::max(found_.pool.tie(member, other), 0.0), 2) : 0;
      if (!joint.empty()) {
        append_item(worked, year == kNoYear ? name_of(other)
                                            : fmt::format("{} ({})", name_of(other), year));
      } else if (chance > 0) {
        append_item(might, chance < 0.001
                               ? name_of(other) + " (under 0.1%)"
                               : fmt::format("{} ({:g}%)", name_of(other), 100 * chance));
      }
      if (!later) continue;
      proposals.ties.rows.push_back({number_, name_of(member), name_of(other),
                                     static_cast<std::int64_t>(joint.size()), year_cell(year),
                                     chance > 0 ? Cell(chance) : Cell()});
    }
    std::vector<Cell> cells{number_, name_of(member), rounded(found_.pool.people[member].score, 4)};
    person_.add_to(cells, author_of(member));
    if (has_countries())
      cells.emplace_back(std::string(found_.roster.countries.name_of(author_of(member))));
    cells.insert(cells.end(), {covers, worked});
    if (found_.chances) cells.emplace_back(might);
    proposals.members.rows.push_back(std::move(cells));
  }

  void add_topics(const Team& team) {
    std::vector<std::string> open;
    for (const TextTopic& topic : found_.topics) {
      std::string names;
      for (const std::uint32_t member : team) {
        if (!papers_among(member, topic.papers).empty()) append_item(names, name_of(member));
      }
      if (names.empty()) open.push_back(topic.term.spelling);
      proposals.topics.rows.push_back({number_, topic.term.spelling, names});
    }
    if (!open.empty())
      proposals.gaps.emplace_back(
          fmt::format("Nobody in team {} has a paper on {}.", number_, quoted_list(open, "or")));
  }

  const TeamCandidates& found_;
  const Dataset& data_;
  PersonColumns person_;
  std::int64_t number_ = 0;
};

}  // namespace

void check(const TeamOptions& options) {
  const TeamRules& rules = options.rules;
  if (options.with.size() > rules.size) {
    throw UsageError(message("{} names {} people, who do not fit into {}.", option("with"),
                             options.with.size(), option("size", rules.size)));
  }
  for (const PlaceRule& rule : kPlaceRules) {
    if (rules.*rule.least <= rules.size) continue;
    throw UsageError(message("each member counts for one {}, so {} needs more than {}.", rule.noun,
                             option(rule.option, rules.*rule.least), option("size", rules.size)));
  }
}

TeamProposals propose_teams(const FittedModel& model, const TeamOptions& options,
                            const InputOptions& input, const Context& context) {
  check(options);
  if (model.data().unit != "author" && options.rules.institutions + options.rules.countries > 0)
    throw UsageError(
        message("only people have affiliations, so with {} a team takes no least number of them.",
                option("unit")));
  const TeamCandidates found = team_candidates(model, options, input, context);
  const std::vector<Team> teams = best_teams(found.pool, options.rules, context);
  if (teams.empty()) throw InputError(why_no_team(found.pool, options.rules));
  if (teams.size() < options.rules.teams && found.pool.given < options.rules.size)
    context.note(fmt::format("The people who fit allow only {}.",
                             counted(teams.size(), "team", "different teams")));
  TeamWriter writer(found);
  for (const Team& team : teams) writer.add(team);
  TeamProposals& proposals = writer.proposals;
  std::vector<std::string> unknown = proposals.unknown_words = found.query.unknown;
  constexpr std::size_t kWordsShown = 10;
  const bool more = unknown.size() > kWordsShown;
  if (more) unknown.resize(kWordsShown);
  if (!unknown.empty())
    proposals.gaps.emplace_back(fmt::format("No paper in the data has the word {}{}.",
                                            quoted_list(unknown, "or"),
                                            more ? ", among others" : ""));
  return std::move(proposals);
}

}  // namespace tiecast
