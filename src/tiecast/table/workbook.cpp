#include "tiecast/table/workbook.hpp"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <vector>

#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"
#include "tiecast/base/lists.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/files/xml.hpp"
#include "tiecast/table/workbook_writer.hpp"

namespace tiecast {
namespace {

// The built-in formats that show a year. Those from 27 on are East Asian.
constexpr std::string_view kDateFormats = "14 15 16 17 22 27 28 29 30 31 36 50 51 54 57 58";

constexpr std::string_view kTextFormat = "49";

/// Undoes the escape "_x000D_", which stands for any character that XML would not keep.
std::string unescaped_cell(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; (at = text.find("_x")) != std::string_view::npos;) {
    const bool whole = text.size() >= at + 7 && text[at + 6] == '_' &&
                       text.find_first_not_of("0123456789ABCDEFabcdef", at + 2) == at + 6;
    std::uint16_t unit = 0;
    if (whole) std::from_chars(text.data() + at + 2, text.data() + at + 6, unit, 16);
    plain.append(text.substr(0, whole ? at : at + 1));
    if (whole) icu::UnicodeString(static_cast<char16_t>(unit)).toUTF8String(plain);
    text.remove_prefix(at + (whole ? 7 : 1));
  }
  return plain.append(text);
}

/// What the small parts say: the sheets' order and files, the shared strings and the styles.
struct WorkbookIndex : XmlHandler {
  struct Sheet {
    std::string name;
    std::string relation;
  };
  std::vector<Sheet> sheets;
  std::map<std::string, std::string> targets;
  Strings::Builder strings;
  std::map<std::string, bool> custom_dates;
  enum class Style : std::uint8_t { other, date, text };
  std::vector<Style> styles;
  bool from_1904 = false;

  bool open(const XmlElement& e) override {
    if (e.name == "sheet" && !is_one_of(e["state"], "hidden veryHidden")) {
      sheets.push_back({std::string(e["name"]), std::string(e["id"])});
    }
    if (e.name == "Relationship") targets[std::string(e["Id"])] = e["Target"];
    if (e.name == "workbookPr") from_1904 = is_one_of(e["date1904"], "1 true");
    if (e.name == "numFmt")
      custom_dates[std::string(e["numFmtId"])] = contains(ascii_lower(e["formatCode"]), "yy");
    if (e.depth == 2) in_cell_styles_ = e.name == "cellXfs";
    if (e.name == "xf" && in_cell_styles_) {
      const std::string format(e["numFmtId"]);
      const Style plain = format == kTextFormat ? Style::text : Style::other;
      styles.push_back(is_one_of(format, kDateFormats) || custom_dates[format] ? Style::date
                                                                               : plain);
    }
    if (e.depth == 3) in_phonetics_ = e.name == "rPh";
    return e.name == "t" && !in_phonetics_;
  }

  void close(const XmlElement& e, std::string_view text) override {
    string_ += text;
    if (e.name != "si") return;
    strings.add(string_);
    string_.clear();
  }

 private:
  bool in_cell_styles_ = false;
  bool in_phonetics_ = false;
  std::string string_;
};

/// The two parts of a reference such as "B7". Both count from 1, and are 0 where it has none.
std::size_t column_in(std::string_view reference) {
  std::size_t column = 0;
  for (const char c : reference.substr(0, 4))
    column = is_upper(c) ? 26 * column + (c - 'A' + 1) : column;
  return column;
}

std::uint32_t row_in(std::string_view reference) {
  const std::string_view digits = reference.substr(reference.find_last_not_of("0123456789") + 1);
  return static_cast<std::uint32_t>(parse_integer(digits.substr(0, 9)).value_or(0));
}

class SheetParser : public XmlHandler {
 public:
  SheetParser(const WorkbookIndex& index, SheetRows& rows, std::size_t largest)
      : index_(index), rows_(rows), largest_(largest) {}

  bool open(const XmlElement& e) override {
    if (e.name == "row") {
      const std::int64_t row = parse_integer(e["r"]).value_or(row_ + 1);
      if (row <= row_ || row > static_cast<std::int64_t>(kSheetRows))
        fail("the sheet's rows are out of order or range.");
      row_ = row;
      column_ = 0;
      grow(width_);
    } else if (e.name == "c") {
      column_ = std::max(column_in(e["r"]), column_ + 1);
      if (column_ > limits::kColumns) fail("the sheet has too many columns.");
      type_ = e["t"];
      const auto style = static_cast<std::size_t>(parse_integer(e["s"]).value_or(0));
      style_ = style < index_.styles.size() ? index_.styles[style] : Style::other;
      value_.clear();
      has_formula_ = false;
    } else if (e.name == "f") {
      has_formula_ = true;
    } else if (e.name == "mergeCell") {
      const Fields corners = split(e["ref"], ":");
      if (column_in(corners[0]) > 0 && row_in(corners[0]) < row_in(corners.back()))
        merges_.push_back({column_in(corners[0]) - 1, row_in(corners[0]), row_in(corners.back())});
    }
    if (e.name == "rPh") in_phonetics_ = true;
    return e.name == "v" || (e.name == "t" && !in_phonetics_);
  }

