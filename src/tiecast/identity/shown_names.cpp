// Each author is shown by their best spelling. Namesakes get their institution, and then a number.

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/identity/identities.hpp"

namespace tiecast {

class Identities::Namer {
 public:
  Namer(Identities& who, std::span<const PaperId> papers, const MatchingOptions& options,
        const Context& context)
      : who_(who), store_(who.store_), papers_(papers), options_(options), context_(context) {}

  void run() {
    std::vector<std::uint32_t>& shown = who_.shown_;
    shown.assign(who_.records_.size(), kNoNode);
    who_.for_each_spelling([&](NodeId author, std::uint32_t s) {
      if (shown[author] == kNoNode || shows_better(s, shown[author])) shown[author] = s;
    });
    find_namesakes();
    if (!namesakes_.empty()) {
      survey_namesakes();
      qualify_namesakes();
    }
    // Authors are renumbered by their names, so two that show alike become one.
    Fields names;
    for (NodeId author = 0; author < shown.size(); ++author) {
      if (shown[author] == kNoNode) continue;
      const bool qualified = !place_.empty() && place_[author] != kNoNode;
      names.push_back(qualified ? namesakes_[place_[author]].name : plain_name(author));
    }
    std::vector<NodeId> interned(names.size());
    who_.names_ = {};
    who_.names_.reserve(names.size());
    who_.names_.intern_all([&](std::size_t i) { return names[i]; }, interned);
    std::vector<NodeId> number(shown.size(), kNoNode);
    std::vector<std::uint32_t> spellings(who_.names_.size(), kNoNode);
    std::vector<std::uint8_t> sources(who_.names_.size());
    for (NodeId author = 0, next = 0; author < shown.size(); ++author) {
      if (shown[author] == kNoNode) continue;
      const NodeId own = number[author] = interned[next++];
      sources[own] |= who_.records_[author];
      if (spellings[own] == kNoNode || shows_better(shown[author], spellings[own]))
        spellings[own] = shown[author];
    }
    who_.records_ = std::move(sources);
    shown = std::move(spellings);
    who_.renumber(number);
  }

 private:
  struct Namesake {
    NodeId author;
    /// Equal for those who have one name.
    std::uint32_t group;
    std::vector<Mention> mentions;
    std::string name;
  };

  [[nodiscard]] bool shows_better(std::uint32_t a, std::uint32_t b) const {
    const auto merit = [&](std::uint32_t s) {
      const Spelling spelling = store_.spelling(s);
      const std::string_view name = spelling.name;
      const std::string_view key = who_.keys_[who_.key_of_[s]];
      const bool mixed_case =
          std::ranges::any_of(name, is_upper) && std::ranges::any_of(name, is_lower);
      return std::tuple(!name.empty(), spelling.id.empty() && name.ends_with(')'), fullness(key),
                        mixed_case, !std::ranges::all_of(name, is_ascii), who_.uses_[s], name, key,
                        spelling.id);
    };
    return merit(a) > merit(b);
  }

  [[nodiscard]] std::string_view plain_name(NodeId author) const {
    const Spelling spelling = store_.spelling(who_.shown_[author]);
    return spelling.name.empty() ? spelling.id : spelling.name;
  }
  [[nodiscard]] bool has_id(NodeId author) const {
    return (who_.records_[author] & ~static_cast<unsigned>(IdSource::label)) != 0;
  }

  void find_namesakes() {
    // A list that tiecast wrote keeps its names, unless they differed only in their ids.
    Interner texts;
    std::vector<std::uint32_t> group(who_.shown_.size(), kNoNode);
    std::vector<std::uint8_t> bearers(std::max<std::size_t>(who_.keys_.size(), group.size()));
    for (NodeId author = 0; author < group.size(); ++author) {
      // A source with one name for each person has told them apart itself.
      if (who_.shown_[author] == kNoNode ||
          (who_.records_[author] == static_cast<std::uint8_t>(IdSource::dblp) &&
           store_.spelling(who_.shown_[author]).style == NameStyle::unique))
        continue;
      group[author] =
          who_.settled_ ? texts.intern(plain_name(author)) : who_.key_of_[who_.shown_[author]];
      bearers[group[author]] = std::min(bearers[group[author]] + 1, 2);
    }
    for (NodeId author = 0; author < group.size(); ++author) {
      if (group[author] == kNoNode || bearers[group[author]] < 2) continue;
      place_.resize(group.size(), kNoNode);
      place_[author] = namesakes_.size();
      namesakes_.push_back({author, group[author]});
    }
  }

  void survey_namesakes() {
    for (const PaperId paper : papers_) {
      for (std::uint32_t i = 0; i < store_.byline(paper).size(); ++i) {
        const NodeId author = who_.author(store_.offsets[paper] + i);
        if (author != kNoNode && place_[author] != kNoNode)
          namesakes_[place_[author]].mentions.push_back({paper, i});
      }
    }
  }

  [[nodiscard]] bool is_affiliated(Mention mention) const {
    return !store_[PaperField::institutions]
                .items(store_.offsets[mention.paper] + mention.position)
                .empty();
  }
  /// Those of the last year in which the author gave an affiliation.
  [[nodiscard]] std::vector<Mention> latest(const Namesake& namesake) const {
    std::vector<Mention> found;
    for (const Mention mention : namesake.mentions) {
      if (!is_affiliated(mention)) continue;
      const int year = store_.years[mention.paper];
      if (!found.empty() && year > store_.years[found[0].paper]) found.clear();
      if (found.empty() || year == store_.years[found[0].paper]) found.push_back(mention);
    }
    return found;
  }

