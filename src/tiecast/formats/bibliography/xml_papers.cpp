// Papers in XML, in any dialect.

#include <algorithm>
#include <string>
#include <unordered_map>

#include "tiecast/base/limits.hpp"
#include "tiecast/files/xml.hpp"
#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/bibliography/author_cells.hpp"
#include "tiecast/formats/bibliography/name_marks.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"
#include "tiecast/formats/bibliography/printed_authors.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/bibliography/xml_dialects.hpp"

namespace tiecast {
namespace {

class XmlPaperHandler : public XmlHandler {
 public:
  XmlPaperHandler(const XmlDialect& dialect, const TextSource& source, ParsedRecords& parsed)
      : dialect_(dialect),
        source_(source),
        parsed_(parsed),
        qualifiers_(split_words(dialect.qualifiers)),
        joined_(parsed.options.author_separator),
        affiliations_(parsed) {
    for (const XmlRule& rule : dialect.rules) {
      for (const std::string_view path : split_words(rule.paths))
        rules_.emplace(path.substr(path.rfind('/') + 1), std::pair(path, &rule));
    }
  }

  bool open(const XmlElement& e) override {
    if (open_.empty() && !is_one_of(e.name, dialect_.records)) return false;
    const std::size_t start = path_.size();
    path_.append("/").append(e.name);
    for (std::size_t i = 0; !e.attributes.empty() && i < qualifiers_.size(); ++i) {
      const std::string_view value = e[qualifiers_[i]];
      if (!value.empty() && value != "Y") path_.append("[").append(value) += ']';
    }
    const XmlRule* rule = rule_at(start);
    open_.emplace_back(start, rule);
    if (rule == nullptr) return false;
    if (rule->role == XmlRule::person) person_.emplace();
    if (!rule->attribute.empty()) take(*rule, e[rule->attribute], e.line);
    return rule->role != XmlRule::person && rule->attribute.empty();
  }

  void close(const XmlElement& e, std::string_view text) override {
    if (open_.empty()) return;
    const auto [start, rule] = open_.back();
    open_.pop_back();
    path_.resize(start);
    if (rule != nullptr) rule->role == XmlRule::person ? add_person() : take(*rule, text, e.line);
    if (open_.empty()) add_paper();
  }

 private:
  struct Person {
    std::string_view surname, given, suffix, group;
  };

  /// For the element whose name starts after `start` in the path.
  [[nodiscard]] const XmlRule* rule_at(std::size_t start) const {
    const auto [first, last] = rules_.equal_range(std::string_view(path_).substr(start + 1));
    for (auto entry = first; entry != last; ++entry) {
      const auto [path, rule] = entry->second;
      if (path_.ends_with(path) && path_[path_.size() - path.size() - 1] == '/') return rule;
    }
    return nullptr;
  }

  std::string_view kept(std::string_view text) {
    std::string plain;
    append_squeezed(plain, text);
    return paper_.keep(std::move(plain));
  }

  void take_part_of_person(const XmlRule& rule, std::string_view text) {
    const std::size_t position = paper_.authors.size();
    if (rule.role == XmlRule::surname) person_->surname = kept(text);
    if (rule.role == XmlRule::given && person_->given.empty()) person_->given = kept(text);
    if (rule.role == XmlRule::suffix) person_->suffix = kept(text);
    if (rule.role == XmlRule::group) person_->group = kept(text);
    if (rule.role == XmlRule::orcid) orcids_.emplace_back(position, kept(text));
    if (rule.role != XmlRule::address) return;
    for (const std::string_view address : split(text, ";"))
      affiliations_.add_address(position, address);
  }

  void take_field(const XmlRule& rule, std::string_view text) {
    if (!parsed_.wants(rule.target)) return;
    if (rule.role == XmlRule::joined) {
      std::string& all = joined_texts_[rule.target];
      if (all.size() > limits::kFieldBytes) source_.fail_too_long(source_.line());
      all.append(all.empty() ? "" : rule.target == PaperField::abstract ? " " : "; ").append(text);
    } else if (spec_of(rule.target).shape != FieldSpec::text) {
      paper_.add_list(rule.target, kept(text));
    } else if (paper_.text(rule.target).empty()) {
      paper_.add(rule.target, kept(text));
    }
  }

  void take(const XmlRule& rule, std::string_view text, std::uint64_t line) {
    if (trim(text).empty()) return;
    if (rule.role == XmlRule::field || rule.role == XmlRule::joined) {
      take_field(rule, trim(text));
    } else if (rule.role == XmlRule::year) {
      if (paper_.year == kNoYear) paper_.year = parsed_.years.read(text, source_, line);
    } else if (rule.role == XmlRule::name) {
      for (const std::string_view name : joined_.split(kept(text), false)) {
        paper_.authors.push_back(
            {name, {}, is_endnote_group(name) ? NameStyle::group : NameStyle::surname_first});
      }
    } else if (rule.role == XmlRule::addresses) {
      add_address_lines(trim(text));
    } else if (person_) {
      take_part_of_person(rule, text);
    }
  }

  // An indented line goes on with the one before.
  void add_address_lines(std::string_view text) {
    std::string list(text);
    for (std::size_t i = 0; i + 1 < list.size(); ++i) {
      if ((list[i] == '\r' || list[i] == '\n') && !is_blank(list[i + 1])) list[i] = ';';
    }
    affiliations_.add_bracketed(paper_, list);
  }

  void add_person() {
    const Person person = std::exchange(person_, {}).value_or(Person{});
    const std::string name =
        inverted_name(inverted_name(person.surname, person.given), person.suffix);
    paper_.authors.push_back(name.empty()
                                 ? Spelling{person.group, {}, NameStyle::group}
                                 : Spelling{paper_.keep(name), {}, NameStyle::surname_first});
  }

  void add_paper() {
    for (const FieldSpec& spec : kPaperFields) {
      std::string& all = joined_texts_[spec.field];
      if (!all.empty()) paper_.add(spec.field, kept(std::exchange(all, {})));
    }
    // A whole book has only its own title.
    if (paper_.text(PaperField::title).empty())
      paper_.add(PaperField::title, paper_.text(PaperField::venue));
    assign_orcids(std::exchange(orcids_, {}), paper_);
    affiliations_.move_into(paper_);
    parsed_.add_paper(paper_, source_);
    paper_.clear();
  }

  const XmlDialect& dialect_;
  const TextSource& source_;
  ParsedRecords& parsed_;
  Fields qualifiers_;
  /// By the last element of their path.
  std::unordered_multimap<std::string_view, std::pair<std::string_view, const XmlRule*>> rules_;
  JoinedNames joined_;
  /// From the record down, with where each element starts in it and that element's rule.
  std::string path_;
  std::vector<std::pair<std::size_t, const XmlRule*>> open_;
  PaperRecord paper_;
  Affiliations affiliations_;
  std::optional<Person> person_;
  std::vector<OrcidClaim> orcids_;
  ByField<std::string> joined_texts_;
};

}  // namespace

void read_xml_papers(const XmlDialect& dialect, TextSource& source, ParsedRecords& parsed) {
  XmlPaperHandler handler(dialect, source, parsed);
  parse_xml(source, handler);
}

}  // namespace tiecast
