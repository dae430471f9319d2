// RIS, Web of Science and MEDLINE: records of tagged lines, which may run over several.

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "tiecast/base/limits.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/bibliography/readers.hpp"

namespace tiecast {
namespace {

class TaggedRecord {
 public:
  struct Field {
    std::string tag;
    std::string value;
  };

  explicit TaggedRecord(const TextSource& source) : source_(source) {}

  [[nodiscard]] bool open() const { return !fields_.empty(); }
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
  void clear() { fields_.clear(); }

  void add(std::string_view tag, std::string_view value) {
    if (!open()) line_ = source_.line();
    fields_.push_back({std::string(tag), std::string(trim(value))});
  }

  void continue_with(std::string_view text) {
    std::string& value = fields_.back().value;
    if (value.size() > limits::kFieldBytes) source_.fail_too_long(source_.line());
    value.append(value.empty() ? "" : " ").append(trim(text));
  }

  /// The values of the first of the space-separated `tags` that has any.
  [[nodiscard]] Fields all(std::string_view tags) const {
    Fields values;
    for (auto tag = take_word(tags); !tag.empty() && values.empty(); tag = take_word(tags)) {
      for (const Field& field : fields_) {
        if (field.tag == tag && !field.value.empty()) values.push_back(field.value);
      }
    }
    return values;
  }

  [[nodiscard]] std::string_view first(std::string_view tags) const {
    const Fields values = all(tags);
    return values.empty() ? "" : values.front();
  }

  [[nodiscard]] std::string joined(std::string_view tags) const {
    std::string list;
    for (const Field& field : fields_) {
      if (is_one_of(field.tag, tags)) append_item(list, field.value);
    }
    return list;
  }

  /// A text is that of the first of its tags that has one. A list takes the items of them all.
  void copy_into(PaperRecord& paper,
                 std::initializer_list<std::pair<PaperField, std::string_view>> tags_by_field,
                 const ParsedRecords& parsed) const {
    for (const auto& [wanted, tags] : tags_by_field) {
      if (!parsed.wants(wanted)) continue;
      if (spec_of(wanted).shape == FieldSpec::text) {
        paper.add(wanted, first(tags));
        continue;
      }
      for (const Field& field : fields_) {
        if (!is_one_of(field.tag, tags)) continue;
        // Each reference has a line of its own.
        wanted == PaperField::references ? paper.add(wanted, field.value)
                                         : paper.add_list(wanted, field.value);
      }
    }
  }

  void require_closed() const {
    if (!open()) return;
    source_.fail(
        fmt::format("the record that starts on line {} has no ER line to end it. The "
                    "file is truncated or damaged: export it again.",
                    line_));
  }

 private:
  const TextSource& source_;
  std::vector<Field> fields_;
  std::uint64_t line_ = 0;
};

void add_names(PaperRecord& paper, const Fields& names, NameStyle style) {
  for (const std::string_view name : names) paper.authors.push_back({.name = name, .style = style});
}

bool starts_with_tag(std::string_view line) {
  return line.size() >= 2 && is_upper(line[0]) && (is_upper(line[1]) || is_digit(line[1]));
}

/// What follows "AU  - ". Text from a web page or a word processor has other spaces and dashes.
std::optional<std::string_view> ris_value(std::string_view line) {
  const auto take = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](std::string_view mark) {
      if (!line.starts_with(mark)) return false;
      line.remove_prefix(mark.size());
      return true;
    });
  };
  const auto take_spaces = [&] {
    bool any = false;
    while (take({" ", "\t", "\u00A0"})) any = true;
    return any;
  };
  if (!starts_with_tag(line) || line.substr(2).starts_with('\t')) return std::nullopt;
  line.remove_prefix(2);
  if (!take_spaces() || !take({"-", "\u2013"})) return std::nullopt;
  return take_spaces() || line.empty() ? std::optional(line) : std::nullopt;
}

[[noreturn]] void fail_outside_record(const TextSource& source, std::string_view line,
                                      std::string_view opener) {
  source.fail(fmt::format("{} stands outside a record, which starts with {}. The file is damaged.",
                          excerpt(line), opener));
}

