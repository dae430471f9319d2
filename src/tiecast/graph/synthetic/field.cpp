// Each year some careers end and newcomers join groups, which belong to topics. A paper's lead is
// drawn by productivity. Each further author is a past partner, a partner's partner, a colleague,
// or someone from the same topic or from anywhere.

#include "tiecast/graph/synthetic/field.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "tiecast/graph/synthetic/words.hpp"

namespace tiecast {
namespace {

constexpr int kFirstYear = 1995;
constexpr int kYears = 30;
constexpr double kGrowth = 1.06;

class Field {
 public:
  Field(std::uint64_t topics, std::uint64_t seed)
      : random_(seed, "synthetic field"), topics_(topics) {}

  void start_year(int year, std::uint64_t papers) {
    year_ = year;
    titles_.clear();
    std::erase_if(active_, [&](NodeId u) { return people_[u].last_year < year; });
    index_active();
    const std::size_t established = active_.size();
    while (active_.size() < 8 + papers * 3 / 2) recruit(established);
    index_active();
  }

  SyntheticPaper write_paper() {
    const NodeId lead = pick(everyone_);
    team_.assign(1, lead);
    const std::size_t size = team_size();
    for (std::size_t tries = 0; team_.size() < size && tries < 8 * size; ++tries) {
      const NodeId next =
          find_coauthor(team_[random_.chance(0.6) ? 0 : random_.below(team_.size())]);
      const bool available = next != kNoNode && people_[next].last_year >= year_;
      if (available && std::ranges::find(team_, next) == team_.end()) team_.push_back(next);
    }
    for (const NodeId u : team_) {
      for (const NodeId v : team_) {
        if (u != v) people_[u].partners[people_[u].partner_count++ % kRemembered] = v;
      }
    }
    const std::uint32_t group = people_[lead].group;
    const std::uint32_t topic = topic_of_[group];
    std::string title = invented_title(topic, group, random_);
    // A repeated title could make two papers count as one.
    while (!titles_.insert(hash_text(title)).second) title = invented_title(topic, group, random_);
    members_.clear();
    for (const NodeId u : team_)
      members_.push_back({people_[u].group, topic_of_[people_[u].group]});
    return {year_, team_, std::move(title), invented_venue(topic, random_), members_};
  }

 private:
  static constexpr std::uint32_t kRemembered = 12;

  struct Person {
    std::uint32_t group;
    int last_year;
    /// Lots held in each draw.
    std::uint32_t productivity;
    std::uint32_t partner_count = 0;
    std::array<NodeId, kRemembered> partners{};
  };

  void recruit(std::size_t established) {
    const bool stays = random_.chance(0.2);
    std::uint32_t group = topic_of_.size();
    if (established > 0 && random_.chance(stays ? 0.55 : 0.99)) {
      group = people_[pick(everyone_)].group;
    } else if (established == 0 && group > 0 && random_.chance(0.85)) {
      group = random_.below(group);
    } else {
      topic_of_.push_back(random_.below(topics_.size()));
    }
    const double years = -std::log(1 - random_.uniform()) * (stays ? 18 : 3);
    const double productivity = std::exp(0.9 * random_.normal() + (stays ? 1.2 : 0.3));
    active_.push_back(people_.size());
    people_.push_back({group, year_ + static_cast<int>(years),
                       static_cast<std::uint32_t>(std::clamp(productivity, 1.0, 50.0))});
  }

  void index_active() {
    everyone_.clear();
    groups_.resize(topic_of_.size());
    for (auto& lots : groups_) lots.clear();
    for (auto& lots : topics_) lots.clear();
    for (const NodeId u : active_) {
      const Person& person = people_[u];
      for (auto* lots : {&everyone_, &topics_[topic_of_[person.group]]}) {
        lots->insert(lots->end(), person.productivity, u);
      }
      groups_[person.group].push_back(u);
    }
  }

  // Log-normal, so that a few teams are large, and larger as the years go by.
  std::size_t team_size() {
    const double trend = 0.7 + 0.015 * (year_ - kFirstYear);
    return static_cast<std::size_t>(
        std::clamp(std::round(std::exp(trend + 0.55 * random_.normal())), 1.0, 40.0));
  }

  NodeId find_coauthor(NodeId u) {
    const double kind = random_.uniform();
    if (kind < 0.40) return past_partner(u);
    if (kind < 0.58) return past_partner(past_partner(u));
    if (kind < 0.88) return pick(groups_[people_[u].group]);
    if (kind < 0.98) return pick(topics_[topic_of_[people_[u].group]]);
    return pick(everyone_);
  }

  NodeId past_partner(NodeId u) {
    if (u == kNoNode || people_[u].partner_count == 0) return kNoNode;
    return people_[u].partners[random_.below(std::min(people_[u].partner_count, kRemembered))];
  }

  NodeId pick(const std::vector<NodeId>& lots) { return lots[random_.below(lots.size())]; }

  Random random_;
  int year_ = kFirstYear;
  std::vector<Person> people_;
  std::vector<std::uint32_t> topic_of_;
  std::vector<NodeId> active_;
  std::vector<NodeId> everyone_;
  std::vector<std::vector<NodeId>> groups_;
  std::vector<std::vector<NodeId>> topics_;
  std::vector<NodeId> team_;
  std::vector<SyntheticMember> members_;
  std::unordered_set<std::uint64_t> titles_;
};

}  // namespace

void simulate_field(std::uint64_t paper_count, const Context& context,
                    FunctionRef<void(const SyntheticPaper&)> sink, std::uint32_t topics) {
  Field field(topics > 0 ? topics : std::max<std::uint64_t>(2, paper_count / 600), context.seed);
  Progress progress(context, "Generating", paper_count);
  std::uint64_t written = 0;
  for (int year = 1; year <= kYears; ++year) {
    const double share = (std::pow(kGrowth, year) - 1) / (std::pow(kGrowth, kYears) - 1);
    const auto due = static_cast<std::uint64_t>(std::llround(share * paper_count));
    field.start_year(kFirstYear + year - 1, due - written);
    for (; written < due; ++written) {
      sink(field.write_paper());
      progress.advance();
    }
  }
}

}  // namespace tiecast
