#include "tiecast/formats/bibliography/printed_authors.hpp"

#include <algorithm>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/printed_values.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kRecordNameKeys =
    "displayname fullname name authorname literal rawauthorname audisplayname text author";
constexpr std::string_view kRecordSurnameKeys = "family familyname lastname surname last";
constexpr std::string_view kRecordGivenKeys = "given givenname firstname forename first initials";

/// R prints a data frame as one record of lists, and `row` counts through those.
PrintedAuthor author_in_record(const PrintedValue& record, std::optional<std::size_t> row = {}) {
  const auto text = [&](std::string_view keys) -> std::string_view {
    const PrintedValue* value = record.find(keys);
    if (value == nullptr) return {};
    return row && *row < value->items.size() ? value->items[*row].scalar() : value->scalar();
  };
  // OpenAlex wraps each author in an authorship.
  if (const PrintedValue* inner = record.find("author"); inner != nullptr && !row) {
    if (PrintedAuthor author = author_in_record(*inner); !author.name.empty()) return author;
  }
  const std::string_view surname = text(kRecordSurnameKeys);
  return {.name = surname.empty() ? std::string(text(kRecordNameKeys))
                                  : inverted_name(surname, text(kRecordGivenKeys)),
          .id = std::string(text("authorid auid authid pid id")),
          // Crossref, which gives each author a "sequence", has a plain name only for groups.
          .group = surname.empty() && record.find("sequence") != nullptr};
}

bool is_record(const PrintedValue& value) {
  return !value.items.empty() && !value.items.front().key.empty();
}

PrintedAuthor author_in_item(const PrintedValue& item) {
  if (is_record(item)) return author_in_record(item);
  // arXiv lists each author as a surname and given names.
  if (item.items.size() > 1) return {inverted_name(item.items[0].text, item.items[1].text)};
  return {std::string(item.scalar())};
}

/// Without quotation marks, "[Adler, Ana]" may be one name.
bool is_plain_text(const PrintedValue& list) {
  const auto bare = [](const PrintedValue& item) { return !item.quoted && item.items.empty(); };
  const auto doubtful = [&](const PrintedValue& item) {
    return contains(item.text, ";") || (!contains(item.text, " ") && !item.text.empty() &&
                                        std::ranges::none_of(item.text, is_digit));
  };
  return std::ranges::all_of(list.items, bare) && std::ranges::any_of(list.items, doubtful);
}

}  // namespace

std::string inverted_name(std::string_view surname, std::string_view given) {
  surname = trim(surname);
  given = trim(given);
  return std::string(surname).append(surname.empty() || given.empty() ? "" : ", ").append(given);
}

std::optional<std::vector<PrintedAuthor>> printed_authors(std::string_view cell) {
  const std::optional<PrintedValue> printed = parse_printed(cell);
  if (!printed) return std::nullopt;
  const PrintedValue* wrapped = printed->find("authors");
  const PrintedValue& list = wrapped != nullptr ? *wrapped : *printed;
  std::vector<PrintedAuthor> authors;
  if (!is_record(list)) {
    if (is_plain_text(list)) return std::nullopt;
    std::ranges::transform(list.items, std::back_inserter(authors), author_in_item);
  } else if (cell.starts_with("list(")) {
    for (std::size_t row = 0; row < std::max<std::size_t>(list.items[0].items.size(), 1); ++row)
      authors.push_back(author_in_record(list, row));
  } else {
    authors.push_back(author_in_record(list));
  }
  // Records with other keys stay text, which the check of the result refuses.
  const auto unnamed = [](const PrintedAuthor& author) {
    return (author.name + author.id).empty();
  };
  const bool records = is_record(list) || std::ranges::any_of(list.items, is_record);
  if (records && std::ranges::all_of(authors, unnamed)) return std::nullopt;
  return authors;
}

}  // namespace tiecast
