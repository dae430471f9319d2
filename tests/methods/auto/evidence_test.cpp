// Every feature against its definition, on so few authors that no profile or list is cut short.

#include <cmath>
#include <map>

#include "tests/methods/auto/field.hpp"
#include "tiecast/graph/citations.hpp"
#include "tiecast/learn/logistic.hpp"
#include "tiecast/methods/auto/overlap.hpp"
#include "tiecast/methods/auto/snapshot.hpp"
#include "tiecast/methods/auto/terms.hpp"
#include "tiecast/methods/auto/windows.hpp"

namespace tiecast::test {
namespace {

using namespace forecaster;
using Sums = std::map<std::string, double>;
using Dense = std::vector<std::vector<double>>;

double soft(double value, double scale) {
  return std::log1p(value / scale);
}

double product_of(const Sums& one, const Sums& other, const Sums& divisors = {}) {
  double sum = 0;
  for (const auto& [key, value] : one) {
    if (other.contains(key))
      sum += value * other.at(key) / (divisors.empty() ? 1 : divisors.at(key));
  }
  return sum;
}

double total_of(const std::vector<double>& row) {
  return std::accumulate(row.begin(), row.end(), 0.0);
}

/// The definitions, straight from the papers up to a year.
class PlainEvidence {
 public:
  PlainEvidence(const Dataset& data, int year)
      : corpus_(*data.corpus), year_(year), n_(data.author_count()) {
    count_ = slow_ = quick_ = cites_ = Dense(n_, std::vector<double>(n_));
    const IdLists cited = cited_papers(corpus_);
    for (PaperId p = 0; p < corpus_.paper_count(); ++p) {
      if (age(p) < 0) continue;
      known_.push_back(p);
      for (const NodeId u : corpus_.teams[p]) {
        for (const NodeId v : corpus_.teams[p]) {
          if (u == v) continue;
          count_[u][v] += 1;
          slow_[u][v] += std::pow(0.8, age(p)) / (team(p) - 1);
          quick_[u][v] += std::pow(0.5, age(p)) / (team(p) - 1);
        }
        for (const PaperId q : cited[p]) {
          if (age(q) < 0 || wrote(u, q)) continue;
          for (const NodeId v : corpus_.teams[q])
            cites_[u][v] += std::pow(0.8, age(p)) / std::sqrt(team(p) * team(q));
        }
      }
    }
    for (NodeId u = 0; u < n_; ++u) halves_.push_back(half_walk(u, 3));
    phrases_ = tf_idf(title_phrases(corpus_), false);
    venues_ = tf_idf(field_items(corpus_, PaperField::venue), true);
    works_ = tf_idf(field_items(corpus_, PaperField::references), false);
    for (const PaperField field :
         {PaperField::institutions, PaperField::departments, PaperField::countries}) {
      places_.push_back(place_shares(field));
    }
  }

  [[nodiscard]] Sums of_author(NodeId u) const {
    const auto papers = [&](auto weight) { return over_papers(u, u, weight); };
    const double all = papers([](PaperId) { return 1; });
    const double slow = papers([&](PaperId p) { return std::pow(0.8, age(p)); });
    const auto of_age = [&](int wanted) {
      return papers([&](PaperId p) { return age(p) == wanted; });
    };
    const auto mean = [&](auto value) {
      return papers([&](PaperId p) { return std::pow(0.8, age(p)) * value(p); }) / slow;
    };
    const auto around = [&](const Dense& weights, auto value) {
      double sum = 0;
      for (NodeId z = 0; z < n_; ++z)
        sum += weights[u][z] > 0 ? (&weights == &count_ ? 1 : weights[u][z]) * value(z) : 0;
      return sum / (&weights == &count_ ? degree(u) : strength(u));
    };
    const auto [idle, length] = ages(u, u);
    double received = 0;
    double open = 0;
    for (NodeId v = 0; v < n_; ++v) {
      received += cites_[v][u];
      if (v != u && count_[u][v] == 0) open += walk(u, v);
    }
    const std::string home = main_place(0, u);
    return {
        {"walks to strangers", soft(open, 1e-2)},
        {"best walk to a stranger", soft(best_walk(u), 1e-3)},
        {"recent citations received", std::log1p(received)},
        {"no institution", 0},
        {"size of the institution", std::log(sizes(0).at(home))},
        {"papers", std::log(all)},
        {"recent papers", std::log(slow + 0.05)},
        {"very recent papers", output(u)},
        {"papers in the last year", std::log1p(of_age(0))},
        {"papers in the year before", std::log1p(of_age(1))},
        {"idle years", std::log1p(idle)},
        {"long idleness", idle / 4},
        {"active years of the last five",
         (of_age(0) > 0) + (of_age(1) > 0) + (of_age(2) > 0) + (of_age(3) > 0) + (of_age(4) > 0)},
        {"only one paper", all == 1},
        {"length of the career", std::log1p(length - idle)},
        {"team size", mean([&](PaperId p) { return std::log(team(p)); })},
        {"share as first author", mean([&](PaperId p) { return corpus_.teams[p].front() == u; })},
        {"share as last author", mean([&](PaperId p) { return corpus_.teams[p].back() == u; })},
        {"recent papers of co-authors", around(slow_, [&](NodeId z) { return output(z); })},
        {"share of established co-authors",
         around(slow_, [&](NodeId z) { return paper_count(z) > 1; })},
        {"staying active", std::log(0.005 + inverse_logit(output(u)))},
        {"co-authors", std::log1p(degree(u))},
        {"recent joint work", std::log(strength(u) + 0.05)},
        {"co-authors of co-authors",
         around(count_, [&](NodeId z) { return std::log1p(degree(z)); })},
        {"size of the component", std::log(component(u).size())},
        {"clustering", 0},
        {"only one co-author", degree(u) == 1}};
  }

