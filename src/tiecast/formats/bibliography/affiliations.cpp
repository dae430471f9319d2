#include "tiecast/formats/bibliography/affiliations.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/addresses.hpp"
#include "tiecast/formats/bibliography/countries.hpp"
#include "tiecast/formats/bibliography/emails.hpp"
#include "tiecast/formats/bibliography/institution_names.hpp"

namespace tiecast {
namespace {

constexpr char kBetweenParts = '\x1f';

/// The one of a paper's unified names that an address means, which is never a parent body.
std::string_view unified_name_of(std::string_view text, const Fields& unified,
                                 std::vector<InstitutionName>& parsed) {
  // Papers of large collaborations list hundreds, and matching them costs the square.
  constexpr std::size_t kMostNames = 200;
  if (unified.empty() || unified.size() > kMostNames) return {};
  // The names are parsed once for all addresses of the paper.
  while (parsed.size() < unified.size()) parsed.emplace_back(unified[parsed.size()]);
  const Address address = parse_address(text);
  if (address.bodies.empty()) return {};
  const InstitutionName written(address.bodies.front().name);
  const InstitutionName town(address.city);
  std::string_view best;
  int fewest = 0;
  for (std::size_t i = 0; i < unified.size(); ++i) {
    const std::string_view name = unified[i];
    if (contains(name, " System") && !contains(address.bodies.front().name, "Syst")) continue;
    const std::optional<int> extra = parsed[i].words_beyond(written, town);
    if (!extra || (!best.empty() && *extra >= fewest)) continue;
    best = name;
    fewest = *extra;
  }
  return best;
}

}  // namespace

std::string WrittenInstitution::packed() const {
  std::string item(name);
  if (!address.empty() || !id.empty()) (item += kBetweenParts) += address;
  if (!id.empty()) (item += kBetweenParts) += id;
  return item;
}

WrittenInstitution WrittenInstitution::unpack(std::string_view item) {
  const std::string_view name = take_until(item, kBetweenParts);
  const std::string_view address = take_until(item, kBetweenParts);
  return {name, address, item};
}

void Affiliations::add_once(PaperField field, std::size_t author, std::string text) {
  constexpr std::size_t kMostEntries = 1 << 13;
  if (author != kWholePaper && author >= authors_.size()) authors_.resize(author + 1);
  std::vector<Entry>& entries = author == kWholePaper ? paper_ : authors_[author];
  Entry entry{field, std::move(text)};
  std::ranges::replace(entry.text, ';', ',');
  // In a table, a bar parts one author's entries.
  if (field != PaperField::countries) std::ranges::replace(entry.text, '|', ',');
  if (entry.text.empty()) return;
  std::size_t count = 0;
  for (const Entry& known : entries) {
    if (known.field == field && (known.text == entry.text || ++count == kMostEntries)) return;
  }
  entries.push_back(std::move(entry));
}

void Affiliations::add_emails(std::size_t author, std::string_view text) {
  for (const std::string_view email : emails_in(text)) emails_.emplace_back(author, email);
}

void Affiliations::add(PaperField field, std::size_t author, std::string_view text) {
  // Addresses that give no institution are read only if they are kept, and must then change
  // nothing.
  if (field != PaperField::addresses || parses_addresses) add_emails(author, text);
  const std::string rest = contains(text, "@") ? without_emails(text) : "";
  text = trim(contains(text, "@") ? rest : text);
  if (text.empty()) return;
  if (field == PaperField::addresses) text = text.substr(0, text.find_last_not_of(" .,;|") + 1);
  std::string plain;
  append_squeezed(plain, field == PaperField::countries ? country_name(text) : text);
  if (field == PaperField::addresses && parses_addresses) {
    add_once(PaperField::institutions, author,
             WrittenInstitution{unified_, plain, unified_}.packed());
  }
  if (field != PaperField::addresses || keeps_addresses_) add_once(field, author, std::move(plain));
}

void Affiliations::add_identified(std::size_t author, std::string_view name, std::string_view id,
                                  std::string_view country) {
  std::string plain;
  append_squeezed(plain, name);
  if (!plain.empty()) {
    add_once(PaperField::institutions, author,
             WrittenInstitution{plain, country_name(country), id.empty() ? plain : id}.packed());
  }
  add(PaperField::countries, author, country);
}

void Affiliations::add_bracketed(const PaperRecord& paper, std::string_view text,
                                 std::string_view unified) {
  std::unordered_map<std::string_view, std::size_t> position;
  for (std::size_t i = 0; i < paper.authors.size(); ++i) position.emplace(paper.authors[i].name, i);
  const Fields names_of_bodies = unified.empty() ? Fields() : split(unified, ";");
  std::vector<InstitutionName> parsed_bodies;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const std::string_view names = text.starts_with('[') ? take_until(text, ']').substr(1) : "";
    const std::string_view address = take_until(text, ';');
    unified_ = unified_name_of(trim(address), names_of_bodies, parsed_bodies);
    for (const std::string_view name : split(names, ";")) {
      const auto author = position.find(name);
      add_address(author == position.end() ? kWholePaper : author->second, address);
    }
  }
  unified_ = {};
}

void Affiliations::add_parenthesised(std::size_t author_count, std::string_view text) {
  std::vector<std::pair<std::size_t, std::string_view>> addresses;
  std::size_t author = 0;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (depth == 1 && (text[i] == ';' || text[i] == ')')) {
      addresses.emplace_back(author, text.substr(start, i - start));
      start = i + 1;
    }
    if (text[i] == '(' && depth++ == 0) start = i + 1;
    if (text[i] == ')' && depth > 0) --depth;
    if (text[i] == ';' && depth == 0) ++author;
  }
  for (const auto& [owner, address] : addresses) {
    add_address(author + 1 == author_count ? owner : kWholePaper, address);
  }
}

void Affiliations::move_into(PaperRecord& paper) {
  for (std::size_t i = 0; i < std::min(authors_.size(), paper.authors.size()); ++i) {
    for (auto& [field, text] : authors_[i]) paper.add(field, paper.keep(std::move(text)), i);
  }
  for (auto& [field, text] : paper_) {
    if (const auto unassigned = spec_of(field).unassigned)
      paper.add(*unassigned, paper.keep(std::move(text)));
  }
  for (auto& [author, email] : emails_) {
    paper.emails.push_back({paper.keep(std::move(email)),
                            static_cast<std::uint32_t>(std::min(author, paper.authors.size()))});
  }
  emails_.clear();
  authors_.clear();
  paper_.clear();
}

}  // namespace tiecast
