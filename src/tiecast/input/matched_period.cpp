#include "tiecast/input/matched_period.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

/// Builds teams without repeats, in time linear in their size.
class TeamBuilder {
 public:
  /// Makes room for the bylines of `store`.
  explicit TeamBuilder(const PaperStore& store) {
    offsets_.reserve(store.size() + 1);
    members_.reserve(store.mentions.size());
  }

  bool add(NodeId member) {
    // A search of a small team is quicker than a cache miss.
    constexpr std::size_t kSmallTeam = 32;
    if (member == kNoNode) return false;
    const auto team = std::span(members_).subspan(offsets_.back());
    const auto searched = team.first(std::min(team.size(), kSmallTeam));
    if (std::ranges::count(searched, member) > 0) return false;
    if (team.size() >= kSmallTeam) {
      if (member >= last_team_.size()) last_team_.resize(2 * std::size_t{member} + 1);
      if (std::exchange(last_team_[member], offsets_.size()) == offsets_.size()) return false;
    }
    members_.push_back(member);
    return true;
  }
  /// False for a team without members, which is left out.
  bool close() {
    if (members_.size() == offsets_.back()) return false;
    offsets_.push_back(members_.size());
    return true;
  }
  IdLists build() && { return {std::move(offsets_), std::move(members_)}; }

 private:
  std::vector<std::uint64_t> offsets_{0};
  std::vector<NodeId> members_;
  std::vector<std::uint32_t> last_team_;
};

/// Beside the store's mentions, the authors of those in `papers`, renumbered if `numbers` are
/// given. Apart from the building of teams, these cache misses overlap and are shared between
/// threads.
std::vector<NodeId> mentioned_authors(const Identities& identities, std::span<const PaperId> papers,
                                      std::span<const NodeId> numbers, const Context& context) {
  const PaperStore& store = identities.store();
  std::vector<NodeId> authors(store.mentions.size(), kNoNode);
  parallel_for(context, papers.size(), 1024, [&](auto begin, auto end, unsigned) {
    for (const PaperId paper : papers.subspan(begin, end - begin)) {
      for (std::uint64_t m = store.offsets[paper]; m < store.offsets[paper + 1]; ++m) {
        authors[m] = identities.author(m);
      }
    }
  });
  parallel_for(context, numbers.empty() ? 0 : authors.size(), 4096,
               [&](auto begin, auto end, unsigned) {
                 for (NodeId& author : std::span(authors).subspan(begin, end - begin)) {
                   if (author != kNoNode) author = numbers[author];
                 }
               });
  return authors;
}

}  // namespace

MatchedPeriod::MatchedPeriod(const InputRecords& records, YearWindow window,
                             const MatchedPeriod* training, const Context& context)
    : records_(records), training_(training), context_(context) {
  const InputOptions& options = records.options;
  if (records.papers.size() > 0 || !records.papers.isolates.empty()) {
    const bool weighs = training == nullptr && options.unit == "author";
    Matching inexact = weighs ? Matching::evidence : Matching::spelling;
    if (records.settled) inexact = Matching::settled;
    read_bylines(window, options.exact_names ? Matching::exact : inexact, context);
    if (training != nullptr && !training->bylines_) training = nullptr;
    choose_papers(training, context);
    options.unit == "author" ? add_authors(training, context) : add_units(training);
  }
  add_networks(window);
  training_names_.resize(dataset_.names.size(), kNoNode);
}

const Institutions& MatchedPeriod::institutions() const {
  if (institutions_) return *institutions_;
  const Thesaurus& thesaurus = records_.thesaurus;
  Institutions::Options options{.joins_variants = !records_.options.exact_names,
                                .as_written = records_.settled};
  if (training_ != nullptr && training_->bylines_) options.training = &training_->institutions();
  if (!thesaurus.empty() || !thesaurus.verdicts().empty()) {
    options.replacement = [&](std::string_view name) {
      const auto replaced = thesaurus.replacement(fold_label(name, NameStyle::natural).key);
      return replaced ? replaced : thesaurus.joined(name);
    };
  }
  options.apart = [&](std::string_view a, std::string_view b) { return thesaurus.parts(a, b); };
  return institutions_.emplace(records_.papers, in_window_, options, context_);
}

