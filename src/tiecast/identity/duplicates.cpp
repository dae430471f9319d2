// Records are one paper if they share a DOI, or else a title, a year and their authors. A preprint
// is the paper with its title and most of its authors, whatever their years and DOIs.

#include "tiecast/identity/duplicates.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <unordered_set>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/base/sort.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kMostLookalikes = 100;

// Spaces go too, since databases disagree on "co-author" and "coauthor".
void make_title_key(std::string_view title, std::string& key) {
  std::ranges::all_of(title, is_ascii) ? key = title : key = fold_text(title);
  std::size_t kept = 0;
  for (const char c : key) {
    key[kept] = to_lower(c);
    kept += is_letter(c) || is_digit(c) || !is_ascii(c) ? 1 : 0;
  }
  key.resize(kept);
  if (kept <= 16 &&
      (marks_missing(key) || is_one_of(key, "untitled notitleavailable notavailable")))
    key.clear();
}

/// Hashes of the year, the title and the authors' blocks, or 0 for a paper without a title.
std::vector<std::uint64_t> title_hashes(const Bylines& bylines, const Context& context) {
  const PaperStore& store = bylines.identities.store();
  std::vector<std::uint64_t> hashes(bylines.papers.size());
  if (store[PaperField::title].empty()) return hashes;
  std::vector<std::uint64_t> blocks(bylines.identities.names().size());
  parallel_for(context, blocks.size(), 4096, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t u = begin; u < end; ++u) blocks[u] = name_block(bylines.identities.key(u));
  });
  parallel_for(context, hashes.size(), 4096, [&](std::size_t begin, std::size_t end, unsigned) {
    std::string title;
    for (std::size_t i = begin; i < end; ++i) {
      prefetch_each(blocks, bylines.teams[std::min(i + 4, end - 1)]);
      make_title_key(store[PaperField::title].text(bylines.papers[i]), title);
      if (title.empty()) continue;
      std::uint64_t sum = store.years[bylines.papers[i]];
      for (const NodeId u : bylines.teams[i]) sum += blocks[u];
      hashes[i] = hash_more(sum, title);
    }
  });
  return hashes;
}

bool same_authors(const Bylines& bylines, std::uint32_t a, std::uint32_t b) {
  const Identities& who = bylines.identities;
  std::vector<NodeId> unmatched(bylines.teams[b].begin(), bylines.teams[b].end());
  std::ranges::reverse(unmatched);
  for (const NodeId u : bylines.teams[a]) {
    auto match = std::find(unmatched.rbegin(), unmatched.rend(), u);
    if (match == unmatched.rend() && !who.exact()) {
      match = std::find_if(unmatched.rbegin(), unmatched.rend(), [&](NodeId v) {
        return !who.told_apart(u, v) && compatible_names(who.key(u), who.key(v));
      });
    }
    if (match == unmatched.rend()) return false;
    unmatched.erase(std::next(match).base());
  }
  return unmatched.empty();
}

bool is_preprint_at(const Bylines& bylines, std::uint32_t position) {
  return bylines.identities.store().preprints[bylines.papers[position]];
}

bool has_preprints(const Bylines& bylines) {
  return std::ranges::any_of(
      bylines.papers, [&](PaperId paper) { return bylines.identities.store().preprints[paper]; });
}

/// Hashes of the titles alone, or 0 where one is too short to be a particular paper's.
std::vector<std::uint64_t> long_title_hashes(const Bylines& bylines, const Context& context) {
  constexpr std::size_t kShortestTitle = 15;
  std::vector<std::uint64_t> hashes(bylines.papers.size());
  parallel_for(context, hashes.size(), 4096, [&](std::size_t begin, std::size_t end, unsigned) {
    std::string title;
    for (std::size_t i = begin; i < end; ++i) {
      make_title_key(bylines.identities.store()[PaperField::title].text(bylines.papers[i]), title);
      if (title.size() >= kShortestTitle) hashes[i] = hash_more(1, title);
    }
  });
  return hashes;
}

