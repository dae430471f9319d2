// BibTeX and BibLaTeX, with the liberties that real files take: repeated keys, spaces in field
// names, and % comments inside entries.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "tiecast/base/limits.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/bibtex_names.hpp"
#include "tiecast/formats/bibliography/latex.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/bibliography/readers.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kBibFields =
    "author title year date earlyaccessdate journal journaltitle booktitle doi keywords "
    "authorkeywords keywordsplus affiliation affiliations crossref xdata orcidnumbers pubstate";

// These are held only where they are wanted, since all entries wait for the end of the file.
constexpr std::array<std::pair<PaperField, std::string_view>, 3> kOptionalBibFields{
    {{PaperField::type, "documenttype type"},
     {PaperField::abstract, "abstract"},
     {PaperField::references, "citedreferences references"}}};

using BibEntry = std::map<std::string, std::string, std::less<>>;

std::string_view bib_field(const BibEntry& entry, std::string_view names) {
  for (auto name = take_word(names); !name.empty(); name = take_word(names)) {
    const auto field = entry.find(name);
    if (field != entry.end() && !field->second.empty()) return field->second;
  }
  return {};
}

// Web of Science starts each line with the names of the authors at that address.
void add_bibtex_addresses(std::string_view field, bool by_line, PaperRecord& paper,
                          const ParsedRecords& parsed) {
  std::unordered_map<std::string_view, std::size_t> position;
  for (std::size_t i = 0; i < paper.authors.size(); ++i) position.emplace(paper.authors[i].name, i);
  Affiliations affiliations(parsed);
  for (const std::string_view markup : split(field, by_line ? "\n" : ";")) {
    const std::string line = latex_to_text(markup);
    if (contains(line, " Author)")) continue;
    std::vector<std::size_t> owners;
    std::string_view address = line;
    for (const std::string_view part : split(line, ";")) {
      const std::string_view name = part.substr(0, part.find(',', part.find(',') + 1));
      const auto author = position.find(name);
      if (author == position.end()) continue;
      owners.push_back(author->second);
      address = part.substr(std::min(name.size() + 1, part.size()));
    }
    if (owners.empty()) owners.push_back(Affiliations::kWholePaper);
    for (const std::size_t owner : owners) affiliations.add_address(owner, address);
  }
  affiliations.move_into(paper);
}

/// An entry, and those from which it takes the fields that it lacks: its `xdata`, then its
/// `crossref`.
struct BibFamily {
  std::vector<const BibEntry*> entries;
  const BibEntry* parent = nullptr;

  [[nodiscard]] std::string_view own(std::string_view names) const {
    for (const BibEntry* entry : entries) {
      if (const std::string_view value = bib_field(*entry, names); !value.empty()) return value;
    }
    return {};
  }
  /// `inherited` names the parent's fields that stand in.
  [[nodiscard]] std::string_view field(std::string_view names, std::string_view inherited) const {
    const std::string_view value = own(names);
    return value.empty() && parent != nullptr ? bib_field(*parent, inherited) : value;
  }
};

void fill_bibtex_paper(const BibFamily& entry, const JoinedNames& joined, PaperRecord& paper,
                       const ParsedRecords& parsed) {
  const auto text = [&](std::string_view markup) { return paper.keep(latex_to_text(markup)); };
  add_bibtex_names(entry.field("author", "author"), joined, paper);
  // Web of Science has one name and ORCID on each line.
  std::string orcids(entry.own("orcidnumbers"));
  std::ranges::replace(orcids, '\n', ';');
  assign_listed_orcids(text(orcids), paper);
  paper.add(PaperField::title, text(entry.own("title")));
  paper.add(PaperField::venue, text(entry.field("journal journaltitle booktitle",
                                                "journal journaltitle booktitle title")));
  paper.add(PaperField::doi, text(entry.own("doi")));
  for (const std::string_view field : {"authorkeywords", "keywords", "keywordsplus"}) {
    const std::string_view list = text(entry.own(field));
    for (const std::string_view keyword : split(list, contains(list, ";") ? ";" : ","))
      paper.add(PaperField::keywords, keyword);
  }
  paper.add(PaperField::type, text(entry.own("documenttype type")));
  paper.add(PaperField::abstract, text(entry.own("abstract")));
  paper.add(PaperField::source_ids, entry.own("key"));
  // Web of Science ends each reference with a full stop and a line break, and Scopus with a
  // semicolon.
  for (const std::string_view markup : split(entry.own("citedreferences"), ".\n")) {
    const std::string_view reference = text(markup);
    paper.add(PaperField::references, reference.substr(0, reference.find_last_not_of('.') + 1));
  }
  paper.add_list(PaperField::references, text(entry.own("references")));
  const std::string_view addresses = entry.own("affiliation affiliations");
  if (!addresses.empty())
    add_bibtex_addresses(addresses, addresses.ends_with('.') || addresses.ends_with(".}"), paper,
                         parsed);
}