void MatchedPeriod::read_bylines(YearWindow window, Matching matching, const Context& context) {
  const PaperStore& store = records_.papers;
  std::vector<PaperId> papers;
  for (PaperId paper = 0; paper < store.size(); ++paper) {
    if (window.holds(store.years[paper])) {
      papers.push_back(paper);
    } else if (store.years[paper] == kNoYear) {
      ++undated_;
    }
  }
  in_window_ = papers;
  const bool decides = training_ == nullptr && records_.options.unit == "author";
  MatchingOptions options;
  options.matching = matching;
  options.clustering.finds_doubts = decides && records_.options.detail == Detail::doubts;
  options.institutions = [this]() -> const Institutions& { return institutions(); };
  options.whole_names = records_.whole_names;
  if (decides) options.verdicts = records_.thesaurus.verdicts();
  identities_ = std::make_unique<Identities>(store, papers, options, context);
  const std::vector<NodeId> authors = mentioned_authors(*identities_, papers, {}, context);
  TeamBuilder teams(store);
  std::size_t kept = 0;
  for (const PaperId paper : papers) {
    for (std::uint64_t m = store.offsets[paper]; m < store.offsets[paper + 1]; ++m)
      teams.add(authors[m]);
    if (teams.close()) {
      papers[kept++] = paper;
    } else {
      authorless_.push_back(paper);
    }
  }
  papers.resize(kept);
  bylines_.emplace(Bylines{*identities_, std::move(papers), std::move(teams).build()});
}

void MatchedPeriod::choose_papers(const MatchedPeriod* training, const Context& context) {
  const std::vector<PaperId>& papers = bylines_->papers;
  if (records_.options.keep_duplicates || records_.settled) {
    keeper_.resize(papers.size());
    std::iota(keeper_.begin(), keeper_.end(), 0);
  } else {
    keeper_ = find_duplicates(*bylines_, context);
  }
  if (training != nullptr && !records_.options.keep_duplicates) {
    std::vector<bool> repeated = find_repeated(*training->bylines_, *bylines_, context);
    for (std::uint32_t i = 0; i < papers.size(); ++i) {
      if (repeated[i]) repeated[keeper_[i]] = true;
    }
    for (std::uint32_t& keeper : keeper_) keeper = repeated[keeper] ? kNoNode : keeper;
  }
  for (std::uint32_t i = 0; i < papers.size(); ++i) {
    if (!kept(i) && keeper_[i] != kNoNode)
      dataset_.duplicates.emplace(papers[keeper_[i]], papers[i]);
  }
  dataset_.store = &records_.papers;
  dataset_.fields = records_.options.fields;
  if (dataset_.fields.meets(kPlaceFields)) dataset_.institutions = &institutions();
  for (std::uint32_t i = 0; i < papers.size(); ++i) {
    if (!kept(i)) continue;
    // The earliest year, as a split between the two would have it.
    std::int16_t year = records_.papers.years[papers[i]];
    const auto [first, last] = dataset_.duplicates.equal_range(papers[i]);
    for (auto entry = first; entry != last; ++entry) {
      const std::int16_t other = records_.papers.years[entry->second];
      if (other != kNoYear && (year == kNoYear || other < year)) year = other;
    }
    dataset_.papers.push_back(papers[i]);
    dataset_.years.push_back(year);
  }
}

void MatchedPeriod::list_authors(const MatchedPeriod* training) {
  std::vector<bool> present(identities_->names().size());
  for (std::uint32_t i = 0; i < keeper_.size(); ++i) {
    if (!kept(i)) continue;
    for (const NodeId author : bylines_->teams[i]) present[author] = true;
  }
  for (const std::uint32_t s : records_.papers.isolates) {
    if (identities_->bearer(s) != kNoNode) present[identities_->bearer(s)] = true;
  }
  std::vector<NodeId> authors;
  for (NodeId author = 0; author < present.size(); ++author) {
    if (present[author]) authors.push_back(author);
  }
  const std::vector<NodeId> known = training == nullptr
                                        ? std::vector<NodeId>(present.size(), kNoNode)
                                        : training->identities_->find_authors_of(*identities_);
  // A newcomer must not pass for a namesake whom the training side knows.
  std::unordered_map<NodeId, std::string> renamed;
  for (const NodeId author : training == nullptr ? std::span<NodeId>() : std::span(authors)) {
    const auto in_use = [&](std::string_view text) {
      return training->identities_->names().find(text) != kNoNode;
    };
    if (known[author] != kNoNode || !in_use(identities_->names()[author])) continue;
    std::string& text = renamed[author] = identities_->names()[author];
    while (in_use(text) || identities_->names().find(text) != kNoNode) text += " (new)";
  }
  const auto name = [&](std::size_t i) -> std::string_view {
    if (const NodeId same = known[authors[i]]; same != kNoNode)
      return training->identities_->names()[same];
    const auto other = renamed.empty() ? renamed.end() : renamed.find(authors[i]);
    return other == renamed.end() ? identities_->names()[authors[i]] : other->second;
  };
  std::vector<NodeId> numbers(authors.size());
  dataset_.names.reserve(authors.size());
  dataset_.names.intern_all(name, numbers);
  listed_as_.assign(present.size(), kNoNode);
  training_names_.assign(dataset_.names.size(), kNoNode);
  for (std::size_t i = 0; i < authors.size(); ++i) {
    const NodeId same = known[authors[i]];
    listed_as_[authors[i]] = numbers[i];
    if (same != kNoNode) training_names_[numbers[i]] = training->listed_as_[same];
  }
}