  [[nodiscard]] Sums of_pair(NodeId u, NodeId v) const {
    double common = 0;
    double slow = 0;
    double quick = 0;
    for (NodeId z = 0; z < n_; ++z) {
      if (count_[u][z] * count_[v][z] == 0) continue;
      common += 1;
      slow += slow_[u][z] * slow_[v][z] / strength(z);
      quick += quick_[u][z] * quick_[v][z] / total_of(quick_[z]);
    }
    const auto both = [&](auto value) { return value(u, v) + value(v, u); };
    const auto walks = [&](double scale) {
      return both([&](NodeId a, NodeId b) { return soft(walk(a, b), scale); });
    };
    const auto beside = [&](NodeId a, NodeId b) {
      return std::min(1.0, walk(a, b) / (best_walk(a) + 1e-6));
    };
    const double lesser = std::min(degree(u), degree(v));
    const double any = common > 0 ? 1 : 0;
    Sums all{
        {"same component", component(u).contains(v)},
        {"same region", 0},
        {"walk", walks(1e-3)},
        {"faint walk", walks(1e-5)},
        {"strong walk", walks(3e-2)},
        {"walk between strong authors", soft(walk(u, v) * strength(u), 1e-3)},
        {"walk beside their best ones",
         both([&](NodeId a, NodeId b) { return std::sqrt(beside(a, b)); })},
        {"walk beside the best of either", std::max(beside(u, v), beside(v, u))},
        {"resource allocation", soft(slow, 3e-3)},
        {"recent resource allocation", soft(quick, 3e-3)},
        {"strong resource allocation", soft(slow, 0.2)},
        {"common co-authors", std::log1p(common)},
        {"any common co-author", any},
        {"several common co-authors", common > 1},
        {"two-step walk", both([&](NodeId a, NodeId) { return soft(slow / strength(a), 3e-3); })},
        {"shares of co-authors in common",
         both([&](NodeId a, NodeId) { return soft(common / degree(a), 0.2); })},
        {"larger share of co-authors in common", common / lesser},
        {"all co-authors of one in common", common == lesser},
        {"other co-authors of the lesser", any * std::log1p(lesser - common)},
        {"other co-authors of the greater",
         any * std::log1p(std::max(degree(u), degree(v)) - common)},
        {"shared phrases", soft(product_of(phrases_[u], phrases_[v]), 0.03)},
        {"venues", std::sqrt(product_of(venues_[u], venues_[v]))},
        {"same references", soft(product_of(works_[u], works_[v]), 0.01)},
        {"citations between them", soft(cites_[u][v] + cites_[v][u], 0.1)},
        {"same main institution", main_place(0, u) == main_place(0, v)},
        {"same main country", main_place(2, u) == main_place(2, v)},
        {"ties between their institutions", soft(ties(main_place(0, u), main_place(0, v)), 1e-3)},
        {"gap in recent papers", std::abs(output(u) - output(v))},
        {"gap in papers", std::abs(std::log(paper_count(u) / paper_count(v)))},
        {"gap in co-authors", std::abs(std::log1p(degree(u)) - std::log1p(degree(v)))},
        {"close-knit common co-authors", 0},
        {"very close-knit common co-authors", 0}};
    for (std::size_t level = 0;
         const std::string place : {"institution", "department", "country"}) {
      const double same = product_of(places_[level][u], places_[level][v]);
      all["same " + place] = soft(same, 0.2);
      all["same small " + place] =
          soft(product_of(places_[level][u], places_[level][v], sizes(level)), 0.003);
      all[(level++ == 0 ? "ever at one " : "ever in one ") + place] = same > 0;
    }
    const auto [idle, length] = count_[u][v] > 0 ? ages(u, v) : std::pair(0.0, 0.0);
    all["joint papers"] = std::log1p(count_[u][v]);
    all["recent joint papers"] =
        soft(over_papers(u, v, [&](PaperId p) { return std::pow(0.5, age(p)); }), 0.05);
    all["joint papers in small teams"] = soft(slow_[u][v], 0.05);
    all["years since the last joint paper"] = std::log1p(idle);
    all["years of joint work"] = std::log1p(length - idle);
    all["share of joint papers"] = count_[u][v] / std::min(paper_count(u), paper_count(v));
    return all;
  }