class BibtexParser {
 public:
  BibtexParser(TextSource& source, ParsedRecords& parsed)
      : source_(source), parsed_(parsed), text_(source.rest()), rest_(text_) {
    for (const auto& [field, names] : kOptionalBibFields) {
      if (parsed.wants(field)) held_fields_.append(" ").append(names);
    }
  }

  void read() {
    for (skip_space(); !rest_.empty(); skip_space()) {
      if (!take('@')) {
        rest_.remove_prefix(1);
        continue;
      }
      parsed_.context.check_cancelled();
      read_entry();
    }
    // A cross-reference may point forward, so papers are made last.
    JoinedNames joined(parsed_.options.author_separator);
    for (const BibEntry& entry : entries_) joined.learn(bib_field(entry, "author"));
    PaperRecord paper;
    std::uint64_t line = 1;
    const char* counted_to = text_.data();
    for (const auto& [position, start] : papers_) {
      parsed_.context.check_cancelled();
      line += std::count(std::exchange(counted_to, start), start, '\n');
      const BibFamily family = family_of(entries_[position]);
      fill_bibtex_paper(family, joined, paper, parsed_);
      paper.year = parsed_.years.read(
          family.field("year date earlyaccessdate pubstate", "year date"), source_, line);
      parsed_.add_paper(paper, source_);
      paper.clear();
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    const auto line_of = [&](const char* at) { return 1 + std::count(text_.data(), at, '\n'); };
    if (!rest_.empty()) source_.fail_at(line_of(rest_.data()), cause);
    source_.fail_at(line_of(entry_start_),
                    "this entry never ends. The file is truncated, or a closing brace is missing.");
  }

  BibFamily family_of(const BibEntry& entry) {
    const auto find = [&](std::string_view key) -> const BibEntry* {
      const auto found = by_key_.find(ascii_lower(trim(key)));
      if (found == by_key_.end()) return nullptr;
      for (const auto& [name, value] : entries_[found->second]) expanded_ += 1 + value.size();
      if (expanded_ > limits::kExpansionAllowance + 10 * text_.size())
        source_.fail("the file's cross-references expand beyond the limit.");
      return &entries_[found->second];
    };
    BibFamily family{.entries = {&entry}, .parent = find(bib_field(entry, "crossref"))};
    for (const std::string_view key : split(bib_field(entry, "xdata"), ",")) {
      if (const BibEntry* shared = find(key)) family.entries.push_back(shared);
    }
    return family;
  }

  void skip_space() {
    while (!rest_.empty() && (is_blank(rest_.front()) || rest_.front() == '%')) {
      rest_.remove_prefix(rest_.front() == '%' ? std::min(rest_.find('\n'), rest_.size()) : 1);
    }
  }

  bool take(char c) {
    skip_space();
    const bool found = rest_.starts_with(c);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  std::string_view take_before(std::string_view stops) {
    skip_space();
    const std::string_view word = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(word.size());
    return trim(word);
  }

  /// The text up to `closer`, with its inner braces balanced.
  std::string_view take_group(char closer) {
    std::size_t depth = 0;
    for (std::size_t i = 0; i < rest_.size(); ++i) {
      const char c = rest_[i];
      // BibTeX itself ends a string at \", but authors mean an umlaut.
      if (c == closer && depth == 0 && !(c == '"' && i > 0 && rest_[i - 1] == '\\')) {
        const std::string_view group = rest_.substr(0, i);
        rest_.remove_prefix(i + 1);
        return group;
      }
      if (c == '{' && ++depth > limits::kNesting)
        fail(fmt::format("braces nest deeper than the limit of {}.", limits::kNesting));
      if (c == '}' && depth-- == 0)
        fail("a closing brace has no opening one, or a quotation mark is missing.");
    }
    rest_.remove_prefix(rest_.size());
    fail({});
  }

  std::string take_value() {
    std::string value;
    do {
      if (take('{')) {
        value += take_group('}');
      } else if (take('"')) {
        value += take_group('"');
      } else {
        const std::string_view word = take_before(",#}){\"@\n");
        const auto macro = macros_.find(ascii_lower(word));
        value += macro == macros_.end() ? word : macro->second;
      }
      if (value.size() > limits::kFieldBytes)
        fail(fmt::format("a field is longer than the limit of {} MB.", limits::kFieldBytes >> 20));
    } while (take('#'));
    expanded_ += value.size();
    if (expanded_ > limits::kExpansionAllowance + 10 * text_.size())
      fail("the file's macros expand beyond the limit.");
    return value;
  }

  // Scopus makes keys from names, which may hold a comma.
  std::string_view take_key(char closer) {
    const std::string_view key = take_before(closer == '}' ? ",}\n" : ",)\n");
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\n={}\"%"));
    const std::size_t comma = line.rfind(',');
    if (key.empty() || comma == std::string_view::npos || comma == 0) return key;
    rest_.remove_prefix(comma);
    return {key.begin(), rest_.begin()};
  }