void MatchedPeriod::add_authors(const MatchedPeriod* training, const Context& context) {
  list_authors(training);
  if (training_ == nullptr &&
      (records_.options.detail != Detail::names || !records_.nodes.columns.empty())) {
    dataset_.identities = identities_.get();
    dataset_.listed_as = listed_as_;
  }
  const PaperStore& store = records_.papers;
  const bool affiliated = std::ranges::any_of(kPaperFields, [&](const FieldSpec& spec) {
    return spec.shape == FieldSpec::list_by_author && dataset_.fields.has(spec.field) &&
           (kPlaceFields.has(spec.field) ? institutions().has(spec.field)
                                         : !store[spec.field].empty());
  });
  const std::vector<NodeId> authors =
      mentioned_authors(*identities_, dataset_.papers, listed_as_, context);
  TeamBuilder teams(store);
  for (const PaperId paper : dataset_.papers) {
    for (std::uint64_t m = store.offsets[paper]; m < store.offsets[paper + 1]; ++m) {
      if (teams.add(authors[m]) && affiliated) dataset_.mentions.push_back(m);
    }
    teams.close();
  }
  dataset_.teams = std::move(teams).build();
}

void MatchedPeriod::add_units(const MatchedPeriod* training) {
  const bool countries = records_.options.unit == "country";
  const auto list_units = [&](PaperId paper, Fields& units) {
    const auto& offsets = records_.papers.offsets;
    for (std::uint64_t m = offsets[paper]; m < offsets[paper + 1]; ++m)
      institutions().list(countries ? PaperField::countries : PaperField::institutions, m, units);
    institutions().list(countries ? PaperField::other_countries : PaperField::other_institutions,
                        paper, units);
  };
  std::vector<std::string_view> shown;
  TeamBuilder teams(records_.papers);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < dataset_.papers.size(); ++i) {
    for (const std::string_view unit :
         of_fullest_record(dataset_, dataset_.papers[i], list_units)) {
      const std::string key = records_.options.exact_names ? std::string(unit) : fold_text(unit);
      if (key.empty()) continue;
      const NodeId number = unit_keys_.intern(key);
      shown.resize(unit_keys_.size());
      // The greatest spelling is the one with lower-case letters and accents.
      shown[number] = std::max(shown[number], unit);
      teams.add(number);
    }
    if (!teams.close()) continue;
    dataset_.papers[kept] = dataset_.papers[i];
    dataset_.years[kept++] = dataset_.years[i];
  }
  without_unit_ = dataset_.papers.size() - kept;
  dataset_.papers.resize(kept);
  dataset_.years.resize(kept);
  dataset_.teams = std::move(teams).build();
  for (NodeId number = 0; number < shown.size(); ++number) {
    dataset_.names.intern(shown[number]);
    if (training != nullptr)
      training_names_.push_back(training->unit_keys_.find(unit_keys_[number]));
  }
}

void MatchedPeriod::add_networks(YearWindow window) {
  for (const NetworkRecord& network : records_.networks) {
    dataset_.has_networks = true;
    if (dataset_.names.size() == 0 && !window.bounded()) {
      dataset_.names = network.names;
      dataset_.links = network.links;
      continue;
    }
    std::vector<NodeId> listed_as(network.names.size(), kNoNode);
    const auto number = [&](NodeId u) {
      if (listed_as[u] == kNoNode) listed_as[u] = dataset_.names.intern(network.names[u]);
      return listed_as[u];
    };
    // In a span of years, only those who have a link in it are there.
    for (NodeId u = 0; u < listed_as.size() && !window.bounded(); ++u) number(u);
    dataset_.links.reserve(dataset_.links.size() + network.links.size());
    for (std::size_t i = 0; i < network.links.size(); ++i) {
      const Link& link = network.links[i];
      if (window.holds(network.years.empty() ? kNoYear : network.years[i])) {
        dataset_.links.push_back({number(link.u), number(link.v), link.weight});
      }
    }
  }
}

}  // namespace tiecast