 private:
  [[nodiscard]] int age(PaperId p) const { return year_ - corpus_.years[p]; }
  [[nodiscard]] double team(PaperId p) const { return corpus_.teams[p].size(); }
  [[nodiscard]] bool wrote(NodeId u, PaperId p) const {
    return std::ranges::count(corpus_.teams[p], u) > 0;
  }
  [[nodiscard]] double strength(NodeId u) const { return total_of(slow_[u]); }
  [[nodiscard]] double degree(NodeId u) const { return n_ - std::ranges::count(count_[u], 0.0); }
  double over_papers(NodeId u, NodeId v, auto value) const {
    double sum = 0;
    for (const PaperId p : known_) sum += wrote(u, p) && wrote(v, p) ? value(p) : 0;
    return sum;
  }
  [[nodiscard]] double paper_count(NodeId u) const {
    return over_papers(u, u, [](PaperId) { return 1; });
  }
  [[nodiscard]] double output(NodeId u) const {
    return std::log(0.02 + over_papers(u, u, [&](PaperId p) { return std::pow(0.5, age(p)); }));
  }
  /// Of the last and the first joint paper.
  [[nodiscard]] std::pair<double, double> ages(NodeId u, NodeId v) const {
    std::set<int> all;
    over_papers(u, v, [&](PaperId p) { return all.insert(age(p)).second; });
    return {*all.begin(), *all.rbegin()};
  }
  [[nodiscard]] std::set<NodeId> component(NodeId u) const {
    std::set<NodeId> found{u};
    for (NodeId round = 0; round < n_ * n_ * n_; ++round) {
      if (found.contains(round / n_ % n_) && count_[round / n_ % n_][round % n_] > 0)
        found.insert(round % n_);
    }
    return found;
  }

  [[nodiscard]] std::vector<double> half_walk(NodeId u, int steps) const {
    std::vector<double> ends(n_);
    if (degree(u) > 0) ends[u] = steps == 0 ? 1 : 0.3;
    for (NodeId z = 0; z < n_ && steps > 0; ++z) {
      if (slow_[u][z] == 0) continue;
      for (NodeId end = 0; const double chance : half_walk(z, steps - 1))
        ends[end++] += 0.7 * slow_[u][z] / strength(u) * chance;
    }
    return ends;
  }
  [[nodiscard]] double walk(NodeId u, NodeId v) const {
    double sum = 0;
    for (NodeId z = 0; z < n_; ++z)
      sum += degree(z) > 0 ? halves_[u][z] * halves_[v][z] / strength(z) : 0;
    return sum * strength(v);
  }
  [[nodiscard]] double best_walk(NodeId u) const {
    double best = 0;
    for (NodeId v = 0; v < n_; ++v)
      best = v != u && count_[u][v] == 0 ? std::max(best, walk(u, v)) : best;
    return best;
  }

  [[nodiscard]] std::vector<Sums> tf_idf(const Terms& terms, bool discount_common) const {
    Sums papers;
    std::vector<Sums> profiles(n_);
    for (const PaperId p : known_) {
      for (const std::uint32_t term : terms.of_row[p]) {
        papers[std::to_string(term)] += 1;
        for (const NodeId u : corpus_.teams[p])
          profiles[u][std::to_string(term)] += std::pow(0.8, age(p));
      }
    }
    for (Sums& profile : profiles) {
      for (auto& [term, value] : profile)
        value = papers[term] < 2
                    ? 0
                    : std::sqrt(value) * std::log1p(known_.size() / (papers[term] + 5));
      const double length = std::sqrt(product_of(profile, profile)) + 1e-30;
      for (auto& [term, value] : profile) {
        value *=
            (discount_common ? std::sqrt(std::max(0.0, 1 - 3 * papers[term] / known_.size())) : 1) /
            length;
      }
    }
    return profiles;
  }