void add_ris_paper(const TaggedRecord& record, const TextSource& source, ParsedRecords& parsed) {
  PaperRecord paper;
  // A1 is a synonym of AU, except that Web of Science keeps it for groups.
  const bool wos = record.first("AN").starts_with("WOS:");
  add_names(paper, split_joined_names(record.all("AU")), NameStyle::surname_first);
  const bool beside_people = !paper.authors.empty();
  for (const std::string_view name : split_joined_names(record.all("A1"))) {
    const bool group = wos || (beside_people && !contains(name, ","));
    add_names(paper, {name}, group ? NameStyle::group : NameStyle::surname_first);
  }
  for (const std::string_view tag : {"PY", "Y1", "DA"}) {
    if (paper.year == kNoYear) paper.year = year_in(record.first(tag));
  }
  record.copy_into(paper,
                   {{PaperField::title, record.first("TY") == "BOOK" ? "TI T1 CT BT" : "TI T1 CT"},
                    {PaperField::venue, "T2 JF JO JA J2 BT"},
                    {PaperField::doi, "DO DI"},
                    {PaperField::keywords, "KW"},
                    // Other databases put other things in M3.
                    {PaperField::type, record.first("DB") == "Scopus" ? "M3 TY" : "TY"},
                    {PaperField::abstract, "AB N2"},
                    {PaperField::references, "CR"},
                    {PaperField::source_ids, "AN ID"}},
                   parsed);
  // Scopus lists the references in a note.
  for (std::string_view note : record.all("N1")) {
    if (take_until(note, ':') == "References") paper.add_list(PaperField::references, note);
  }
  Affiliations affiliations(parsed);
  for (const std::string_view address : record.all("AD"))
    affiliations.add_address(Affiliations::kWholePaper, address);
  affiliations.move_into(paper);
  parsed.add_paper(paper, source);
}

void add_wos_paper(const TaggedRecord& record, const TextSource& source, ParsedRecords& parsed) {
  PaperRecord paper;
  add_names(paper, record.all("AF AU"), NameStyle::surname_first);
  assign_listed_orcids(record.first("OI"), paper);
  paper.year = year_in(record.first("PY EA"));
  record.copy_into(paper,
                   {{PaperField::title, "TI"},
                    {PaperField::venue, "SO"},
                    {PaperField::doi, "DI"},
                    {PaperField::keywords, "DE ID"},
                    {PaperField::type, "DT"},
                    {PaperField::abstract, "AB"},
                    {PaperField::references, "CR"},
                    {PaperField::source_ids, "UT"}},
                   parsed);
  Affiliations affiliations(parsed);
  affiliations.add_bracketed(paper, record.joined("C1"), record.first("C3"));
  affiliations.move_into(paper);
  add_names(paper, record.all("CA"), NameStyle::group);
  parsed.add_paper(paper, source);
}

void add_medline_paper(const TaggedRecord& record, const TextSource& source,
                       ParsedRecords& parsed) {
  PaperRecord paper;
  Affiliations affiliations(parsed);
  const std::string_view author_tag = record.first("FAU").empty() ? "AU" : "FAU";
  bool after_author = false;
  std::vector<OrcidClaim> orcids;
  for (const auto& [tag, value] : record.fields()) {
    if (tag == author_tag) add_names(paper, {value}, NameStyle::surname_first);
    if (is_one_of(tag, "FAU AU FIR IR CN FED ED")) after_author = tag.ends_with("AU");
    if (tag == "AUID" && after_author && !paper.authors.empty() && value.starts_with("ORCID"))
      orcids.emplace_back(paper.authors.size() - 1, value);
    if (tag == "AD" && (after_author || paper.authors.empty())) {
      // Old records have one address, the first author's, before the authors.
      for (const std::string_view address : split(value, ";")) {
        affiliations.add_address(std::max<std::size_t>(paper.authors.size(), 1) - 1, address);
      }
    }
    if ((tag == "AID" || tag == "LID") && value.ends_with("[doi]")) {
      paper.add(PaperField::doi, std::string_view(value).substr(0, value.size() - 5));
    }
  }
  assign_orcids(orcids, paper);
  paper.year = year_in(record.first("DP"));
  record.copy_into(paper,
                   {{PaperField::title, "TI BTI"},
                    {PaperField::venue, "JT TA BTI"},
                    {PaperField::abstract, "AB OAB"},
                    {PaperField::source_ids, "PMID"}},
                   parsed);
  paper.add(PaperField::type, paper.keep(record.joined("PT")));
  std::string keywords = record.joined("OT MH");
  std::erase(keywords, '*');
  paper.add_list(PaperField::keywords, keywords);
  affiliations.move_into(paper);
  add_names(paper, record.all("CN"), NameStyle::group);
  parsed.add_paper(paper, source);
}

}  // namespace

