#include "tiecast/openalex/download.hpp"

#include <set>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/account.hpp"

namespace tiecast::openalex {
namespace {

constexpr std::uint64_t kPageSize = 100;
/// What the reader of OpenAlex's JSON uses.
constexpr std::string_view kWorkFields =
    "id,doi,title,publication_year,type,authorships,primary_location,keywords,referenced_works,"
    "abstract_inverted_index";

std::size_t item_count(JsonValue list) {
  simdjson::dom::array items;
  return list.get(items) == simdjson::SUCCESS ? items.size() : 0;
}

/// Merges take a few works out of a list between two runs. A count that falls by over 1% is rather
/// that of a search that timed out, and would pass a short download off as whole.
std::uint64_t believed_count(std::uint64_t now, std::uint64_t before) {
  return now + before / 100 + 1 < before ? before : now;
}

/// Pages through one list.
class Pager {
 public:
  Pager(const List& list, bool accept_short, Client& client, Journal& journal)
      : list_(list),
        accept_short_(accept_short),
        state_(journal.state(list)),
        client_(client),
        journal_(journal) {}

  void next_page() {
    const std::string path = fmt::format("/works?{}&select={}&per_page={}&cursor={}", list_,
                                         kWorkFields, kPageSize, percent_encoded(state_.cursor));
    JsonValue answer = client_.page(path, page_parser_);
    // A search that runs out of time gives a short page, which looks like the last one.
    if (next_cursor(answer).empty() && item_count(answer["results"]) < state_.missing()) {
      answer = client_.page(path, page_parser_);
    }
    Page page{list_, false, count_of(answer["meta"]["count"]), next_cursor(answer)};
    std::vector<std::string> works;
    std::set<std::string_view> on_page;
    for_each_item(answer["results"], [&](JsonValue work) {
      const std::string_view id = bare_id(json_text(work["id"]));
      if (id.empty() || !on_page.insert(id).second) return;
      page.ids.emplace_back(id);
      if (!journal_.holds(id)) works.push_back(line_of(work, id));
    });
    journal_.append(page, works);
  }

 private:
  /// Empty at the end, and for cursors that go round in circles.
  [[nodiscard]] std::string next_cursor(JsonValue answer) const {
    const bool over = item_count(answer["results"]) == 0 || state_.pages > state_.count + 10;
    const std::string_view cursor = json_text(answer["meta"]["next_cursor"]);
    return std::string(over || cursor == state_.cursor ? "" : cursor);
  }

  /// Only a call for the one work gives the rest of its authors. It is free.
  std::optional<JsonValue> whole_work(std::string_view id) {
    try {
      return client_.entity(fmt::format("/works/{}?select=id,authorships", percent_encoded(id)),
                            work_parser_);
    } catch (const InputError& error) {
      if (accept_short_) return {};
      throw InputError(error.message() +
                       message("\nThat call was for all the authors of {}. {} keeps its first {}.",
                               id, option("accept-short"), kOpenAlexAuthors));
    }
  }

  std::string line_of(JsonValue work, std::string_view id) {
    JsonValue authors = work["authorships"];
    bool completed = false;
    if (item_count(authors) == kOpenAlexAuthors) {
      const std::optional<JsonValue> whole = whole_work(id);
      completed = whole && item_count((*whole)["authorships"]) >= kOpenAlexAuthors;
      if (completed) authors = (*whole)["authorships"];
    }
    std::string line;
    for (const std::string_view field : split_at(kWorkFields, ',')) {
      const JsonValue value = field == "authorships" ? authors : work[field];
      line += fmt::format("{}\"{}\":", line.empty() ? '{' : ',', field);
      line += value.error() == simdjson::SUCCESS ? simdjson::minify(value.value_unsafe()) : "null";
    }
    return line + (completed ? ",\"all_authors\":true}\n" : "}\n");
  }

  const List& list_;
  bool accept_short_;
  const ListState& state_;
  Client& client_;
  Journal& journal_;
  simdjson::dom::parser page_parser_;
  simdjson::dom::parser work_parser_;
};

}  // namespace

void Estimate::add(const List& list, std::uint64_t count) {
  // A full last page is followed by an empty one.
  const std::uint64_t pages = count == 0 ? 0 : count / kPageSize + 1;
  works += count;
  calls += pages;
  credits += pages * credits_of(list);
}

std::uint64_t count_works(const List& list, Client& client) {
  simdjson::dom::parser parser;
  const std::string path = fmt::format("/works?{}&select=id&per_page=1", list);
  return count_of(client.page(path, parser)["meta"]["count"]);
}

Message cost_note(const Estimate& estimate, std::string_view described, const Client& client) {
  std::string note = fmt::format("{} {} take{} {}", counted(estimate.works, "work"), described,
                                 estimate.works == 1 ? "s" : "", counted(estimate.calls, "call"));
  const std::optional<std::int64_t> left = client.credits_left();
  if (!left || *left < 0) return note + '.';
  note += fmt::format(" and {}. Today's budget has {} left.", counted(estimate.credits, "credit"),
                      with_commas(*left));
  if (std::cmp_less_equal(estimate.credits, *left)) return note;
  return message("{} The same command goes on each day where it stopped. {} asks for less.", note,
                 option("since"));
}

std::uint64_t download(const std::vector<List>& lists, std::string_view described,
                       bool accept_short, Client& client, Journal& journal,
                       const Context& context) {
  Estimate estimate;
  bool resumed = false;
  {
    Progress progress(context, "Counting works", lists.size());
    for (const List& list : lists) {
      const ListState& state = journal.state(list);
      resumed = resumed || state.received > 0;
      if (state.passes == 0 || (!accept_short && state.ended() && state.missing() > 0)) {
        const std::uint64_t count = believed_count(count_works(list, client), state.count);
        journal.append({list, true, count, count > state.received ? "*" : ""}, {});
      }
      const std::uint64_t passed = std::min(state.count, state.pages * kPageSize);
      if (!state.ended()) estimate.add(list, state.count - passed);
      progress.advance();
    }
  }
  if (estimate.works > 0) {
    context.note((resumed            ? "The remaining "
                  : lists.size() > 1 ? "At most "
                                     : "The ") +
                 cost_note(estimate, described, client));
  }
  Progress progress(context, "Downloading", estimate.works);
  std::uint64_t missing = 0;
  for (const List& list : lists) {
    const ListState& state = journal.state(list);
    // A second pass only looks for what the first one missed.
    for (Pager pager(list, accept_short, client, journal);
         !state.ended() && (state.passes == 1 || state.missing() > 0);) {
      pager.next_page();
      progress.advance(kPageSize);
    }
    missing += state.missing();
  }
  return missing;
}

}  // namespace tiecast::openalex