  [[nodiscard]] std::vector<Sums> place_shares(PaperField field) const {
    std::vector<Sums> shares(n_);
    for (const PaperId p : known_) {
      for (std::size_t row = corpus_.teams.offsets()[p]; const NodeId u : corpus_.teams[p]) {
        const std::string within(field == PaperField::departments
                                     ? corpus_[PaperField::institutions].items(row)[0]
                                     : "");
        const double weight = std::pow(0.5, age(p)) /
                              over_papers(u, u, [&](PaperId q) { return std::pow(0.5, age(q)); });
        shares[u][within + std::string(corpus_[field].items(row++)[0])] += weight;
      }
    }
    return shares;
  }
  [[nodiscard]] std::string main_place(std::size_t level, NodeId u) const {
    const Sums& own = places_[level][u];
    return own.empty() ? "" : std::ranges::max_element(own, {}, &Sums::value_type::second)->first;
  }
  [[nodiscard]] Sums sizes(std::size_t level) const {
    Sums all;
    for (NodeId u = 0; u < n_; ++u) {
      for (const auto& [place, share] : places_[level][u]) {
        all.try_emplace(place, 1).first->second += share * std::min(1.0, std::exp(output(u) / 2));
      }
    }
    return all;
  }
  [[nodiscard]] double ties(const std::string& one, const std::string& other) const {
    double sum = 0;
    for (NodeId u = 0; u < n_ && one != other; ++u) {
      for (NodeId v = 0; v < n_; ++v)
        sum += main_place(0, u) == one && main_place(0, v) == other ? slow_[u][v] : 0;
    }
    return sum / sizes(0).at(one) / sizes(0).at(other);
  }

