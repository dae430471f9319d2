#include "tiecast/formats/bibliography/named_addresses.hpp"

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/emails.hpp"
#include "tiecast/table/row_source.hpp"

namespace tiecast {

std::size_t NamedAddresses::author_named(std::string_view name) {
  // Most papers name no one beside an address, so the index waits for the first that does.
  const std::size_t unindexed = positions_.empty() ? paper_.authors.size() : 0;
  for (std::size_t i = 0; i < unindexed; ++i) {
    const std::string_view own = paper_.authors[i].name;
    for (const std::string_view part : {own, own.substr(0, own.find(','))}) {
      const auto known = positions_.emplace(column_key(part), i).first;
      if (known->second != i) known->second = Affiliations::kWholePaper;
    }
  }
  const auto entry = positions_.find(column_key(name));
  return entry == positions_.end() ? Affiliations::kWholePaper : entry->second;
}

void NamedAddresses::add_parenthesised(std::string_view text) {
  const std::size_t close = text.starts_with('(') ? text.find(')') : std::string_view::npos;
  if (close == std::string_view::npos)
    return affiliations_.add_address(Affiliations::kWholePaper, text);
  const std::string_view address = text.substr(close + 1);
  for (const std::string_view entry : split(text.substr(1, close - 1), ";")) {
    const std::string names = without_emails(entry);
    // Ovid lists surnames alone, with commas between them.
    const bool one = author_named(names) != Affiliations::kWholePaper;
    for (const std::string_view name : one ? Fields{names} : split(names, ","))
      affiliations_.add_address(author_named(name), address);
  }
}

bool NamedAddresses::add_after_colon(std::string_view text) {
  const std::size_t colon = text.find(": ");
  if (colon == std::string_view::npos) return false;
  const std::string_view name = text.substr(0, colon);
  std::size_t author = author_named(name);
  if (author == Affiliations::kWholePaper) author = author_named(name.substr(0, name.find(',')));
  if (author == Affiliations::kWholePaper) return false;
  affiliations_.add_address(author, text.substr(colon + 2));
  return true;
}

}  // namespace tiecast
