// Records of tagged lines, in any dialect.

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/limits.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/bibliography/tagged_dialects.hpp"

namespace tiecast {
namespace {

class TaggedReader {
 public:
  TaggedReader(const TaggedDialect& dialect, TextSource& source, ParsedRecords& parsed)
      : dialect_(dialect),
        source_(source),
        parsed_(parsed),
        joined_(parsed.options.author_separator) {
    // The first few hundred records show the habits of the file's writer.
    constexpr std::size_t kSurveyedBytes = std::size_t{256} << 10;
    for (std::string_view head = source.head().substr(0, kSurveyedBytes); !head.empty();) {
      const std::optional<TaggedLine> line = dialect.split(take_until(head, '\n'));
      if (!line) continue;
      has_openers_ |= line->tag == dialect.opener;
      if (dialect.joins_names && is_one_of(line->tag, dialect.authors)) joined_.learn(line->value);
    }
  }

  void read() {
    bool after_gap = false;
    for (std::string_view line; source_.next_line(line);) {
      if (trim(line).empty()) {
        after_gap = true;
        continue;
      }
      const std::optional<TaggedLine> tagged = dialect_.split(line);
      tagged ? read_tagged(*tagged, line, after_gap) : read_untagged(line);
      after_gap = false;
    }
    if (needs_last_tag_ && record_.first(dialect_.last_tags).empty()) {
      source_.fail(fmt::format(
          "the file is truncated: its last record lacks the closing {} line. Export it again.",
          split_words(dialect_.last_tags).front()));
    }
    end_record();
    if (!needs_file_closer_) return;
    source_.fail(
        fmt::format("the file is truncated: it lacks the closing {} line. Export it again.",
                    dialect_.file_closer));
  }

 private:
  [[nodiscard]] bool open() const { return !record_.fields.empty(); }
  [[nodiscard]] bool has_authors() const { return record_.find(dialect_.authors) != nullptr; }

  void add(std::string_view tag, std::string_view value) {
    has_opener_ |= tag == dialect_.opener;
    record_.fields.push_back({std::string(tag), std::string(trim(value)), source_.line()});
  }

  [[noreturn]] void fail_outside_record(std::string_view line, std::uint64_t number) const {
    source_.fail_at(
        number,
        fmt::format("{} stands outside a record, which starts with {}. The file is damaged.",
                    excerpt(line), dialect_.opener));
  }

  void read_tagged(const TaggedLine& tagged, std::string_view line, bool after_gap) {
    const auto [tag, value] = tagged;
    if (!dialect_.frame.empty() && is_one_of(tag, dialect_.frame)) {
      end_record();
      // Files that were joined with `cat` have the next one's first line after the end mark.
      needs_file_closer_ =
          !dialect_.file_closer.empty() && (tag != dialect_.file_closer || contains(line, "FN "));
    } else if (tag == dialect_.opener) {
      // Some writers put the opener after the authors.
      if (has_opener_ || !has_authors() || (after_gap && dialect_.closer.empty())) end_record();
      add(tag, value);
    } else if (!open() && dialect_.indents) {
      if (records_ > 0 || needs_file_closer_ || dialect_.closer.empty())
        fail_outside_record(line, source_.line());
    } else if (tag == dialect_.closer) {
      if (!open()) fail_outside_record(line, source_.line());
      if (!has_opener_ && has_openers_ && !has_authors())
        fail_outside_record(record_.fields[0].value, record_.fields[0].line);
      add_paper();
    } else {
      const bool starts_with_opener = open() && record_.fields[0].tag == dialect_.opener;
      if (after_gap && dialect_.closer.empty() && !starts_with_opener) end_record();
      add(tag, value);
    }
  }

  void read_untagged(std::string_view line) {
    // Between records, vendors print numbers and links.
    if (!open()) {
      if (dialect_.indents && !dialect_.closer.empty() && (records_ > 0 || needs_file_closer_))
        fail_outside_record(line, source_.line());
      return;
    }
    if (dialect_.indents && !line.starts_with(' ')) {
      source_.fail(fmt::format("{} is no field of {}. The file is truncated or damaged.",
                               excerpt(line), dialect_.title));
    }
    auto& [tag, value, number] = record_.fields.back();
    // A writer that wraps its lines may break a name or an address after a comma.
    const bool wrapped = !dialect_.indents && value.ends_with(',') && tag != "KW";
    if (is_one_of(tag, dialect_.itemised) && !wrapped) return add(std::string(tag), line);
    if (value.size() > limits::kFieldBytes) source_.fail_too_long(source_.line());
    value.append(value.empty() ? "" : " ").append(trim(line));
  }

  /// Where no closer has come. Tags without an opener or authors are a vendor's remarks.
  void end_record() {
    if (!has_opener_ && !has_authors()) return record_.fields.clear();
    if (dialect_.closer.empty()) return add_paper();
    source_.fail(
        fmt::format("the record that starts on line {} has no {} line to end it. The "
                    "file is truncated or damaged: export it again.",
                    record_.fields[0].line, dialect_.closer));
  }

  void add_fields(PaperRecord& paper) const {
    for (const auto& [wanted, tags] : dialect_.fields) {
      if (!parsed_.wants(wanted)) continue;
      if (spec_of(wanted).shape == FieldSpec::text) {
        paper.add(wanted, record_.first(tags));
        continue;
      }
      for (const TaggedRecord::Field& field : record_.fields) {
        if (!field.is_among(tags)) continue;
        // Each reference has a line of its own.
        wanted == PaperField::references ? paper.add(wanted, field.value)
                                         : paper.add_list(wanted, field.value);
      }
    }
  }

  void add_paper() {
    TaggedPaper made{record_, joined_, parsed_};
    const Fields names = record_.all(dialect_.authors);
    if (!dialect_.joins_names) made.add_names(names, dialect_.style);
    for (std::size_t i = 0; dialect_.joins_names && i < names.size(); ++i)
      made.add_names(joined_.split(names[i], names.size() == 1), dialect_.style);
    for (const std::string_view tag : split_words(dialect_.years)) {
      const TaggedRecord::Field* date = made.paper.year == kNoYear ? record_.find(tag) : nullptr;
      if (date != nullptr) made.paper.year = parsed_.years.read(date->value, source_, date->line);
    }
    add_fields(made.paper);
    for (const std::string_view addresses : record_.all(dialect_.addresses))
      made.affiliations.add_bracketed(made.paper, addresses);
    if (dialect_.refine != nullptr) dialect_.refine(made);
    made.affiliations.move_into(made.paper);
    made.add_names(record_.all(dialect_.groups), NameStyle::group);
    parsed_.add_paper(made.paper, source_);
    needs_last_tag_ = !record_.first(dialect_.last_tags.substr(0, 2)).empty();
    record_.fields.clear();
    has_opener_ = false;
    ++records_;
  }

  const TaggedDialect& dialect_;
  TextSource& source_;
  ParsedRecords& parsed_;
  JoinedNames joined_;
  TaggedRecord record_;
  std::uint64_t records_ = 0;
  /// Of this record, and of the file's first records.
  bool has_opener_ = false;
  bool has_openers_ = false;
  bool needs_file_closer_ = false;
  bool needs_last_tag_ = false;
};

}  // namespace

void read_tagged(const TaggedDialect& dialect, TextSource& source, ParsedRecords& parsed) {
  TaggedReader(dialect, source, parsed).read();
}

}  // namespace tiecast