/// For two records with one title. Authors join and leave between the versions.
bool are_versions(const Bylines& one, std::uint32_t a, const Bylines& other, std::uint32_t b) {
  if (!is_preprint_at(one, a) && !is_preprint_at(other, b)) return false;
  std::unordered_set<std::uint64_t> names;
  for (const NodeId u : one.teams[a]) names.insert(name_block(one.identities.key(u)));
  const std::size_t shared = std::ranges::count_if(other.teams[b], [&](NodeId v) {
    return names.contains(name_block(other.identities.key(v)));
  });
  return 2 * shared >= std::max(one.teams[a].size(), other.teams[b].size());
}

// The record that says most about the authors is the one to keep.
auto record_merit(const Bylines& bylines, std::uint32_t position) {
  const PaperStore& store = bylines.identities.store();
  const PaperId paper = bylines.papers[position];
  int ids = 0;
  int affiliations = 0;
  std::size_t letters = 0;
  std::uint64_t hash = store.fingerprints[paper];
  for (std::uint64_t m = store.offsets[paper]; m < store.offsets[paper + 1]; ++m) {
    const Spelling spelling = store.spelling(store.mentions[m]);
    ids += spelling.id.empty() ? 0 : 1;
    affiliations += store[PaperField::institutions].items(m).empty() ? 0 : 1;
    letters += spelling.name.size();
    hash = hash_text(spelling.id, hash_text(spelling.name, hash));
  }
  return std::tuple(!store[PaperField::doi].text(paper).empty(), !store.preprints[paper],
                    bylines.teams[position].size(), ids, affiliations, letters, hash);
}

/// Takes hashes with positions among the papers. Visits each run of equal hashes that has two
/// records or more, the best record first.
void for_each_lookalikes(const Bylines& bylines, std::vector<Keyed> prints, const Context& context,
                         FunctionRef<void(std::span<const std::uint32_t>)> visit) {
  sort_by_key(prints, context, [](std::span<Keyed>) {});
  for_each_tie(prints, [&](std::span<Keyed> alike) {
    std::vector<std::pair<decltype(record_merit(bylines, 0)), std::uint32_t>> ranked;
    for (const Keyed& print : alike) {
      ranked.emplace_back(record_merit(bylines, print.item), print.item);
    }
    std::ranges::sort(ranked, [&](const auto& a, const auto& b) {
      if (a.first != b.first) return a.first > b.first;
      return bylines.identities.store().fields_before(bylines.papers[b.second],
                                                      bylines.papers[a.second]);
    });
    std::vector<std::uint32_t> run(ranked.size());
    std::ranges::transform(ranked, run.begin(), [](const auto& entry) { return entry.second; });
    visit(run);
  });
}

/// The published version stands for its preprints.
void merge_preprints(const Bylines& bylines, std::vector<std::uint32_t>& keeper,
                     const Context& context) {
  const std::vector<std::uint64_t> hashes = long_title_hashes(bylines, context);
  std::vector<Keyed> prints;
  for (std::uint32_t i = 0; i < keeper.size(); ++i) {
    if (hashes[i] != 0 && keeper[i] == i) prints.push_back({hashes[i], i});
  }
  for_each_lookalikes(bylines, std::move(prints), context, [&](auto records) {
    std::vector<std::uint32_t> run(records.begin(), records.end());
    std::ranges::stable_partition(run,
                                  [&](std::uint32_t i) { return !is_preprint_at(bylines, i); });
    std::vector<std::uint32_t> distinct;
    for (const std::uint32_t i : run) {
      const auto same = std::ranges::find_if(distinct, [&](std::uint32_t earlier) {
        return are_versions(bylines, earlier, bylines, i);
      });
      if (same != distinct.end()) {
        keeper[i] = *same;
      } else if (distinct.size() < kMostLookalikes) {
        distinct.push_back(i);
      }
    }
  });
  for (std::uint32_t& kept : keeper) kept = keeper[kept];
}

