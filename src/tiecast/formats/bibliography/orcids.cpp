// Only some of a person's papers have their ORCID, and publishers misplace a few. So it is used
// only where the name bears it out.

#include "tiecast/formats/bibliography/orcids.hpp"

#include <algorithm>
#include <unordered_map>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

bool may_be_one_person(const FoldedName& a, const FoldedName& b) {
  for (const std::string* x : {&a.key, &a.alternative}) {
    for (const std::string* y : {&b.key, &b.alternative}) {
      if (!x->empty() && compatible_names(*x, *y)) return true;
    }
  }
  return false;
}

}  // namespace

std::string plain_orcid(std::string_view text) {
  std::string digits;
  for (const char c : text) {
    if (is_digit(c)) digits += c;
    if (to_lower(c) == 'x') digits += 'X';
  }
  if (digits.size() != 16 || !all_digits(digits.substr(0, 15))) return {};
  // ISO 7064, MOD 11-2.
  int sum = 0;
  for (const char digit : digits.substr(0, 15)) sum = (sum + digit - '0') * 2 % 11;
  if (digits.back() != "0123456789X"[(12 - sum) % 11]) return {};
  for (const std::size_t at : {12, 8, 4}) digits.insert(at, "-");
  return digits;
}

void assign_orcids(std::span<const OrcidClaim> claims, PaperRecord& paper) {
  std::vector<std::pair<std::size_t, std::string>> distinct;
  for (const auto& [position, text] : claims) {
    if (std::string orcid = plain_orcid(text); !orcid.empty())
      distinct.emplace_back(position, std::move(orcid));
  }
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::unordered_map<std::size_t, int> orcids_of;
  std::unordered_map<std::string_view, int> authors_of;
  for (const auto& [position, orcid] : distinct) {
    ++orcids_of[position];
    ++authors_of[orcid];
  }
  for (const auto& [position, orcid] : distinct) {
    Spelling& author = paper.authors[position];
    if (orcids_of[position] > 1 || authors_of[orcid] > 1) continue;
    // Every "Wang, Y" without an id would otherwise join the one who has it.
    if (is_abbreviated(fold_name(author.name, author.style).key)) continue;
    author.id = paper.keep(orcid);
    author.id_source = IdSource::orcid;
  }
}

void assign_listed_orcids(std::string_view list, PaperRecord& paper) {
  constexpr std::size_t kMostLookalikesInByline = 100;
  if (list.empty()) return;
  std::vector<FoldedName> names;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> blocks;
  for (const Spelling& author : paper.authors) {
    names.push_back(fold_name(author.name, author.style));
    blocks[name_block(names.back().key)].push_back(names.size() - 1);
  }
  std::vector<OrcidClaim> claims;
  for (std::string_view entry : split(list, ";")) {
    const FoldedName profile = fold_name(take_until(entry, '/'), NameStyle::natural);
    const std::vector<std::size_t>& block = blocks[name_block(profile.key)];
    if (block.size() > kMostLookalikesInByline) continue;
    // An entry that fits two authors is claimed by both, and so by neither.
    for (const std::size_t position : block) {
      if (may_be_one_person(profile, names[position])) claims.emplace_back(position, entry);
    }
  }
  assign_orcids(claims, paper);
}

}  // namespace tiecast