  void read_entry() {
    entry_start_ = rest_.data();
    const std::string type = ascii_lower(take_before("{(@ \t\n"));
    if (rest_.empty() && std::ranges::all_of(type, is_letter)) fail({});
    // An at sign in the free text between entries starts nothing.
    if (type.empty() || !std::ranges::all_of(type, is_letter)) return;
    const char closer = take('{') ? '}' : take('(') ? ')' : '\0';
    if (closer == '\0') return;
    if (type == "comment" || type == "preamble") {
      take_group(closer);
      return;
    }
    const bool macros = type == "string";
    const std::string_view key = macros ? "" : take_key(closer);
    BibEntry entry;
    for (bool separated = true; !take(closer); separated = false) {
      while (take(',')) separated = true;
      if (take(closer)) break;
      const std::string_view name = take_before("=,{}\"@");
      if (!separated || !take('=')) {
        fail(
            fmt::format("expected a comma and a field, or the end of the entry {}.", excerpt(key)));
      }
      std::string value = take_value();
      if (macros) {
        macros_[ascii_lower(name)] = std::move(value);
      } else if (std::string field = column_key(name); is_one_of(field, held_fields_)) {
        entry.emplace(std::move(field), std::move(value));
      }
    }
    if (macros) return;
    if (parsed_.wants(PaperField::type)) entry.emplace("type", type);
    if (parsed_.wants(PaperField::source_ids)) entry.emplace("key", key);
    if (!key.empty()) by_key_.emplace(ascii_lower(key), entries_.size());
    if (type != "xdata" && type != "set") papers_.emplace_back(entries_.size(), entry_start_);
    entries_.push_back(std::move(entry));
  }

  TextSource& source_;
  ParsedRecords& parsed_;
  std::string held_fields_{kBibFields};
  std::string text_;
  std::string_view rest_;
  const char* entry_start_ = nullptr;
  std::size_t expanded_ = 0;
  std::unordered_map<std::string, std::string> macros_;
  std::vector<BibEntry> entries_;
  /// The positions of the entries that are works, and where each starts in the text.
  std::vector<std::pair<std::size_t, const char*>> papers_;
  std::unordered_map<std::string, std::size_t> by_key_;
};

}  // namespace

void read_bibtex(TextSource& source, ParsedRecords& parsed) {
  BibtexParser(source, parsed).read();
}

}  // namespace tiecast
