#include "tiecast/workflow/ask/team_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tiecast/base/error.hpp"

namespace tiecast {
namespace {

// Wider pools gave the same teams.
constexpr std::size_t kExperts = 60;
constexpr std::size_t kPerTopic = 5;
constexpr std::size_t kPartners = 60;

class PoolBuilder {
 public:
  PoolBuilder(TeamCandidates& found, const Selection& selection)
      : found_(found), selection_(selection), search_(found.library) {
    search_.match(found.query);
  }

  [[nodiscard]] const ExpertSearch& search() const { return search_; }

  void add_given(NodeId author) {
    add(author, true);
    found_.pool.given = found_.pool.people.size();
  }

  void add_experts(std::size_t count) {
    for (const Expert expert : search_.best(count, [&](NodeId u) { return allows(u); }))
      add(expert.author);
  }

  void add_for_topic(const TextTopic& topic) {
    std::set<NodeId> authors;
    for (const PaperId paper : topic.papers) {
      const auto team = found_.library.data.corpus->teams[paper];
      authors.insert(team.begin(), team.end());
    }
    for (const Expert expert :
         search_.best(kPerTopic, [&](NodeId u) { return authors.contains(u) && allows(u); }))
      add(expert.author);
  }

  /// The best from each of `count` places.
  void add_from_places(const Roster::Places& places, std::size_t count) {
    std::set<std::uint32_t> seen{kNoNode};
    while (seen.size() <= count) {
      const auto best = search_.best(
          kExperts, [&](NodeId u) { return !seen.contains(places.of_author[u]) && allows(u); });
      if (best.empty()) return;
      for (const Expert expert : best) {
        if (seen.size() <= count && seen.insert(places.of_author[expert.author]).second)
          add(expert.author);
      }
    }
  }

  void add(NodeId author, bool given = false) {
    if (!(given || allows(author)) || !added_.insert(author).second) return;
    const double score = std::exp(search_.fit(author));
    if (score == 0 && !given) return;
    TeamPool::Person& person = found_.pool.people.emplace_back(
        TeamPool::Person{author,
                         score,
                         {},
                         found_.roster.institutions.of_author[author],
                         found_.roster.countries.of_author[author]});
    for (const TextTopic& topic : found_.topics) {
      double credit = 0;
      for (const PaperId paper : found_.library.index.papers_of[author])
        credit +=
            std::ranges::binary_search(topic.papers, paper) ? search_.credit(paper, author) : 0;
      // One new paper as the first author covers two thirds of a topic.
      person.covers.push_back(credit / (credit + 0.5));
    }
  }

  [[nodiscard]] bool must_part(NodeId u, NodeId v) const {
    return found_.library.data.people.may_be_one(u, v) ||
           (!selection_.groups.empty() &&
            std::ranges::find_first_of(selection_.groups[u], selection_.groups[v]) !=
                selection_.groups[u].end());
  }

 private:
  [[nodiscard]] bool allows(NodeId author) const {
    return is_eligible(selection_, author) &&
           std::ranges::none_of(std::span(found_.pool.people).first(found_.pool.given),
                                [&](const auto& given) { return must_part(given.author, author); });
  }

  TeamCandidates& found_;
  const Selection& selection_;
  ExpertSearch search_;
  std::set<NodeId> added_;
};

/// Where scores are no chances, a past tie and the best new one get what is usual for them.
void imitate_chances(const Graph& graph, std::span<const Pair> pairs, std::span<double> scores) {
  constexpr double kPastTie = 0.2;
  constexpr double kBestNewTie = 0.05;
  double best = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (!graph.linked(pairs[i].u, pairs[i].v)) best = std::max(best, scores[i]);
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const double joint = graph.weight(pairs[i].u, pairs[i].v);
    scores[i] = joint > 0       ? 2 * kPastTie * joint / (joint + 1)
                : scores[i] > 0 ? kBestNewTie * scores[i] / best
                                : 0;
  }
}

void add_ties(TeamCandidates& found, const PoolBuilder& builder, const Model* model,
              const Context& context) {
  const std::vector<TeamPool::Person>& people = found.pool.people;
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < people.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) pairs.push_back({people[i].author, people[j].author});
  }
  std::vector<double> scores =
      model != nullptr ? score_pairs(*model, pairs, context) : std::vector<double>(pairs.size());
  found.chances = model != nullptr && model->gives_chances();
  if (!found.chances) imitate_chances(found.library.data.graph, pairs, scores);
  found.pool.ties.resize(people.size() * people.size());
  for (std::size_t i = 0, pair = 0; i < people.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j, ++pair) {
      const bool apart = i >= found.pool.given && builder.must_part(pairs[pair].u, pairs[pair].v);
      found.pool.ties[i * people.size() + j] = found.pool.ties[j * people.size() + i] =
          apart ? TeamPool::kApart : std::max(scores[pair], 0.0);
    }
  }
}

}  // namespace

TeamCandidates team_candidates(const FittedModel& model, const TeamOptions& options,
                               const InputOptions& input, const Context& context) {
  TeamCandidates found{.library = library_for(model, options, context),
                       .roster = model.roster(context)};
  const Dataset& data = found.library.data;
  found.query = joined_query(options, found.library);
  found.topics = topics_of(found.query, found.library.index);
  for (const TextTopic& topic : found.topics) found.pool.topic_shares.push_back(topic.share);

  const Selection selection = selection_for(model, options);
  PoolBuilder builder(found, selection);
  note_weak_match(builder.search(), context);
  for (const std::string& name : options.with)
    builder.add_given(model.author(name, input.exact_lookup));
  std::vector<NodeId> given;
  std::ranges::transform(found.pool.people, std::back_inserter(given), &TeamPool::Person::author);

  const TeamRules& rules = options.rules;
  builder.add_experts(std::max(kExperts, 2 * rules.size * rules.teams));
  for (const TextTopic& topic : found.topics) builder.add_for_topic(topic);
  builder.add_from_places(found.roster.institutions, 3 * rules.institutions);
  builder.add_from_places(found.roster.countries, 3 * rules.countries);

  std::shared_ptr<const Model> forecast;
  if (data.graph.link_count() > 0) {
    constexpr std::size_t kUsualRows = 200;
    forecast = model.model({.links = Links::all, .rows = kUsualRows}, context).model;
    Selection partners = selection;
    partners.links = Links::all;
    Ranking(*forecast, data, partners, context)
        .own_lists(given, kPartners, [&](const Ranking::List& list) {
          for (const Prediction& pair : list.predictions) builder.add(pair.target);
        });
  }
  double best = 0;
  for (const TeamPool::Person& person : found.pool.people) best = std::max(best, person.score);
  for (TeamPool::Person& person : found.pool.people)
    person.score = best == 0 ? 0 : person.score / best;
  add_ties(found, builder, forecast.get(), context);
  return found;
}

}  // namespace tiecast