void mark_other_versions(const Bylines& training, const Bylines& test, std::vector<bool>& repeated,
                         const Context& context) {
  std::unordered_multimap<std::uint64_t, std::uint32_t> by_title;
  const std::vector<std::uint64_t> known = long_title_hashes(training, context);
  for (std::uint32_t i = 0; i < known.size(); ++i) {
    if (known[i] != 0) by_title.emplace(known[i], i);
  }
  const std::vector<std::uint64_t> hashes = long_title_hashes(test, context);
  for (std::uint32_t i = 0; i < hashes.size(); ++i) {
    const auto [first, last] = by_title.equal_range(hashes[i]);
    const auto is_version = [&](const auto& entry) {
      return are_versions(training, entry.second, test, i);
    };
    if (std::any_of(first, last, is_version)) repeated[i] = true;
  }
}

}  // namespace

std::vector<std::uint32_t> find_duplicates(const Bylines& bylines, const Context& context) {
  const PaperStore& store = bylines.identities.store();
  const auto doi = [&](std::uint32_t position) {
    return store[PaperField::doi].text(bylines.papers[position]);
  };
  std::vector<std::uint32_t> keeper(bylines.papers.size());
  std::iota(keeper.begin(), keeper.end(), 0);

  std::vector<Keyed> prints;
  for (std::uint32_t i = 0; i < keeper.size(); ++i) {
    if (!doi(i).empty()) prints.push_back({hash_text(doi(i)), i});
  }
  for_each_lookalikes(bylines, std::exchange(prints, {}), context, [&](auto run) {
    for (const std::uint32_t i : run) {
      if (doi(i) == doi(run.front())) keeper[i] = run.front();
    }
  });

  const std::vector<std::uint64_t> hashes = title_hashes(bylines, context);
  prints.reserve(store[PaperField::title].empty() ? 0 : keeper.size());
  for (std::uint32_t i = 0; i < keeper.size(); ++i) {
    if (hashes[i] != 0) prints.push_back({hashes[i], i});
  }
  for_each_lookalikes(bylines, std::move(prints), context, [&](auto run) {
    std::vector<std::uint32_t> distinct;
    for (const std::uint32_t i : run) {
      // Records with a DOI come first and are settled: two DOIs are two papers.
      const auto same = std::ranges::find_if(distinct, [&](std::uint32_t earlier) {
        return doi(i).empty() && same_authors(bylines, earlier, i);
      });
      if (same != distinct.end()) {
        keeper[i] = keeper[*same];
      } else if (distinct.size() < kMostLookalikes) {
        distinct.push_back(i);
      }
    }
  });
  if (has_preprints(bylines)) merge_preprints(bylines, keeper, context);
  return keeper;
}

std::vector<bool> find_repeated(const Bylines& training, const Bylines& test,
                                const Context& context) {
  const auto doi = [](const Bylines& side, std::size_t i) {
    return side.identities.store()[PaperField::doi].text(side.papers[i]);
  };
  const std::vector<std::uint64_t> test_hashes = title_hashes(test, context);
  std::unordered_set<std::string_view> dois;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> by_title;
  for (const std::uint64_t hash : test_hashes) {
    if (hash != 0) by_title[hash];
  }
  const std::vector<std::uint64_t> hashes = title_hashes(training, context);
  for (std::uint32_t i = 0; i < hashes.size(); ++i) {
    if (!doi(training, i).empty()) dois.insert(doi(training, i));
    const auto entry = by_title.find(hashes[i]);
    if (entry != by_title.end()) entry->second.push_back(i);
  }
  std::vector<bool> repeated(test.papers.size());
  for (std::size_t i = 0; i < repeated.size(); ++i) {
    const auto same_paper = [&](std::uint32_t known) {
      const auto has_match = [&](NodeId u) {
        return std::ranges::any_of(training.teams[known], [&](NodeId v) {
          return compatible_names(test.identities.key(u), training.identities.key(v));
        });
      };
      return (doi(test, i).empty() || doi(training, known).empty()) &&
             std::ranges::all_of(test.teams[i], has_match);
    };
    repeated[i] =
        dois.contains(doi(test, i)) ||
        (test_hashes[i] != 0 && std::ranges::any_of(by_title[test_hashes[i]], same_paper));
  }
  if (has_preprints(training) || has_preprints(test))
    mark_other_versions(training, test, repeated, context);
  return repeated;
}

}  // namespace tiecast