std::string_view ris_tag(std::string_view line) {
  return ris_value(line) ? line.substr(0, 2) : "";
}

void read_ris(TextSource& source, ParsedRecords& parsed) {
  TaggedRecord record(source);
  for (std::string_view line; source.next_line(line);) {
    const std::string_view tag = ris_tag(line);
    if (tag == "TY") record.require_closed();
    if (tag.empty()) {
      // Between records, vendors print numbers and links.
      if (!record.open() || trim(line).empty()) continue;
      // EndNote tags only the first of several names, keywords or addresses.
      const auto& [last, value] = record.fields().back();
      const bool item = is_one_of(last, "AU A1 KW") || (last == "AD" && value.ends_with('.'));
      item ? record.add(std::string(last), line) : record.continue_with(line);
    } else if (!record.open() && tag != "TY") {
      fail_outside_record(source, line, "TY");
    } else if (tag == "ER") {
      add_ris_paper(record, source, parsed);
      record.clear();
    } else {
      record.add(tag, ris_value(line).value_or(""));
    }
  }
  record.require_closed();
}

void read_wos(TextSource& source, ParsedRecords& parsed) {
  TaggedRecord record(source);
  bool needs_end = false;
  for (std::string_view line; source.next_line(line);) {
    if (trim(line).empty()) continue;
    const std::string_view tag = line.substr(0, 2);
    if (is_one_of(tag, "FN VR EF")) {
      record.require_closed();
      needs_end = tag != "EF" || contains(line, "FN ");
    } else if (!record.open() && tag != "PT") {
      if (parsed.papers.size() > 0 || needs_end) fail_outside_record(source, line, "PT");
    } else if (tag == "  ") {
      // These fields have one item on each line. The others are wrapped.
      const std::string last = record.fields().back().tag;
      is_one_of(last, "AU AF CA C1 CR") ? record.add(last, line) : record.continue_with(line);
    } else if (tag == "ER") {
      add_wos_paper(record, source, parsed);
      record.clear();
    } else if (starts_with_tag(line)) {
      if (tag == "PT") record.require_closed();
      record.add(tag, line.substr(2));
    } else {
      source.fail(fmt::format("{} is no field of a Web of Science record.", excerpt(line)));
    }
  }
  record.require_closed();
  if (needs_end)
    source.fail("the file is truncated: it lacks the closing EF line. Export it again.");
}

void read_medline(TextSource& source, ParsedRecords& parsed) {
  TaggedRecord record(source);
  bool sourced = false;
  for (std::string_view line; source.next_line(line);) {
    if (trim(line).empty()) continue;
    const bool tagged = line.size() > 4 && is_upper(line[0]) && line[4] == '-';
    if (line.starts_with("PMID-") && record.open()) {
      sourced = !record.first("SO").empty();
      add_medline_paper(record, source, parsed);
      record.clear();
    }
    if (!record.open() && !line.starts_with("PMID-")) {
      if (tagged) fail_outside_record(source, line, "PMID");
    } else if (tagged) {
      record.add(trim(line.substr(0, 4)), line.substr(5));
    } else if (line.starts_with(' ')) {
      record.continue_with(line);
    } else {
      source.fail(fmt::format(
          "{} is no field of a MEDLINE record. The file is truncated or damaged.", excerpt(line)));
    }
  }
  // The format has no end mark, but SO closes the record of every article.
  if (sourced && record.first("SO BTI").empty()) {
    source.fail(
        "the file is truncated: its last record lacks the closing SO line. Export it again.");
  }
  if (record.open()) add_medline_paper(record, source, parsed);
}

}  // namespace tiecast
