#include "tiecast/workflow/ask/text_question.hpp"

#include <fmt/core.h>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/graph/careers.hpp"

namespace tiecast {

Library library_for(const FittedModel& model, const TextQuestion& question,
                    const Context& context) {
  if (!model.data().corpus)
    throw InputError("a text can only be matched against papers, and the input is a network.");
  Library library = model.library(context, question.encoder);
  if (library.index.hashes.empty()) {
    throw InputError(message(
        "the papers have no title, keywords or abstract to match a text against. Export those too, "
        "or name their column with {}.",
        option("title-column")));
  }
  return library;
}

Query joined_query(const TextQuestion& question, const Library& library) {
  std::string text;
  for (const NamedText& part : question.texts)
    text.append(text.empty() ? "" : "\n\n").append(part.text);
  check_length(text, "the text");
  Query query(text, library.index);
  if (question.encoder && !trim(text).empty())
    query.set_vector(question.encoder({text}, false), 0, library.vectors);
  if (query.empty()) throw InputError(fmt::format("the text {}.", query.fault(text)));
  return query;
}

void note_weak_match(const ExpertSearch& search, const Context& context) {
  if (search.weak()) {
    context.note(
        "The papers have little in common with the text, so the data may hold nobody who knows its "
        "subject. Read the phrases that match before you use this list.");
  }
}

Selection selection_for(const FittedModel& model, const TextQuestion& question) {
  Selection selection;
  for (const Filter& filter : question.filters) filter(model, selection);
  return selection;
}

bool is_eligible(const Selection& selection, NodeId author) {
  const auto keeps = [&](const std::vector<bool>& kept) { return kept.empty() || kept[author]; };
  return keeps(selection.active) && keeps(selection.targets) && keeps(selection.home);
}

PersonColumns::PersonColumns(const Dataset& data)
    : careers_(careers_of(data)), ids_(data.people.ids) {}

void PersonColumns::add_to(Columns& columns, const std::string& prefix) const {
  if (careers_.dated) columns.emplace_back(prefix + "last_year", Column::count);
  if (!careers_.institutions.empty()) columns.emplace_back(prefix + "institution", Column::text);
  if (!ids_.empty()) columns.emplace_back(prefix + "id", Column::text);
}

void PersonColumns::add_to(std::vector<Cell>& cells, NodeId author) const {
  if (careers_.dated) cells.push_back(year_cell(careers_.spans[author].last_year));
  if (!careers_.institutions.empty())
    cells.emplace_back(std::string(careers_.institutions[author]));
  if (!ids_.empty()) cells.emplace_back(listed_items(ids_, author));
}

double rounded(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

}  // namespace tiecast