  const Corpus& corpus_;
  int year_;
  NodeId n_;
  std::vector<PaperId> known_;
  Dense count_, slow_, quick_, cites_, halves_;
  std::vector<Sums> phrases_, venues_, works_;
  std::vector<std::vector<Sums>> places_;
};

Snapshot snapshot_at(const Dataset& data, WindowPlan plan) {
  Weights active;
  active.slopes[feature_list().feature("very recent papers")] = 1;
  return SnapshotBuilder(data, {}, {})(window_of(data, plan, {}).past, active, {});
}

TEST(Evidence, EveryFeatureEqualsItsDefinitionAndSeesNoLaterPaper) {
  const Dataset data =
      read_rich(rich_papers(3, 22, {2001, 2008}, 18) + rich_papers(4, 20, {2009, 2010}, 18));
  const Snapshot snapshot = snapshot_at(data, {2008, 2});
  const PlainEvidence plain(data, 2008);
  const FeatureList& list = feature_list();
  PairDescriber describer(snapshot);
  std::set<std::string> varied;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    if (snapshot.history.data.graph.degree(u) == 0) continue;
    const Sums own = plain.of_author(u);
    for (std::size_t f = 0; f < list.author_count; ++f) {
      EXPECT_NEAR(snapshot.features_of(u)[f], own.at(list.names[f]), 1e-4) << list.names[f];
    }
    describer.select(u);
    for (const PairKind kind : {near, repeat}) {
      forecaster::PairTable& table = describer.describe(kind, describer.targets(kind));
      for (std::size_t i = 0; i < table.size(); ++i) {
        Sums expected = plain.of_pair(u, table.targets()[i]);
        // It has no closed form, and a test of its own.
        expected["topics of their circles"] =
            table[list.feature("topics of their circles") - list.author_count][i];
        for (std::size_t f = list.author_count; f < list.names.size(); ++f) {
          const std::string& name = list.names[f];
          const std::size_t times = name.find(" × ");
          const double value = times == std::string::npos ? expected.at(name)
                                                          : expected.at(name.substr(0, times)) *
                                                                expected.at(name.substr(times + 4));
          ASSERT_NEAR(table[f - list.author_count][i], value, 1e-3) << name;
          if (value != 0) varied.insert(name);
        }
      }
    }
  }
  // All but those of networks.
  EXPECT_EQ(varied.size() + 5, list.names.size() - list.author_count);
}

TEST(Evidence, ANetworkHasCloseKnitCoauthorsAndRegions) {
  std::vector<Link> links;
  for (NodeId u = 0; u < 20; ++u) {
    for (NodeId v = u + 1; v < u / 10 * 10 + 10; ++v) {
      if ((u + v) % 4 != 0) links.push_back({u, v});
    }
  }
  links.push_back({9, 10});
  const Dataset data = network_of(20, links);
  const Graph& graph = data.graph;
  const Snapshot snapshot = SnapshotBuilder(data, {}, {})(History::of_network(data, graph), {}, {});
  const FeatureList& list = feature_list();
  const auto clustering = [&](NodeId z) {
    double closed = 0;
    for (const NodeId a : graph.neighbors(z)) closed += common_neighbors(graph, a, z).size();
    return closed / graph.degree(z) / (graph.degree(z) - 1);
  };
  PairDescriber describer(snapshot);
  describer.select(0);
  forecaster::PairTable& table = describer.describe(near, describer.targets(near));
  ASSERT_GT(table.size(), 5);
  const auto column = [&](std::string_view name) {
    return table[list.feature(name) - list.author_count];
  };
  for (std::size_t i = 0; const NodeId v : table.targets()) {
    double sum = 0;
    for (const NodeId z : common_neighbors(graph, 0, v))
      sum += std::pow(1e-3 + clustering(z) / std::sqrt(graph.degree(z)), 2);
    EXPECT_NEAR(snapshot.features_of(v)[list.feature("clustering")], clustering(v), 1e-6);
    EXPECT_NEAR(column("close-knit common co-authors")[i], soft(sum, 0.01), 1e-4);
    EXPECT_NEAR(column("very close-knit common co-authors")[i], soft(sum, 0.3), 1e-4);
    EXPECT_EQ(column("same region")[i++] > 0.9, v < 10) << v;
  }
}

TEST(Evidence, WithFewTermsTheTopicSpaceKeepsTheCosines) {
  Random random(1);
  const Profiles profiles =
      unit_lengths(build_profiles(60, 20, 5, {.threads = 1}, [&](NodeId, SparseRow& sums) {
        for (int i = 0; i < 5; ++i) sums.add(random.below(20), 0.1 + random.uniform());
      }));
  const Vectors vectors = topic_vectors(profiles, 20, {});
  for (NodeId u = 1; u < 60; ++u) {
    double cosine = 0;
    for (const WeightedId term : shared_items(profiles[u - 1], profiles[u])) cosine += term.weight;
    EXPECT_NEAR(likeness(vectors, u - 1, u), cosine, 0.01);
  }
}

TEST(Evidence, AnOverlapCountsAnItemOnlyForPairsWithALeader) {
  constexpr NodeId kAuthors = 40;
  Random random(2);
  const Profiles profiles =
      build_profiles(kAuthors, 6, 3, {.threads = 1}, [&](NodeId, SparseRow& sums) {
        for (int i = 0; i < 3; ++i) sums.add(random.below(6), random.uniform());
      });
  const auto weight = [&](NodeId u, std::uint32_t item) {
    const auto found = std::ranges::find(profiles[u], item, &WeightedId::id);
    return found == profiles[u].end() ? 0.0 : found->weight;
  };
  const auto leads = [&](NodeId u, std::uint32_t item) {
    int above = 0;
    for (NodeId z = 0; z < kAuthors; ++z) above += weight(z, item) > weight(u, item) ? 1 : 0;
    return above < 4;
  };
  const Overlap overlap(profiles, 6, 4, std::vector<float>(kAuthors, 1));
  for (NodeId u = 0; u < kAuthors; ++u) {
    SparseRow sums(kAuthors);
    overlap.add_to(u, sums);
    for (NodeId v = 0; v < kAuthors; ++v) {
      double expected = 0;
      for (std::uint32_t item = 0; item < 6; ++item)
        expected += leads(u, item) || leads(v, item) ? weight(u, item) * weight(v, item) : 0;
      EXPECT_NEAR(sums[v], expected, 1e-6);
    }
  }
}

TEST(Evidence, TermsLeaveOutVagueWordsAndCopyrightLines) {
  const Dataset data = read_rich(
      "1,2020,Ana Adler,A case study of Bronze-Age Villages: time and ÉLITES,V,"
      "\"Burials were dated by several independent laboratories. © 2020 Elsevier Ltd. All rights "
      "reserved.\",,,,\n");
  const auto spellings = [](const Terms& terms) {
    std::vector<std::string> all;
    for (const std::uint32_t term : terms.of_row[0]) all.emplace_back(terms.spelling[term]);
    return all;
  };
  EXPECT_THAT(spellings(title_phrases(*data.corpus)),
              ::testing::UnorderedElementsAre("bronze", "bronze age", "villages", "age villages",
                                              "élites"));
  EXPECT_THAT(spellings(text_words(*data.corpus)),
              ::testing::AllOf(::testing::Contains("burials"),
                               ::testing::Not(::testing::Contains("elsevier"))));
}

}  // namespace
}  // namespace tiecast::test
