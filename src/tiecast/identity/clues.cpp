#include "tiecast/identity/clues.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/paper_marks.hpp"

namespace tiecast {
namespace {

// Sharing a huge team says little.
constexpr std::size_t kLargestTellingTeam = 50;

constexpr Clue clue_of(ClueKind kind, std::uint64_t hash) {
  return static_cast<Clue>(kind) << kClueHashBits | (hash & ((1U << kClueHashBits) - 1));
}

constexpr ClueKind kind_of_mark(PaperMark::Kind kind) {
  constexpr std::array kKinds{ClueKind::venue, ClueKind::word, ClueKind::reference,
                              ClueKind::country, ClueKind::email};
  return kKinds[kind];
}

}  // namespace

std::uint64_t signature_of(const PaperStore& store, PaperId paper) {
  std::uint64_t hash = store.fingerprints[paper];
  for (const std::uint32_t s : store.byline(paper)) {
    const Spelling spelling = store.spelling(s);
    hash = hash_more(hash_more(hash, spelling.name), spelling.id);
  }
  return hash;
}

Clues::Clues(const PaperStore& store, std::span<const PaperId> papers,
             const std::vector<bool>& wanted, std::span<const std::uint32_t> key_of,
             std::span<const NameFacts> names, const Institutions& institutions,
             const Context& context)
    : store_(store),
      key_of_(key_of),
      names_(names),
      institutions_(institutions),
      paper_count_(papers.size()),
      shared_(store.size() / kPapersInChunk + 1),
      signatures_(store.size()),
      counts_(std::bit_ceil(std::clamp<std::size_t>(32 * papers.size(), 1 << 16, 1 << 24))) {
  IdLists::Builder of_place;
  for (std::uint32_t w = 0; w < institutions.written_count(); ++w) {
    const Institutions::Place& place = institutions.place(w);
    std::vector<Clue> clues;
    clues.reserve(place.institutions.size());
    for (const std::uint32_t name : place.institutions)
      clues.push_back(clue_of(ClueKind::institution, hash_text(institutions.name(name))));
    if (place.country != Interner::kAbsent)
      clues.push_back(clue_of(ClueKind::country, hash_text(institutions.name(place.country))));
    const auto [name, address, id] = WrittenInstitution::unpack(institutions.written(w));
    for (const std::string_view text : {name, address}) {
      if (place.institutions.empty()) continue;
      for_each_stem(text, [&](std::uint64_t hash) {
        clues.push_back(clue_of(ClueKind::address_word, hash));
      });
    }
    of_place.add(clues);
  }
  of_place_ = std::move(of_place).build();

  parallel_for(context, store.size(), kPapersInChunk,
               [&](std::size_t begin, std::size_t end, unsigned) {
                 std::vector<Clue> clues;
                 auto next = std::ranges::lower_bound(papers, begin);
                 for (PaperId paper = begin; paper < end; ++paper) {
                   clues.clear();
                   const bool in_period = next != papers.end() && *next == paper;
                   if (in_period) add_shared(*next++, clues);
                   shared_[begin / kPapersInChunk].add(
                       std::span(clues).first(wanted[paper] ? clues.size() : 0));
                   if (!in_period) continue;
                   for (std::uint32_t i = 0; i < store.byline(paper).size(); ++i)
                     add_own({paper, i}, clues);
                   add_coauthors(paper, kNoNode, clues);
                   std::ranges::sort(clues);
                   clues.erase(std::unique(clues.begin(), clues.end()), clues.end());
                   std::uint64_t signature = wanted[paper] ? signature_of(store, paper) : 0;
                   for (const Clue clue : clues) {
                     std::atomic_ref(counts_[mix(clue) & (counts_.size() - 1)])
                         .fetch_add(1, std::memory_order_relaxed);
                     signature += mix(clue);
                   }
                   signatures_[paper] = signature;
                 }
               });
}

void Clues::add_shared(PaperId paper, std::vector<Clue>& clues) const {
  for_each_stem(store_[PaperField::title].text(paper),
                [&](std::uint64_t hash) { clues.push_back(clue_of(ClueKind::word, hash)); });
  for (const PaperMark& mark : store_.marks_of(paper)) {
    if (mark.author == PaperMark::kEveryone)
      clues.push_back(clue_of(kind_of_mark(mark.kind), mark.hash));
  }
  if (store_.byline(paper).size() > kLargestTellingTeam) return;
  const std::size_t first = clues.size();
  const auto add_places = [&](std::span<const std::uint32_t> written) {
    for (const std::uint32_t w : written) {
      for (const Clue clue : of_place_[w].first(institutions_.place(w).institutions.size())) {
        const Clue of_team = clue_of(ClueKind::team_institution, clue);
        if (std::find(clues.begin() + first, clues.end(), of_team) == clues.end())
          clues.push_back(of_team);
      }
    }
  };
  for (std::uint64_t m = store_.offsets[paper]; m < store_.offsets[paper + 1]; ++m)
    add_places(institutions_.written_by(m));
  add_places(institutions_.written_on(paper));
}

void Clues::add_own(Mention mention, std::vector<Clue>& clues) const {
  for (const std::uint32_t w :
       institutions_.written_by(store_.offsets[mention.paper] + mention.position))
    std::ranges::copy(of_place_[w], std::back_inserter(clues));
  for (const PaperMark& mark : std::ranges::equal_range(store_.marks_of(mention.paper),
                                                        mention.position, {}, &PaperMark::author))
    clues.push_back(clue_of(kind_of_mark(mark.kind), mark.hash));
}

void Clues::add_coauthors(PaperId paper, std::uint32_t except, std::vector<Clue>& clues) const {
  const auto byline = store_.byline(paper);
  for (std::uint32_t i = 0; i < byline.size() && byline.size() <= kLargestTellingTeam; ++i) {
    if (i == except || key_of_[byline[i]] == Interner::kAbsent) continue;
    // By initial, so that a byline of initials shares its authors with the same byline in full.
    const NameFacts& name = names_[key_of_[byline[i]]];
    const bool common = name.common_surname();
    clues.push_back(
        clue_of(common ? ClueKind::common_coauthor : ClueKind::coauthor, name.initial_hash));
    if (common && !name.abbreviated) clues.push_back(clue_of(ClueKind::coauthor, name.full_hash));
  }
}

void Clues::of(Mention mention, std::vector<Clue>& clues) const {
  add_coauthors(mention.paper, mention.position, clues);
  add_own(mention, clues);
  std::ranges::copy(shared_[mention.paper / kPapersInChunk][mention.paper % kPapersInChunk],
                    std::back_inserter(clues));
}

float Clues::weight(Clue clue) const {
  // A handful of papers cannot show that a clue is common, so the input counts as no smaller.
  constexpr float kFewestPapers = 100;
  const float papers = kFewestPapers + static_cast<float>(paper_count_);
  return 1 - std::log(static_cast<float>(
                 std::min<std::size_t>(counts_[mix(clue) & (counts_.size() - 1)], paper_count_))) /
                 std::log(papers);
}

}  // namespace tiecast
