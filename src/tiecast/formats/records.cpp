#include "tiecast/formats/records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/files/xml.hpp"

namespace tiecast {
namespace {

std::string_view without_et_al(std::string_view name) {
  if (name.empty() || (name.back() != '.' && to_lower(name.back()) != 'l')) return name;
  for (const std::string_view tail : {", et al.", " et al.", ", et al", " et al"}) {
    if (name.size() > tail.size() && std::equal(tail.rbegin(), tail.rend(), name.rbegin(),
                                                [](char a, char b) { return a == to_lower(b); })) {
      return name.substr(0, name.size() - tail.size());
    }
  }
  return name;
}

/// The first semicolon that parts two items. Older DOIs end as in "3.0.CO;2-9".
std::size_t end_of_item(std::string_view list) {
  std::size_t at = list.find(';');
  while (at != std::string_view::npos && at >= 3 && list.substr(at + 1).starts_with("2-") &&
         ascii_lower(list.substr(at - 3, 3)) == ".co")
    at = list.find(';', at + 1);
  return std::min(at, list.size());
}

std::span<const PaperRecord::Item> items_of_author(const PaperRecord& paper, PaperField field,
                                                   std::uint32_t author) {
  const auto own =
      std::ranges::equal_range(paper.items(field), author, {}, &PaperRecord::Item::author);
  // A paper's only institution, country or address is that of each of its authors.
  const std::optional<PaperField> unassigned = spec_of(field).unassigned;
  if (own.empty() && unassigned && paper.items(*unassigned).size() == 1)
    return paper.items(*unassigned);
  return {own.begin(), own.end()};
}

}  // namespace

std::string plain_doi(std::string_view text) {
  const std::size_t start = text.find("10.");
  if (start == std::string_view::npos) return {};
  text = trim(text.substr(start));
  const std::size_t slash = text.find('/');
  return slash == std::string_view::npos || slash + 1 == text.size() ? "" : ascii_lower(text);
}

std::string_view plain_work_id(std::string_view text) {
  constexpr std::string_view kSite = "https://openalex.org/";
  return text.starts_with(kSite) ? text.substr(kSite.size()) : text;
}

bool identifies_author(std::string_view id) {
  // OpenAlex gives these two to all unmatched and all deleted authors. A spreadsheet rounds a long
  // number to "5.72E+10".
  return !id.empty() && !marks_missing(id) && id != "A9999999999" && id != "A5317838346" &&
         !contains(id, "E+");
}

void PaperRecord::add(PaperField field, std::string_view text, std::size_t author) {
  text = trim(text);
  if (text.empty()) return;
  if (spec_of(field).shape == FieldSpec::text) {
    fields_[field].clear();
  } else if (end_of_item(text) < text.size()) {
    std::string plain(text);
    for (std::size_t at = 0; (at += end_of_item(text.substr(at))) < text.size();) plain[at++] = ',';
    text = keep(std::move(plain));
  }
  if (field == PaperField::doi) text = keep(plain_doi(text));
  if (!text.empty()) fields_[field].push_back({text, static_cast<std::uint32_t>(author)});
}

void PaperRecord::add_list(PaperField field, std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = end_of_item(text);
    add(field, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

bool PaperRecord::needs_matching() const {
  return std::ranges::any_of(authors, [](const Spelling& author) {
    return author.style != NameStyle::unique && author.style != NameStyle::verbatim &&
           (author.id_source == IdSource::orcid || !identifies_author(author.id));
  });
}

void PaperRecord::clear() {
  emails.clear();
  authors.clear();
  year = kNoYear;
  for (const FieldSpec& spec : kPaperFields) fields_[spec.field].clear();
  kept_.clear();
}

PaperStore::PaperStore(FieldSet stored, bool marked, unsigned threads)
    : stored_(stored), marked_(marked), numbering_(threads) {
  for (const FieldSpec& spec : kPaperFields)
    fields_[spec.field] = FieldColumn::Builder(spec.shape != FieldSpec::text);
}

std::uint32_t PaperStore::intern(const Spelling& spelling) {
  collect_batch();
  return spellings_.intern(key_of(spelling));
}

void PaperStore::collect_batch() {
  numbering_.wait();
  if (batch_numbers_.empty()) return;
  std::ranges::copy(batch_numbers_, mentions.begin() + batch_start_);
  batch_numbers_.clear();
}

void PaperStore::take_pending() {
  collect_batch();
  std::swap(batch_, pending_);
  pending_.clear();
  batch_numbers_.resize(batch_.size());
  batch_start_ = mentions.size() - batch_.size();
}

void PaperStore::number_batch() {
  spellings_.intern_all([&](std::size_t i) { return batch_[i]; }, batch_numbers_);
}

void PaperStore::flush() {
  take_pending();
  number_batch();
  collect_batch();
}

std::string_view PaperStore::key_of(const Spelling& spelling) {
  const bool has_id = !spelling.id.empty() && identifies_author(spelling.id);
  key_.resize(3);
  key_[0] = static_cast<char>(spelling.style);
  key_[1] = static_cast<char>('0' + static_cast<int>(has_id ? spelling.id_source : IdSource::none));
  key_[2] = '\n';
  if (has_id) {
    key_.pop_back();
    append_squeezed(key_, spelling.id);
    key_ += '\n';
  }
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

void PaperStore::store(PaperField field, std::size_t row, Items items) {
  if (!stored_.has(field)) return;
  for (const PaperRecord::Item& item : items) fields_[field].add(row, item.text);
}

std::uint64_t PaperStore::hash_items(std::uint64_t hash, Items items) {
  if (items.size() < 2) return hash_more(hash, items.empty() ? "" : items.front().text);
  key_.clear();
  for (const PaperRecord::Item& item : items) append_item(key_, item.text);
  return hash_more(hash, key_);
}

void PaperStore::add(const PaperRecord& paper) {
  std::uint64_t hash = paper.year;
  for (const PaperField field : kFingerprintByPaper) hash = hash_items(hash, paper.items(field));
  bool by_author = false;
  for (const FieldSpec& spec : kPaperFields) {
    if (paper.items(spec.field).empty() &&
        (!spec.unassigned || paper.items(*spec.unassigned).empty()))
      continue;
    spec.shape == FieldSpec::list_by_author ? void(by_author = true)
                                            : store(spec.field, size(), paper.items(spec.field));
  }
  for (std::uint32_t i = 0; i < paper.authors.size(); ++i) {
    const Spelling& author = paper.authors[i];
    if (trim(author.name).empty() && trim(author.id).empty()) continue;
    for (const PaperField field : kFingerprintByAuthor)
      hash = by_author ? hash_items(hash, items_of_author(paper, field, i)) : hash_more(hash, {});
    for (std::size_t f = 0; by_author && f < kPaperFields.size(); ++f) {
      const FieldSpec& spec = kPaperFields[f];
      if (spec.shape == FieldSpec::list_by_author)
        store(spec.field, mentions.size(), items_of_author(paper, spec.field, i));
    }
    mentions.emplace_back();
    pending_.add(key_of(author));
  }
  if (pending_.size() >= 16'384) {
    take_pending();
    numbering_.start([this] { number_batch(); });
  }
  if (marked_ && paper.needs_matching()) {
    mark_starts_.resize(size() + 1, marks_.size());
    add_marks(paper, marks_);
    mark_starts_.push_back(marks_.size());
  }
  preprints.push_back(is_preprint(paper));
  offsets.push_back(mentions.size());
  fingerprints.push_back(hash);
  years.push_back(paper.year);
}

bool PaperStore::fields_before(PaperId a, PaperId b) const {
  const auto all_items = [&](PaperId paper) {
    std::vector<Fields> rows;
    for (const FieldSpec& spec : kPaperFields) {
      if (fields_[spec.field].empty()) continue;
      const bool by_author = spec.shape == FieldSpec::list_by_author;
      const std::uint64_t end = by_author ? offsets[paper + 1] : paper + 1;
      for (std::uint64_t row = by_author ? offsets[paper] : paper; row < end; ++row) {
        std::ranges::copy(fields_[spec.field].items(row), std::back_inserter(rows.emplace_back()));
      }
    }
    return rows;
  };
  return all_items(a) < all_items(b);
}

void ParsedRecords::add_paper(const PaperRecord& paper, const Origin& source) {
  for (const Spelling& author : paper.authors) check_name_length(author.name, source);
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