  void close(const XmlElement& e, std::string_view text) override {
    value_ += text;
    if (e.name == "rPh") in_phonetics_ = false;
    if (e.name == "c" && !value_.empty()) add_cell();
    // A formula that gives empty text has the type "str".
    if (e.name == "c" && value_.empty() && has_formula_ && type_ != "str")
      rows_.add_formula(static_cast<std::uint32_t>(row_), column_ - 1);
    if (e.depth == 1) rows_.fill_down(merges_, [&](std::size_t bytes) { grow(bytes); });
  }

 private:
  using Style = WorkbookIndex::Style;

  [[noreturn]] void fail(std::string_view cause) const { rows_.fail_at(row_, cause); }

  void grow(std::size_t bytes) {
    size_ += bytes;
    if (size_ > largest_) fail("the sheet expands beyond the limit. Save it as CSV.");
  }

  [[nodiscard]] bool is_number() const { return type_.empty() || type_ == "n"; }

  [[nodiscard]] std::string cell_text() const {
    if (type_ == "s") {
      const auto number = static_cast<std::size_t>(parse_integer(value_).value_or(-1));
      if (number >= index_.strings.size())
        fail("a cell's text is missing: the workbook is damaged.");
      return std::string(index_.strings[number]);
    }
    const auto serial = is_number() ? parse_number(value_) : std::nullopt;
    if (!serial) return value_;
    if (style_ != Style::date || *serial < 0 || *serial > 1e6) {
      // An id may be stored as "7.0" or "5.7203908624E10", and is shown as a whole number.
      const bool whole = std::abs(*serial) < 1e15 && *serial == std::trunc(*serial);
      return whole ? std::to_string(static_cast<std::int64_t>(*serial)) : value_;
    }
    using namespace std::chrono;
    const sys_days epoch = index_.from_1904 ? 1904y / January / 1 : 1899y / December / 30;
    const year_month_day date = epoch + days(static_cast<int>(*serial));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  }

  void add_cell() {
    const std::string held = cell_text();
    // Spaces around typed text are slips. workbook_writer marks its own as meant.
    const bool exact = type_ == "inlineStr" && style_ == Style::text;
    const std::string text = unescaped_cell(exact ? std::string_view(held) : trim(held));
    if (text.empty()) return;
    grow(text.size());
    width_ = std::max(width_, column_);
    rows_.add(static_cast<std::uint32_t>(row_), column_ - 1, text, is_number());
  }

  const WorkbookIndex& index_;
  SheetRows& rows_;
  std::size_t largest_;
  /// About the bytes that the cells so far would take as CSV.
  std::size_t size_ = 0;
  std::int64_t row_ = 0;
  std::size_t column_ = 0;
  std::size_t width_ = 0;
  std::string type_;
  std::string value_;
  Style style_ = Style::other;
  bool has_formula_ = false;
  std::vector<SheetRows::Merge> merges_;
  bool in_phonetics_ = false;
};

}  // namespace

bool Workbook::take(const ArchiveMember& member) {
  const std::string& path = member.name;
  const std::string_view folder = std::string_view(path).substr(0, path.find('/'));
  if (!is_one_of(folder, "xl _rels docProps docMetadata customXml [Content_Types].xml"))
    return false;
  seen_ = true;
  if (!path.starts_with("xl/") || !(path.ends_with(".xml") || path.ends_with(".rels"))) return true;
  std::string& part = parts_[path];
  for (auto block = member.blocks(); !block.empty(); block = member.blocks()) {
    bytes_ += block.size();
    if (bytes_ > limits::kDocumentBytes) {
      throw InputError(fmt::format("{} holds more than the limit of {} MB. Save it as CSV.", name_,
                                   limits::kDocumentBytes >> 20));
    }
    part += block;
  }
  return true;
}

SheetRows Workbook::first_sheet(const Context& context) const {
  WorkbookIndex index;
  for (const char* path :
       {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml", "xl/styles.xml"}) {
    if (!parts_.contains(path)) continue;
    TextSource source(name_ + ':' + path, blocks_of(parts_.at(path)));
    parse_xml(source, index);
  }
  for (const WorkbookIndex::Sheet& sheet : index.sheets) {
    context.check_cancelled();
    const std::string& target = index.targets[sheet.relation];
    const auto part = parts_.find(target.starts_with('/') ? target.substr(1) : "xl/" + target);
    if (part == parts_.end()) break;
    TextSource source(name_, blocks_of(part->second));
    SheetRows rows(name_);
    SheetParser cells(index, rows,
                      std::min(limits::kExpansionAllowance + 20 * bytes_, limits::kDocumentBytes));
    parse_xml(source, cells);
    if (rows.empty()) continue;
    if (index.sheets.size() > 1) {
      context.note(fmt::format("Read only the sheet {} of {}.", excerpt(sheet.name), name_));
    }
    return rows;
  }
  throw InputError(
      fmt::format("{} is an empty or damaged workbook. Save it again, as xlsx or CSV.", name_));
}

}  // namespace tiecast
