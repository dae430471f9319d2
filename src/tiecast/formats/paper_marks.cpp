#include "tiecast/formats/paper_marks.hpp"

#include <algorithm>

#include "tiecast/base/random.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {
namespace {

/// A work is known by its DOI where the reference has one.
std::uint64_t hash_of_work(std::string_view reference) {
  const std::size_t doi = reference.find("DOI 10.");
  const bool bare = reference.starts_with("10.") || reference.starts_with("http");
  if (doi == std::string_view::npos && !bare) return hash_more(0, reference);
  const std::string plain = plain_doi(reference.substr(bare ? 0 : doi));
  return hash_more(0, plain.empty() ? reference : plain);
}

/// The one author whose surname is in the address, or else the one who gave it.
std::size_t owner_of_email(const PaperRecord& paper, const PaperRecord::Item& email) {
  const auto is_same = [&](const PaperRecord::Item& other) { return other.text == email.text; };
  if (email.author < paper.authors.size() && std::ranges::count_if(paper.emails, is_same) == 1)
    return email.author;
  if (paper.authors.size() == 1) return 0;
  const std::string mailbox = ascii_lower(email.text.substr(0, email.text.find('@')));
  std::size_t owner = paper.authors.size();
  for (std::size_t i = 0; i < paper.authors.size(); ++i) {
    const std::string key = fold_name(paper.authors[i].name, paper.authors[i].style).key;
    if (key.empty() || !contains(mailbox, KeyWords(key).surname)) continue;
    if (std::exchange(owner, i) < paper.authors.size()) return paper.authors.size();
  }
  return owner;
}

// Both ignore the case of `text`, without a copy, since every paper passes through here.
bool is_spelled(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {}, [](char c) { return to_lower(c); });
}

bool spells(std::string_view text, std::string_view lower) {
  constexpr char kLowerBit = 0x20;
  for (std::size_t at = 0; at + lower.size() <= text.size(); ++at) {
    const int differs =
        ((text[at] | kLowerBit) ^ lower[0]) | ((text[at + 1] | kLowerBit) ^ lower[1]);
    if (differs == 0 && is_spelled(text.substr(at, lower.size()), lower)) return true;
  }
  return false;
}

}  // namespace

void for_each_stem(std::string_view text, FunctionRef<void(std::uint64_t)> visit) {
  // Five letters unite most inflections and abbreviations, in any language.
  constexpr std::size_t kShortestWord = 4;
  constexpr std::size_t kStem = 5;
  std::uint64_t stem = 0;
  std::size_t length = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i < text.size() && (is_letter(text[i]) || !is_ascii(text[i]))) {
      if (length++ < kStem) stem = stem << 8 | static_cast<unsigned char>(to_lower(text[i]));
      continue;
    }
    if (length >= kShortestWord) visit(mix(stem));
    stem = length = 0;
  }
}

void add_marks(const PaperRecord& paper, std::vector<PaperMark>& marks) {
  const std::size_t first = marks.size();
  const auto add = [&](PaperMark::Kind kind, std::uint64_t hash,
                       std::size_t author = PaperMark::kEveryone) {
    if (author <= PaperMark::kEveryone)
      marks.push_back({static_cast<std::uint32_t>(hash), static_cast<std::uint16_t>(author), kind});
  };
  // The store leaves out authors without a name, which would shift the positions.
  const bool aligned = std::ranges::none_of(
      paper.authors, [](const Spelling& author) { return trim(author.name).empty(); });
  for (const auto& [country, author] :
       aligned ? paper.items(PaperField::countries) : std::span<const PaperRecord::Item>())
    add(PaperMark::country, hash_text(country), author);
  // Finding the owners costs the square of their number.
  constexpr std::size_t kMostEmails = 100;
  if (aligned && !paper.emails.empty() && paper.emails.size() <= kMostEmails) {
    for (const PaperRecord::Item& email : paper.emails) {
      const std::size_t owner = owner_of_email(paper, email);
      if (owner < paper.authors.size())
        add(PaperMark::email, hash_text(ascii_lower(email.text)), owner);
    }
    std::ranges::stable_sort(marks.begin() + first, marks.end(), {}, &PaperMark::author);
  }
  if (const std::string_view venue = paper.text(PaperField::venue); !venue.empty())
    add(PaperMark::venue, hash_more(0, ascii_lower(venue)));
  for (const PaperRecord::Item& keyword : paper.items(PaperField::keywords))
    for_each_stem(keyword.text, [&](std::uint64_t hash) { add(PaperMark::word, hash); });
  if (paper.items(PaperField::references).empty()) return;
  for (const PaperField field : {PaperField::references, PaperField::doi, PaperField::source_ids}) {
    for (const PaperRecord::Item& work : paper.items(field)) {
      // Two files both have a paper 1.
      constexpr std::size_t kShortestId = 6;
      if (work.text.size() >= kShortestId) add(PaperMark::reference, hash_of_work(work.text));
    }
  }
}

bool is_preprint(const PaperRecord& paper) {
  // The prefixes of arXiv, SSRN, Research Square, Preprints, OSF's servers, ChemRxiv, TechRxiv and
  // Authorea. That of bioRxiv and medRxiv also serves journals, whose DOIs go on with letters.
  const std::string_view doi = paper.text(PaperField::doi);
  if (!doi.empty() && (is_one_of(doi.substr(0, doi.find('/')),
                                 "10.48550 10.2139 10.21203 10.20944 10.31219 10.31234 10.31235 "
                                 "10.26434 10.36227 10.22541") ||
                       (doi.starts_with("10.1101/") && is_digit(doi[8]))))
    return true;
  const std::string_view venue = paper.text(PaperField::venue);
  const std::string_view type = paper.text(PaperField::type);
  return is_spelled(venue, "corr") || spells(venue, "rxiv") || spells(venue, "preprint") ||
         is_spelled(venue.substr(0, 4), "ssrn") || is_spelled(venue, "research square") ||
         spells(type, "preprint") || is_spelled(type, "posted-content") ||
         is_spelled(type, "working paper");
}

}  // namespace tiecast
