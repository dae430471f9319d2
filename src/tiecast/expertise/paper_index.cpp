// Each run of papers is read with a vocabulary of its own, on any thread. Sorting the hashes of all
// their keys then numbers the terms, so neither a shared table nor the keys need be kept.

#include "tiecast/expertise/paper_index.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/base/sort.hpp"
#include "tiecast/expertise/recency.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"
#include "tiecast/text/vocabulary.hpp"

namespace tiecast {
namespace {

/// Goes up when a text would get other terms or weights, so that a saved index is built again.
constexpr std::uint32_t kIndexRevision = 1;
constexpr std::size_t kPapersInRun = 4096;

float frequency_weight(bool pair, std::uint32_t count) {
  // Both of a pair's words count already. A half was best on earlier years of six fields.
  return pair ? 0.5F : count == 1 ? 1 : 1 + std::log(static_cast<float>(count));
}

struct PaperRun {
  struct Term {
    std::uint64_t hash = 0;
    std::uint32_t papers = 0;
    std::uint32_t headings = 0;
    /// In the paper at hand.
    std::uint32_t count = 0;
    bool pair = false;
  };
  struct Entry {
    std::uint32_t term;
    float weight;
  };

  std::vector<Term> terms;
  /// Paper after paper.
  std::vector<Entry> entries;
};

/// Sets how many terms each paper has.
PaperRun read_run(const Dataset& data, PaperId begin, PaperId end, std::uint64_t* sizes) {
  PaperRun run;
  Vocabulary vocabulary;
  Vocabulary::Terms found;
  for (PaperId paper = begin; paper < end; ++paper) {
    if (data.corpus->teams.size_of(paper) > data.max_team) continue;
    found.clear();
    vocabulary.read_heading(*data.corpus, paper, true, found);
    const std::size_t in_heading = found.size();
    vocabulary.read_abstract(*data.corpus, paper, found);
    while (run.terms.size() < vocabulary.size()) {
      const std::uint32_t term = run.terms.size();
      run.terms.push_back(
          {.hash = vocabulary.hash(term), .pair = contains(vocabulary.key(term), " ")});
    }
    for (const std::uint32_t term : found) ++run.terms[term].count;
    for (std::size_t i = 0; i < found.size(); ++i) {
      PaperRun::Term& term = run.terms[found[i]];
      if (term.count == 0) continue;
      run.entries.push_back({found[i], frequency_weight(term.pair, std::exchange(term.count, 0))});
      ++term.papers;
      term.headings += i < in_heading ? 1 : 0;
      ++sizes[paper];
    }
  }
  run.entries.shrink_to_fit();
  return run;
}

IdLists papers_by_author(const Dataset& data) {
  if (data.large_teams.empty()) return transpose(data.corpus->teams, data.author_count());
  IdLists::Builder teams;
  for (PaperId paper = 0; paper < data.corpus->paper_count(); ++paper) {
    const auto team = data.corpus->teams[paper];
    teams.add(team.first(team.size() > data.max_team ? 0 : team.size()));
  }
  return transpose(std::move(teams).build(), data.author_count());
}

void index_fields(auto& index, const auto& file) {
  file.field("hashes", index.hashes);
  file.field("postings", index.postings);
  file.field("headings", index.headings);
  file.field("terms_of", index.terms_of);
  file.field("papers_of", index.papers_of);
  file.field("last_year", index.last_year);
}

}  // namespace

PaperIndex PaperIndex::build(const Dataset& data, const Context& context) {
  const std::size_t papers = data.corpus->paper_count();
  std::vector<PaperRun> runs(papers / kPapersInRun + 1);
  std::vector<std::uint64_t> paper_starts(papers + 1);
  Progress progress(context, "Indexing", papers);
  parallel_for(context, papers, kPapersInRun, [&](auto begin, auto end, unsigned) {
    runs[begin / kPapersInRun] = read_run(data, begin, end, paper_starts.data() + 1);
    progress.advance(end - begin);
  });
  std::inclusive_scan(paper_starts.begin(), paper_starts.end(), paper_starts.begin());

  std::vector<Keyed> keyed;
  std::vector<std::size_t> run_starts{0};
  for (const PaperRun& run : runs) {
    for (const PaperRun::Term& term : run.terms)
      keyed.push_back({term.hash, static_cast<std::uint32_t>(keyed.size())});
    run_starts.push_back(keyed.size());
  }
  sort_by_key(keyed, context, [](std::span<Keyed>) {});
  std::vector<std::uint64_t> hashes;
  std::vector<std::uint32_t> numbers(keyed.size());
  for (const auto [hash, place] : keyed) {
    if (hashes.empty() || hashes.back() != hash) hashes.push_back(hash);
    numbers[place] = hashes.size() - 1;
  }

  // Each run's postings of a term follow those of the runs before it.
  std::vector<std::uint64_t> term_starts(hashes.size() + 1);
  std::vector<std::uint32_t> headings(hashes.size());
  for (auto number = numbers.begin(); PaperRun & run : runs) {
    for (PaperRun::Term& term : run.terms) {
      term.count = term_starts[*number + 1];
      term_starts[*number + 1] += term.papers;
      headings[*number++] += term.headings;
    }
  }
  std::inclusive_scan(term_starts.begin(), term_starts.end(), term_starts.begin());

  std::vector<std::uint32_t> terms(paper_starts.back());
  std::vector<Posting> postings(terms.size());
  PaperIndex index{.hashes = std::move(hashes),
                   .headings = std::move(headings),
                   .papers_of = papers_by_author(data),
                   .last_year = last_year_of(*data.corpus)};
  index.terms_of = {paper_starts, {}};
  parallel_for(context, papers, kPapersInRun, [&](auto begin, auto end, unsigned) {
    PaperRun run = std::move(runs[begin / kPapersInRun]);
    const std::uint32_t* number = numbers.data() + run_starts[begin / kPapersInRun];
    std::vector<float> rarity(run.terms.size());
    std::vector<std::uint64_t> next(run.terms.size());
    for (std::size_t t = 0; t < run.terms.size(); ++t) {
      rarity[t] = index.weight(false, 1, term_starts[number[t] + 1] - term_starts[number[t]]);
      next[t] = term_starts[number[t]] + run.terms[t].count;
    }
    for (PaperId paper = begin; paper < end; ++paper) {
      std::uint64_t place = paper_starts[paper];
      const auto own = std::span(run.entries)
                           .subspan(place - paper_starts[begin], paper_starts[paper + 1] - place);
      float squares = 0;
      for (auto& [term, weight] : own) {
        weight *= rarity[term];
        squares += weight * weight;
      }
      const float length = std::sqrt(squares);
      for (const auto [term, weight] : own) {
        terms[place++] = number[term];
        postings[next[term]++] = {paper, weight / length};
      }
    }
  });
  index.terms_of = {index.terms_of.offsets(), std::move(terms)};
  index.postings = {std::move(term_starts), std::move(postings)};
  return index;
}

void PaperIndex::save(const ModelWriter& file) const {
  file.field("revision", kIndexRevision);
  index_fields(*this, file);
}

std::optional<PaperIndex> PaperIndex::load(const ModelReader& file) {
  if (!file.has("revision") || file.get<std::uint32_t>("revision") != kIndexRevision) return {};
  PaperIndex index;
  index_fields(index, file);
  return index;
}

std::optional<std::uint32_t> PaperIndex::find(std::uint64_t hash) const {
  // Hashes are spread evenly, so one lies within a few standard deviations of its due place. Only
  // that part of a saved array is read, unless it does not hold the answer.
  const auto due =
      static_cast<std::size_t>(std::ldexp(static_cast<double>(hash), -64) * hashes.size());
  for (auto reach = static_cast<std::size_t>(std::sqrt(hashes.size())) + 1;; reach *= 4) {
    const std::size_t from = due - std::min(due, reach);
    const auto near = hashes.slice(from, std::min(hashes.size(), due + reach));
    const auto found = std::ranges::lower_bound(near, hash);
    if (found != near.end() && *found == hash) return from + (found - near.begin());
    if ((found != near.begin() || from == 0) &&
        (found != near.end() || due + reach >= hashes.size()))
      return {};
  }
}

float PaperIndex::weight(bool pair, std::uint32_t count, std::size_t papers) const {
  const float rarity = static_cast<float>(terms_of.size() + 1) / static_cast<float>(papers + 1);
  return frequency_weight(pair, count) * (1 + std::log(rarity));
}

}  // namespace tiecast
