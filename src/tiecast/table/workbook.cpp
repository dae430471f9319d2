#include "tiecast/table/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"
#include "tiecast/base/lists.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/files/xml.hpp"

namespace tiecast {
namespace {

constexpr std::int64_t kSheetRows = 1 << 20;

// The built-in formats that show a year. Those from 27 on are East Asian.
constexpr std::string_view kDateFormats = "14 15 16 17 22 27 28 29 30 31 36 50 51 54 57 58";

/// Undoes the escape "_x000D_", which stands for any character that XML would not keep.
std::string unescaped_cell(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; (at = text.find("_x")) != std::string_view::npos;) {
    const bool whole = text.size() >= at + 7 && text[at + 6] == '_' &&
                       text.find_first_not_of("0123456789ABCDEFabcdef", at + 2) == at + 6;
    const std::string code = whole ? fmt::format("&#x{};", text.substr(at + 2, 4)) : "";
    const std::string character = decode_entities(code);
    const bool escape = character != code;
    plain.append(text.substr(0, at)).append(escape ? character : "_");
    text.remove_prefix(at + (escape ? 7 : 1));
  }
  return plain.append(text);
}

/// What the small parts say: the sheets' order and files, the shared strings and the date styles.
struct WorkbookIndex : XmlHandler {
  struct Sheet {
    std::string name;
    std::string relation;
  };
  std::vector<Sheet> sheets;
  std::map<std::string, std::string> targets;
  Strings::Builder strings;
  std::map<std::string, bool> custom_dates;
  std::vector<bool> date_styles;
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
      date_styles.push_back(is_one_of(e["numFmtId"], kDateFormats) ||
                            custom_dates[std::string(e["numFmtId"])]);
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

class SheetToCsv : public XmlHandler {
 public:
  SheetToCsv(const WorkbookIndex& index, const TextSource& source, std::size_t largest)
      : index_(index), source_(source), largest_(largest) {}

  bool open(const XmlElement& e) override {
    if (e.name == "row") {
      const std::int64_t row = parse_integer(e["r"]).value_or(row_ + 1);
      if (row <= row_ || row > kSheetRows) fail("the sheet's rows are out of order or range.");
      csv.append(row - row_ - 1, '\n');
      row_ = row;
      column_ = written_ = 0;
    } else if (e.name == "c") {
      std::size_t column = 0;
      for (const char c : e["r"].substr(0, 4))
        column = is_upper(c) ? 26 * column + (c - 'A' + 1) : column;
      column_ = std::max(column, column_ + 1);
      if (column_ > limits::kColumns) fail("the sheet has too many columns.");
      type_ = e["t"];
      const auto style = static_cast<std::size_t>(parse_integer(e["s"]).value_or(0));
      is_date_ = style < index_.date_styles.size() && index_.date_styles[style];
      value_.clear();
    }
    if (e.name == "rPh") in_phonetics_ = true;
    return e.name == "v" || (e.name == "t" && !in_phonetics_);
  }

  void close(const XmlElement& e, std::string_view text) override {
    value_ += text;
    if (e.name == "rPh") in_phonetics_ = false;
    if (e.name == "c" && !value_.empty()) write_cell(cell_text());
    if (e.name != "row") return;
    // A sheet leaves out empty cells, which in CSV would look like a row cut short.
    width_ = std::max(width_, written_);
    if (written_ > 0) csv.append(width_ - written_, ',');
    csv += '\n';
    if (csv.size() > largest_) fail("the sheet expands beyond the limit. Save it as CSV.");
  }

  std::string csv;

 private:
  [[noreturn]] void fail(std::string_view cause) const { source_.fail_at(row_, cause); }

  [[nodiscard]] std::string cell_text() const {
    if (type_ == "s") {
      const auto number = static_cast<std::size_t>(parse_integer(value_).value_or(-1));
      if (number >= index_.strings.size())
        fail("a cell's text is missing: the workbook is damaged.");
      return std::string(index_.strings[number]);
    }
    const auto serial = type_.empty() || type_ == "n" ? parse_number(value_) : std::nullopt;
    if (!serial) return value_;
    if (!is_date_ || *serial < 0 || *serial > 1e6) {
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

  void write_cell(std::string_view text) {
    csv.append(column_ - std::max<std::size_t>(written_, 1), ',');
    written_ = column_;
    csv += '"';
    for (const char c : unescaped_cell(trim(text))) csv.append(c == '"' ? 2 : 1, c);
    csv += '"';
    if (csv.size() > largest_) fail("the sheet expands beyond the limit. Save it as CSV.");
  }

  const WorkbookIndex& index_;
  const TextSource& source_;
  std::size_t largest_;
  std::int64_t row_ = 0;
  std::size_t column_ = 0;
  std::size_t written_ = 0;
  std::size_t width_ = 0;
  std::string type_;
  std::string value_;
  bool is_date_ = false;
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

std::string Workbook::first_sheet(const Context& context) const {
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
    SheetToCsv cells(index, source,
                     std::min(limits::kExpansionAllowance + 20 * bytes_, limits::kDocumentBytes));
    parse_xml(source, cells);
    if (trim(cells.csv).empty()) continue;
    if (index.sheets.size() > 1) {
      context.note(fmt::format("Read only the sheet {} of {}.", excerpt(sheet.name), name_));
    }
    return std::move(cells.csv);
  }
  throw InputError(
      fmt::format("{} is an empty or damaged workbook. Save it again, as xlsx or CSV.", name_));
}

}  // namespace tiecast
