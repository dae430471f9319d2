// The user's verdicts apply last, since they name people as the matching has shown them.

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "tiecast/formats/names.hpp"
#include "tiecast/identity/disjoint_sets.hpp"
#include "tiecast/identity/identities.hpp"

namespace tiecast {

class Identities::Judge {
 public:
  Judge(Identities& who, std::span<const PaperId> papers, const MatchingOptions& options)
      : who_(who), options_(options) {
    who.list_mentions(papers);
    for (const Verdict& verdict : options.verdicts) {
      for (const std::string* label : {&verdict.label, &verdict.other}) {
        by_key_[key_of(*label)];
        by_author_[who.names_.find(*label)];
      }
    }
    for (std::uint64_t m = 0; m < who.by_mention_.size(); ++m) {
      if (who.by_mention_[m] == kNoNode) continue;
      const auto named = by_key_.find(who.key_of_[who.store_.mentions[m]]);
      if (named != by_key_.end()) named->second.push_back(m);
      const auto shown = by_author_.find(who.by_mention_[m]);
      if (shown != by_author_.end()) shown->second.push_back(m);
    }
  }

  void run() {
    std::set<Pair> apart;
    std::vector<std::pair<std::vector<std::uint64_t>, std::vector<std::uint64_t>>> named;
    named.reserve(options_.verdicts.size());
    for (const Verdict& verdict : options_.verdicts) {
      const auto& [one, other] =
          named.emplace_back(mentions_of(verdict.label), mentions_of(verdict.other));
      if (verdict.marked && (one.empty() || other.empty()))
        who_.unknown_labels_.push_back(one.empty() ? verdict.label : verdict.other);
    }
    for (std::size_t i = 0; i < named.size(); ++i) {
      if (!options_.verdicts[i].same) part(named[i].first, named[i].second);
    }
    DisjointSets people(who_.records_.size());
    for (std::size_t i = 0; i < named.size(); ++i) {
      const auto& [one, other] = named[i];
      if (!one.empty() && !other.empty() && options_.verdicts[i].same)
        people.unite(main_author(one), main_author(other));
    }
    std::set<std::uint32_t> judged_keys;
    for (std::size_t i = 0; i < named.size(); ++i) {
      const auto& [one, other] = named[i];
      if (one.empty() || other.empty()) continue;
      const NodeId u = people.find(main_author(one));
      const NodeId v = people.find(main_author(other));
      if (!options_.verdicts[i].same) apart.insert({{u, v}, {v, u}});
      judged_keys.insert(key_of(options_.verdicts[i].label));
    }
    std::vector<NodeId> number(who_.records_.size());
    for (NodeId author = 0; author < number.size(); ++author) {
      number[author] = people.find(author);
      who_.records_[number[author]] |= who_.records_[author];
    }
    who_.renumber(number);
    std::erase_if(who_.doubts_, [&](const Doubt& doubt) {
      return doubt.author == doubt.other ? judged_keys.contains(who_.key_of_[doubt.spelling])
                                         : apart.contains({doubt.author, doubt.other});
    });
  }

 private:
  [[nodiscard]] std::uint32_t key_of(std::string_view label) const {
    const std::string_view name = split_name_and_id(label).name;
    if (who_.exact_) return who_.keys_.find(name);
    for (const NameStyle style : {NameStyle::natural, NameStyle::surname_first}) {
      const FoldedName folded = fold_name(name, style);
      for (const std::string& key : {folded.key, folded.alternative}) {
        if (const std::uint32_t k = who_.keys_.find(key); k != Interner::kAbsent) return k;
      }
    }
    return Interner::kAbsent;
  }

  /// All of the author who is shown so, or else those with the name and any id or institution.
  std::vector<std::uint64_t> mentions_of(const std::string& label) {
    std::vector<std::uint64_t> found = by_author_[who_.names_.find(label)];
    if (!found.empty()) return found;
    const std::string_view qualifier = split_name_and_id(label).id;
    const std::string place = fold_text(qualifier);
    for (const std::uint64_t m : by_key_[key_of(label)]) {
      Fields institutions;
      if (!qualifier.empty())
        options_.institutions().list(PaperField::institutions, m, institutions);
      const auto is_named = [&](std::string_view name) {
        return fold_text(as_qualifier(name)) == place;
      };
      if (qualifier.empty() || qualifier == who_.store_.spelling(who_.store_.mentions[m]).id ||
          std::ranges::any_of(institutions, is_named))
        found.push_back(m);
    }
    return found;
  }

  /// The author with most of the mentions.
  [[nodiscard]] NodeId main_author(const std::vector<std::uint64_t>& mentions) const {
    std::map<NodeId, std::size_t> counts;
    for (const std::uint64_t m : mentions) ++counts[who_.by_mention_[m]];
    return std::ranges::max_element(counts, {},
                                    [&](const auto& entry) {
                                      const bool named = entry.first < who_.names_.size();
                                      return std::pair(entry.second,
                                                       named ? who_.names_[entry.first] : "");
                                    })
        ->first;
  }

  /// Where one author has mentions of both, the narrower of the two becomes someone else.
  void part(std::vector<std::uint64_t>& one, std::vector<std::uint64_t>& other) {
    if (one.empty() || other.empty()) return;
    if (std::ranges::includes(one, other)) std::swap(one, other);
    std::erase_if(other, [&](std::uint64_t m) { return std::ranges::binary_search(one, m); });
    if (other.empty()) return;
    const NodeId author = main_author(other);
    const auto fresh = static_cast<NodeId>(who_.records_.size());
    who_.records_.push_back(0);
    for (const std::uint64_t m : one) {
      if (who_.by_mention_[m] == author) who_.by_mention_[m] = fresh;
    }
  }

  Identities& who_;
  const MatchingOptions& options_;
  /// The mentions of the names and the authors that the verdicts speak of.
  std::unordered_map<std::uint32_t, std::vector<std::uint64_t>> by_key_;
  std::unordered_map<NodeId, std::vector<std::uint64_t>> by_author_;
};

void Identities::apply_verdicts(std::span<const PaperId> papers, const MatchingOptions& options,
                                const Context& context) {
  Judge(*this, papers, options).run();
  index_mentions(papers);
  name_authors(papers, options, context);
}

}  // namespace tiecast