  /// Beside `namesakes_`. Where ids decide, only the addresses that are needed are read.
  [[nodiscard]] std::vector<std::string> current_institutions() const {
    std::optional<Institutions> few;
    if (!who_.settled_ && (who_.exact_ || std::ranges::all_of(namesakes_, [&](const Namesake& one) {
                             return has_id(one.author);
                           }))) {
      std::vector<PaperId> needed;
      for (const Namesake& namesake : namesakes_) {
        for (const Mention mention : latest(namesake)) needed.push_back(mention.paper);
      }
      std::ranges::sort(needed);
      needed.erase(std::unique(needed.begin(), needed.end()), needed.end());
      few.emplace(store_, needed, Institutions::Options{.joins_variants = !who_.exact_}, context_);
    }
    const Institutions& institutions = few ? *few : options_.institutions();
    std::vector<std::string> names;
    for (const Namesake& namesake : namesakes_) {
      Fields first;
      for (const Mention mention : latest(namesake)) {
        Fields all;
        institutions.list(PaperField::institutions,
                          store_.offsets[mention.paper] + mention.position, all);
        if (!all.empty()) first.push_back(all.front());
      }
      names.push_back(as_qualifier(most_frequent(first)));
    }
    return names;
  }

  void qualify_namesakes() {
    const std::vector<std::string> institutions = current_institutions();
    std::vector<std::tuple<std::uint32_t, std::int64_t, std::uint64_t, std::uint32_t>> order;
    for (std::uint32_t n = 0; n < namesakes_.size(); ++n) {
      const Namesake& namesake = namesakes_[n];
      std::uint64_t signature = hash_text(store_.spelling(who_.shown_[namesake.author]).id);
      for (const Mention mention : namesake.mentions)
        signature += mix(signature_of(store_, mention.paper), mention.position);
      order.emplace_back(namesake.group, -std::ssize(namesake.mentions), signature, n);
    }
    std::ranges::sort(order);
    who_.parted_ = 0;
    for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
      std::vector<std::uint32_t> group;
      for (; end < order.size() && std::get<0>(order[end]) == std::get<0>(order[begin]); ++end)
        group.push_back(std::get<3>(order[end]));
      qualify(group, institutions);
    }
  }

  /// The namesake with the most papers comes first.
  void qualify(std::vector<std::uint32_t> group, const std::vector<std::string>& institutions) {
    std::size_t mentions = 0;
    std::size_t with_ids = 0;
    std::size_t unmarked = 0;
    for (const std::uint32_t n : group) {
      mentions += namesakes_[n].mentions.size();
      with_ids += has_id(namesakes_[n].author) ? 1 : 0;
      unmarked += who_.records_[namesakes_[n].author] == 0 ? 1 : 0;
    }
    who_.parted_ += std::min(unmarked, group.size() - 1);
    // Those whom the user or an earlier run has told apart keep their names.
    std::set<std::string> taken;
    const std::size_t all = group.size();
    std::erase_if(group, [&](std::uint32_t n) {
      const std::string_view name = plain_name(namesakes_[n].author);
      const bool kept = name.ends_with(')') && taken.emplace(name).second;
      if (kept) namesakes_[n].name = name;
      return kept;
    });
    std::unordered_map<std::string_view, std::pair<int, int>> colleagues;
    for (const std::uint32_t n : group) ++colleagues[institutions[n]].first;
    const auto placed = [&](std::uint32_t n) {
      return fmt::format("{} ({})", plain_name(namesakes_[n].author), institutions[n]);
    };
    // A thesaurus may give another spelling this very name, and then means this person.
    std::erase_if(group, [&](std::uint32_t n) {
      const bool meant = !options_.whole_names.empty() && colleagues[institutions[n]].first == 1 &&
                         taken.contains(placed(n));
      if (meant) namesakes_[n].name = placed(n);
      return meant;
    });
    if (group.empty()) return;
    Namesake& main = namesakes_[group.front()];
    const bool stands_out = with_ids < 2 && static_cast<double>(main.mentions.size()) >=
                                                kMainBearerShare * static_cast<double>(mentions);
    const bool alone = group.size() == 1 && all > 1 && with_ids < 2;
    if ((stands_out || alone) && taken.emplace(plain_name(main.author)).second) {
      main.name = plain_name(main.author);
      --colleagues[institutions[group.front()]].first;
      group.erase(group.begin());
    }
    for (const std::uint32_t n : group) {
      auto& [count, numbered] = colleagues[institutions[n]];
      const std::string_view name = plain_name(namesakes_[n].author);
      std::string& shown = namesakes_[n].name = placed(n);
      if (count == 1 && !institutions[n].empty() && !taken.contains(shown)) continue;
      do {
        shown = fmt::format("{} ({}{}#{})", name, institutions[n],
                            institutions[n].empty() ? "" : " ", ++numbered);
      } while (taken.contains(shown));
    }
  }

  Identities& who_;
  const PaperStore& store_;
  std::span<const PaperId> papers_;
  const MatchingOptions& options_;
  const Context& context_;
  std::vector<Namesake> namesakes_;
  /// By author, among `namesakes_`. Empty if there are none.
  std::vector<std::uint32_t> place_;
};

void Identities::name_authors(std::span<const PaperId> papers, const MatchingOptions& options,
                              const Context& context) {
  Namer(*this, papers, options, context).run();
}

}  // namespace tiecast
