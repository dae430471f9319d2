// The account of what a MatchedPeriod merged and set aside.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiecast/input/matched_period.hpp"

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

std::string cite_record(const PaperStore& store, PaperId paper) {
  std::string text(store[PaperField::title].text(paper).empty()
                       ? "(no title)"
                       : store[PaperField::title].text(paper));
  if (store.years[paper] != kNoYear) text += fmt::format(" ({})", store.years[paper]);
  if (!store[PaperField::doi].text(paper).empty())
    text += fmt::format(" doi:{}", store[PaperField::doi].text(paper));
  return text;
}

/// Notes `verb` and the counts that are not 0.
void note_counts(const Context& context, std::string_view verb,
                 std::initializer_list<std::pair<std::size_t, std::string>> counts,
                 const Message& hint) {
  std::vector<std::string> parts;
  for (const auto& [count, text] : counts) {
    if (count > 0) parts.push_back(text);
  }
  if (!parts.empty()) context.note(message("{} {}{}.", verb, listed(parts), hint));
}

std::pair<std::size_t, std::string> tally(std::size_t count, std::string_view noun,
                                          std::string_view tail = {}) {
  return {count, counted(count, noun).append(tail)};
}

}  // namespace

void MatchedPeriod::report(const Context& context) const {
  note_counts(context, "The thesaurus corrected", {tally(records_.corrections.size(), "name")}, "");
  if (!bylines_ || !context.on_note) return;
  const PaperStore& store = records_.papers;
  std::size_t groups = 0;
  std::size_t variants = 0;
  if (records_.options.unit == "author") {
    for (std::uint32_t s = 0; s < store.spelling_count(); ++s)
      groups += identities_->used(s) && identities_->bearer(s) == kNoNode ? 1 : 0;
    identities_->for_each_spelling([&](NodeId author, std::uint32_t s) {
      variants += identities_->shown_spelling(author) == store.spelling(s).name ? 0 : 1;
    });
  }
  const auto repeated = static_cast<std::size_t>(std::ranges::count(keeper_, kNoNode));
  std::size_t duplicates = 0;
  for (std::uint32_t i = 0; i < keeper_.size(); ++i) duplicates += kept(i) ? 0 : 1;
  note_counts(context, "Merged",
              {tally(variants, "name variant"), tally(duplicates - repeated, "duplicate record")},
              records_.options.list_merges ? Message()
                                           : message(" ({} lists them)", option("list-merges")));
  if (training_ == nullptr && !records_.settled && records_.options.unit == "author") {
    note_counts(context, "Told apart", {tally(identities_->parted(), "namesake", " without an id")},
                message(" ({} lists everyone)", command("authors")));
  }
  std::vector<std::string> unknown = identities_->unknown_labels();
  std::erase_if(unknown, [&](const std::string& label) { return institutions().knows(label); });
  if (!unknown.empty()) {
    context.note(fmt::format("No author has a name in {} of the thesaurus, such as {}.",
                             counted(unknown.size(), "marked row"), excerpt(unknown.front())));
  }
  note_counts(context, "Set aside",
              {tally(authorless_.size(), "record", " without authors"),
               tally(groups, "name", " of a group or of no one"),
               tally(undated_, "paper", " without a year"),
               tally(without_unit_, "paper", " with no " + records_.options.unit),
               tally(repeated, "test paper", " that the training side has too")},
              "");
}

Table MatchedPeriod::merges() const {
  std::vector<std::array<std::string, 3>> rows;
  rows.reserve(records_.corrections.size());
  for (const auto& [name, replacement] : records_.corrections)
    rows.push_back({"thesaurus", name, replacement});
  const PaperStore& store = records_.papers;
  std::set<std::array<std::string, 3>> names;
  const auto list_names = [&](PaperId paper) {
    for (std::uint64_t m = store.offsets[paper]; m < store.offsets[paper + 1]; ++m) {
      const std::uint32_t s = store.mentions[m];
      const NodeId author = identities_->author(m);
      const std::string written = name_with_id(store.spelling(s));
      if (author == kNoNode) {
        names.insert({"not a person", written, ""});
      } else if (const std::string_view shown = identities_->names()[author];
                 shown != store.spelling(s).name && shown != written) {
        const bool namesake = identities_->shown_spelling(author) == store.spelling(s).name;
        names.insert({std::string(namesake ? "namesake" : identities_->reason(s, author)), written,
                      std::string(shown)});
      }
    }
  };
  for (const PaperId paper : authorless_) {
    list_names(paper);
    rows.push_back({"no authors", cite_record(store, paper), ""});
  }
  for (std::uint32_t i = 0; i < keeper_.size(); ++i) {
    const PaperId paper = bylines_->papers[i];
    list_names(paper);
    if (!kept(i))
      rows.push_back({"duplicate", cite_record(store, paper),
                      cite_record(store, bylines_->papers[keeper_[i]])});
  }
  for (const auto& [variant, leader] : institutions().variants()) {
    if (variant != leader) names.insert({"institution", variant, leader});
  }
  rows.insert(rows.end(), names.begin(), names.end());
  std::ranges::sort(rows);
  Table table;
  add_columns(table.columns, Column::text, {"what", "item", "becomes"});
  for (const auto& row : rows) table.rows.emplace_back(row.begin(), row.end());
  return table;
}

}  // namespace tiecast
