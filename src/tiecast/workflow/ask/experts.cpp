#include "tiecast/workflow/ask/experts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/error.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/graph/careers.hpp"

namespace tiecast {
namespace {

constexpr std::uint32_t kNoPlace = ~std::uint32_t{0};

/// Publishers leave the tags of italics and indices in their titles.
std::string without_tags(std::string_view title) {
  std::string plain(take_until(title, '<'));
  while (!title.empty()) {
    const std::string_view part = take_until(title, '<');
    const std::size_t start = part.starts_with('/') ? 1 : 0;
    const std::size_t end = part.find('>');
    const bool tag = end != part.npos && is_one_of(ascii_lower(part.substr(start, end - start)),
                                                   "i b em sub sup inf scp italic");
    plain.append(tag ? "" : "<").append(part.substr(tag ? end + 1 : 0));
  }
  return plain;
}

std::string cited(const Corpus& corpus, std::span<const PaperId> papers) {
  std::string text;
  for (const PaperId paper : papers) {
    const std::string title = without_tags(corpus[PaperField::title].text(paper));
    append_item(text, title.empty() ? "a paper without a title" : fmt::format("“{}”", title));
    if (corpus.years[paper] != kNoYear) text += fmt::format(" ({})", corpus.years[paper]);
  }
  return text;
}

}  // namespace

struct ExpertLists::Answer {
  std::vector<std::vector<Cell>> rows;
  /// The list as it would be with nobody set aside.
  std::vector<Expert> unchecked;
  /// Why there are no rows.
  std::string fault;
};

ExpertLists::ExpertLists(const FittedModel& model, ExpertOptions options, const InputOptions& input,
                         const Context& context)
    : options_(std::move(options)), context_(context), person_(model.data()) {
  // Many lists touch most of a saved model, and damage should show before the first is written.
  if (options_.texts.size() > 100) model.verify(context);
  library_ = library_for(model, options_, context);
  selection_ = selection_for(model, options_);
  prepare_queries();
  set_conflicts_aside(model, input);
}

void ExpertLists::prepare_queries() {
  if (options_.encoder) {
    std::vector<std::string> texts;
    std::ranges::transform(options_.texts, std::back_inserter(texts), &NamedText::text);
    vectors_ = options_.encoder(texts, false);
  }
  for (std::size_t i = 0; i < options_.texts.size(); ++i) {
    if (!query_of(i).empty()) return;
  }
  const std::string fault = query_of(0).fault(options_.texts[0].text);
  throw InputError(options_.texts.size() == 1
                       ? fmt::format("the text {}.", fault)
                       : fmt::format("no text can be matched: the first {}.", fault));
}

Query ExpertLists::query_of(std::size_t text) const {
  Query query(options_.texts[text].text, library_.index);
  if (options_.encoder && !trim(options_.texts[text].text).empty())
    query.set_vector(vectors_, text, library_.vectors);
  return query;
}

void ExpertLists::set_conflicts_aside(const FittedModel& model, const InputOptions& input) {
  if (options_.conflicts_with.empty() && options_.conflicts_at.empty()) return;
  const Dataset& data = library_.data;
  for (const std::string& name : options_.conflicts_with) {
    const AuthorIndex& authors = model.authors(input.exact_lookup);
    std::vector<NodeId> found = authors.find_possible(name);
    try {
      if (found.empty()) found.push_back(authors.require(name));
    } catch (const InputError& error) {
      throw InputError(error.message() +
                       message(" For someone without a paper here, give their institution with {}.",
                               option("conflicts-at")));
    }
    if (found.size() > 1)
      context_.note(fmt::format("{} fits {} authors, and the conflicts of all count.",
                                excerpt(name), found.size()));
    named_.insert(named_.end(), found.begin(), found.end());
  }
  const int last = library_.index.last_year;
  const int since = last == kNoYear ? kNoYear : last - options_.conflict_years + 1;
  conflicts_ = conflicts_of(data, {named_, options_.conflicts_at, since}, context_);
  places_.resize(data.author_count());
  for (const Conflict& conflict : conflicts_) places_[conflict.author] = kNoPlace;
  context_.note(
      fmt::format("Set aside {}: those named, their co-authors{} and their colleagues. Only these "
                  "papers were checked.",
                  counted(conflicts_.size(), "person", "people"),
                  last == kNoYear ? "" : fmt::format(" since {}", since)));
}

bool ExpertLists::allows(NodeId author) const {
  return is_eligible(selection_, author) && (places_.empty() || places_[author] == 0) &&
         std::ranges::all_of(named_, [&](NodeId u) { return selection_.allows(u, author); });
}

std::vector<std::vector<Expert>> ExpertLists::shared_out(std::vector<ExpertSearch>& searches,
                                                         const Context& context) const {
  constexpr std::size_t kDepth = 8;
  std::vector<std::vector<Expert>> lists(options_.texts.size());
  std::vector<std::size_t> open(lists.size());
  std::iota(open.begin(), open.end(), 0);
  std::vector<std::uint32_t> appearances(library_.data.author_count());
  // Texts that are left short look again, further down and among those who still have room.
  for (std::size_t depth = kDepth * options_.top; !open.empty(); depth *= 2) {
    std::vector<std::vector<Expert>> found(lists.size());
    parallel_for(context, open.size(), 1, [&](std::size_t i, auto, unsigned worker) {
      searches[worker].match(query_of(open[i]));
      found[open[i]] = searches[worker].best(depth, [&](NodeId u) {
        return appearances[u] < selection_.at_most && allows(u) &&
               std::ranges::count(lists[open[i]], u, &Expert::author) == 0;
      });
    });
    // The best fits choose first, so the order of the texts favours none.
    std::vector<std::pair<Expert, std::size_t>> offers;
    for (const std::size_t text : open) {
      for (const Expert expert : found[text]) offers.emplace_back(expert, text);
    }
    std::ranges::stable_sort(offers, std::greater(),
                             [](const auto& offer) { return offer.first.fit; });
    for (const auto& [expert, text] : offers) {
      if (lists[text].size() == options_.top || appearances[expert.author] == selection_.at_most)
        continue;
      ++appearances[expert.author];
      lists[text].push_back(expert);
    }
    std::erase_if(open, [&](std::size_t text) {
      return lists[text].size() == options_.top || found[text].size() < depth;
    });
  }
  for (std::vector<Expert>& list : lists)
    std::ranges::stable_sort(list, std::greater(), &Expert::fit);
  return lists;
}

ExpertLists::Answer ExpertLists::answer(ExpertSearch& search, std::size_t query,
                                        const std::vector<Expert>* given, bool with_query) const {
  constexpr std::size_t kPhrases = 4;
  constexpr std::size_t kPapers = 2;
  const auto& [name, text] = options_.texts[query];
  search.match(query_of(query));
  if (search.query().empty()) return {.fault = "it " + search.query().fault(text)};
  if (options_.texts.size() == 1) note_weak_match(search, context_);
  const std::vector<Expert> experts =
      given != nullptr ? *given : search.best(options_.top, [&](NodeId u) { return allows(u); });
  Answer answer;
  if (experts.empty())
    answer.fault = given != nullptr
                       ? "nobody with a paper like it may be listed, or has room for another text"
                       : "nobody who may be listed has a paper like it";
  if (!conflicts_.empty())
    answer.unchecked =
        search.best(options_.top, [&](NodeId u) { return is_eligible(selection_, u); });
  for (const auto [author, fit] : experts) {
    std::vector<Cell>& cells = answer.rows.emplace_back();
    if (with_query) cells.emplace_back(name);
    cells.emplace_back(std::string(library_.data.names[author]));
    cells.emplace_back(rounded(std::exp(fit - experts.front().fit), 4));
    person_.add_to(cells, author);
    std::string phrases;
    for (const std::string& phrase : search.phrases(author, kPhrases)) append_item(phrases, phrase);
    cells.emplace_back(std::move(phrases));
    cells.emplace_back(cited(*library_.data.corpus, search.closest_papers(author, kPapers)));
  }
  return answer;
}

void ExpertLists::write(TableSink& sink, bool with_query) {
  Columns columns;
  if (with_query) columns.emplace_back("query", Column::text);
  columns.insert(columns.end(), {{"author", Column::author}, {"score", Column::real}});
  person_.add_to(columns);
  add_columns(columns, Column::text, {"phrases", "closest_papers"});
  sink.start("experts", columns);

  const std::size_t count = options_.texts.size();
  Context working = context_;
  working.threads = std::min<std::size_t>(worker_count(context_), count);
  std::vector<ExpertSearch> searches;
  while (searches.size() < worker_count(working)) searches.emplace_back(library_);
  const auto shared =
      selection_.at_most == 0 ? std::vector<std::vector<Expert>>() : shared_out(searches, working);

  constexpr std::size_t kRowsAtOnce = 4096;
  constexpr std::size_t kFaultsNoted = 10;
  const std::size_t batch = std::max(kRowsAtOnce / options_.top, searches.size());
  std::size_t faults = 0;
  Progress progress(context_, "Matching", count);
  for (std::size_t first = 0; first < count; first += batch) {
    std::vector<Answer> answers(std::min(batch, count - first));
    parallel_for(working, answers.size(), 1, [&](std::size_t i, auto, unsigned worker) {
      answers[i] = answer(searches[worker], first + i,
                          shared.empty() ? nullptr : &shared[first + i], with_query);
      progress.advance();
    });
    for (std::size_t i = 0; i < answers.size(); ++i) {
      for (const std::vector<Cell>& cells : answers[i].rows) sink.row(cells);
      for (std::uint32_t place = 1; const Expert expert : answers[i].unchecked)
        places_[expert.author] = std::min(places_[expert.author], place++);
      if (answers[i].fault.empty() || ++faults > kFaultsNoted) continue;
      context_.note(fmt::format("The text{} gets no list: {}.",
                                count == 1 ? "" : " " + excerpt(options_.texts[first + i].name),
                                answers[i].fault));
    }
  }
  if (faults > kFaultsNoted)
    context_.note(fmt::format("In all, {} get no list.", counted(faults, "text")));
}

Table ExpertLists::conflicts() const {
  Table table{{{"author", Column::author}, {"place", Column::count}}, {}};
  person_.add_to(table.columns);
  table.columns.emplace_back("cause", Column::text);
  std::vector<Conflict> sorted = conflicts_;
  std::ranges::sort(sorted, {}, [&](const Conflict& each) {
    return std::pair(places_[each.author], library_.data.names[each.author]);
  });
  for (Conflict& conflict : sorted) {
    const std::uint32_t place = places_[conflict.author];
    std::vector<Cell>& cells = table.rows.emplace_back();
    cells.emplace_back(std::string(library_.data.names[conflict.author]));
    cells.push_back(place == kNoPlace ? Cell() : Cell(std::int64_t{place}));
    person_.add_to(cells, conflict.author);
    cells.emplace_back(std::move(conflict.causes));
  }
  return table;
}

}  // namespace tiecast
