#include "tiecast/formats/records.hpp"

#include <fmt/core.h>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/files/xml.hpp"

namespace tiecast {
namespace {

std::string_view without_et_al(std::string_view name) {
  for (const std::string_view tail : {", et al.", " et al.", ", et al", " et al"}) {
    if (name.size() > tail.size() && std::equal(tail.rbegin(), tail.rend(), name.rbegin(),
                                                [](char a, char b) { return a == to_lower(b); })) {
      return name.substr(0, name.size() - tail.size());
    }
  }
  return name;
}

// A paper's only institution is that of each of its authors.
std::string_view own_or_only(std::string_view own, std::string_view of_paper) {
  return own.empty() && !contains(of_paper, ";") ? of_paper : own;
}

}  // namespace

std::string plain_doi(std::string_view text) {
  const std::size_t start = text.find("10.");
  if (start == std::string_view::npos) return {};
  text = trim(text.substr(start));
  const std::size_t slash = text.find('/');
  return slash == std::string_view::npos || slash + 1 == text.size() ? "" : ascii_lower(text);
}

bool identifies_author(std::string_view id) {
  // OpenAlex gives these two to all unmatched and all deleted authors. A spreadsheet rounds a long
  // number to "5.72E+10".
  return !id.empty() && !marks_missing(id) && id != "A9999999999" && id != "A5317838346" &&
         !contains(id, "E+");
}

void PaperRecord::clear() {
  authors.clear();
  year = kNoYear;
  title = venue = keywords = doi = institutions = countries = {};
  kept.clear();
}

void SparseColumn::set(std::size_t row, std::string_view value) {
  if (value.empty()) return;
  while (values_.size() < row) values_.add({});
  values_.add(value);
}

std::uint32_t PaperStore::intern(const Spelling& spelling) {
  return spellings_.intern(key_of(spelling));
}

void PaperStore::flush() {
  spellings_.intern_all([&](std::size_t i) { return pending_[i]; },
                        std::span(mentions).last(pending_.size()));
  pending_ = {};
}

std::string_view PaperStore::key_of(const Spelling& spelling) {
  key_.assign(1, static_cast<char>(spelling.style));
  const bool has_id = identifies_author(spelling.id);
  key_ += static_cast<char>('0' + static_cast<int>(has_id ? spelling.id_source : IdSource::none));
  if (has_id) append_squeezed(key_, spelling.id);
  key_ += '\n';
  if (spelling.style == NameStyle::verbatim) {
    key_ += spelling.name;
  } else if (contains(spelling.name, "&")) {
    append_squeezed(key_, without_et_al(decode_entities(spelling.name)));
  } else {
    append_squeezed(key_, without_et_al(spelling.name));
  }
  return key_;
}

Spelling PaperStore::spelling(std::uint32_t number) const {
  std::string_view key = spellings_[number];
  const auto style = static_cast<NameStyle>(key.front());
  const auto source = static_cast<IdSource>(key[1] - '0');
  const std::string_view id = take_until(key, '\n').substr(2);
  return {key, id, style, source};
}

void PaperStore::add(const PaperRecord& paper) {
  for (const Mention& author : paper.authors) {
    if (trim(author.spelling.name).empty() && trim(author.spelling.id).empty()) continue;
    institutions.set(mentions.size(), own_or_only(author.institutions, paper.institutions));
    countries.set(mentions.size(), own_or_only(author.countries, paper.countries));
    mentions.emplace_back();
    pending_.add(key_of(author.spelling));
  }
  if (pending_.size() >= 512) flush();
  offsets.push_back(mentions.size());
  titles.set(size(), trim(paper.title));
  venues.set(size(), trim(paper.venue));
  keywords.set(size(), trim(paper.keywords));
  dois.set(size(), plain_doi(paper.doi));
  paper_institutions.set(size(), paper.institutions);
  paper_countries.set(size(), paper.countries);
  years.push_back(paper.year);
}

void ParsedRecords::add_paper(const PaperRecord& paper, const Origin& source) {
  for (const Mention& author : paper.authors) check_name_length(author.spelling.name, source);
  papers.add(paper);
}

void ParsedRecords::add_attributes(NodeAttributes of_nodes, const Origin& source) {
  if (of_nodes.finish(networks.back().names, source, context))
    attributes.push_back(std::move(of_nodes));
}

void check_name_length(std::string_view name, const Origin& source) {
  if (name.size() <= limits::kNameBytes) return;
  source.fail(
      fmt::format("the name {} is longer than the limit of {} bytes. Check what separates "
                  "the names.",
                  excerpt(name), with_commas(limits::kNameBytes)));
}

}  // namespace tiecast
