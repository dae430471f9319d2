// The parts and their markup are those of ECMA-376 (Office Open XML), part 1, section 18.

#include "tiecast/table/workbook_writer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <exception>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kSheetSchema =
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view kRelationSchema =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

// Style 1 is the format Text, under which Excel runs no cell even after an edit. 2 is that in bold.
constexpr std::string_view kSheetStyles =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>)"
    R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill>)"
    R"(<fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border/></borders>)"
    R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0"/></cellStyleXfs>)"
    R"(<cellXfs count="3"><xf numFmtId="0" fontId="0" xfId="0"/>)"
    R"(<xf numFmtId="49" fontId="0" xfId="0" applyNumberFormat="1"/>)"
    R"(<xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>)"
    R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

/// A zip archive whose members are written as they come.
class ZipWriter {
 public:
  explicit ZipWriter(Output& output) : output_(output) {
    archive_write_set_format_zip(zip_.get());
    // Spreadsheets differ on Zip64, which libarchive would use for any member of unknown size.
    archive_write_set_format_option(zip_.get(), "zip", "zip64", nullptr);
    archive_write_set_format_option(zip_.get(), "zip", "compression-level", "3");
    archive_write_set_bytes_in_last_block(zip_.get(), 1);
    check(archive_write_open(zip_.get(), this, nullptr, pass_on, nullptr));
  }
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  // Freeing an open archive ends it, and one that was cut short must not look whole.
  ~ZipWriter() { abandoned_ = true; }

  void start_xml(const std::string& name) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    check(archive_write_header(zip_.get(), entry.get()));
    write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
  }
  void write(std::string_view bytes) {
    check(archive_write_data(zip_.get(), bytes.data(), bytes.size()));
  }
  void close() { check(archive_write_close(zip_.get())); }

 private:
  static la_ssize_t pass_on(archive* /*zip*/, void* self, const void* bytes, std::size_t size) {
    auto& writer = *static_cast<ZipWriter*>(self);
    try {
      if (!writer.abandoned_) writer.output_.write({static_cast<const char*>(bytes), size});
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      writer.failure_ = std::current_exception();
      writer.abandoned_ = true;
      return -1;
    }
  }
  void check(la_ssize_t status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= 0) return;
    throw InputError(fmt::format("cannot write {}: {}. Write .csv instead.", output_.name(),
                                 archive_error_string(zip_.get())));
  }

  Output& output_;
  bool abandoned_ = false;
  std::exception_ptr failure_;
  std::unique_ptr<archive, decltype(&archive_write_free)> zip_{archive_write_new(),
                                                               archive_write_free};
};

/// Returns the length as Excel counts it, in UTF-16 units.
std::size_t append_sheet_text(std::string& xml, std::string_view text) {
  std::size_t units = 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t begin = end;
    UChar32 c = 0;
    U8_NEXT(bytes, end, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions)
    units += c > 0xFFFF ? 2 : 1;
    const bool like_escape =
        c == '_' && end + 5 < text.size() && text[end] == 'x' && text[end + 5] == '_';
    if (c < 0) {
      xml += "\uFFFD";
    } else if (c == '<' || c == '>' || c == '&' || c == '\r') {
      xml += fmt::format("&#{};", c);
    } else if ((c < ' ' && c != '\t' && c != '\n') || c == 0xFFFE || c == 0xFFFF || like_escape) {
      xml += fmt::format("_x{:04X}_", c);
    } else {
      xml += text.substr(begin, end - begin);
    }
  }
  return units;
}

/// 0 is "A", and 26 is "AA".
std::string column_letters(std::size_t column) {
  return (column < 26 ? "" : column_letters(column / 26 - 1)) +
         static_cast<char>('A' + column % 26);
}

class WorkbookWriter final : public TableSink {
 public:
  explicit WorkbookWriter(Output& output) : output_(output), zip_(output) {
    write_relations("_rels/.rels", {{"officeDocument", "xl/workbook.xml"}});
    zip_.start_xml("xl/styles.xml");
    zip_.write(
        fmt::format(R"(<styleSheet xmlns="{}">{}</styleSheet>)", kSheetSchema, kSheetStyles));
  }

  void start(std::string_view name, const Columns& columns) override {
    end_sheet();
    sheets_.emplace_back(name.substr(0, 31));
    zip_.start_xml("xl/" + sheet_part(sheets_.size()));
    columns_ = columns;
    letters_.clear();
    std::vector<Cell> header;
    for (const Column& column : columns) {
      letters_.push_back(column_letters(letters_.size()));
      header.emplace_back(column.name);
    }
    widths_.assign(columns.size(), 0);
    rows_ = 0;
    row(header);
  }

  void row(std::span<const Cell> cells) override {
    if (++rows_ > kSheetRows) refuse(fmt::format("a sheet holds {}", counted(kSheetRows, "row")));
    fmt::format_to(std::back_inserter(xml_), R"(<row r="{}">)", rows_);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t width = append_cell(i, cells[i]);
      if (!widths_.empty()) widths_[i] = std::max(widths_[i], width);
    }
    xml_ += "</row>\n";
    // The widths stand before the rows, so they go by the first of these blocks.
    if (xml_.size() > (std::size_t{256} << 10)) flush();
  }

  void finish() override {
    end_sheet();
    std::vector<std::pair<std::string, std::string>> relations;
    std::string sheets;
    std::string types =
        content_type("workbook.xml", "sheet.main") + content_type("styles.xml", "styles");
    for (std::size_t n = 1; n <= sheets_.size(); ++n) {
      relations.emplace_back("worksheet", sheet_part(n));
      sheets +=
          fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", sheets_[n - 1], n);
      types += content_type(sheet_part(n), "worksheet");
    }
    relations.emplace_back("styles", "styles.xml");
    write_relations("xl/_rels/workbook.xml.rels", relations);
    zip_.start_xml("xl/workbook.xml");
    zip_.write(fmt::format(R"(<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/>)"
                           R"(</bookViews><sheets>{}</sheets></workbook>)",
                           kSheetSchema, kRelationSchema, sheets));
    zip_.start_xml("[Content_Types].xml");
    zip_.write(
        R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
        R"(<Default Extension="xml" ContentType="application/xml"/><Default Extension="rels")"
        R"( ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)" +
        types + "</Types>");
    zip_.close();
  }

 private:
  static std::string sheet_part(std::size_t number) {
    return fmt::format("worksheets/sheet{}.xml", number);
  }

  static std::string content_type(std::string_view part, std::string_view type) {
    return fmt::format(R"(<Override PartName="/xl/{}" ContentType="application/)"
                       R"(vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
                       part, type);
  }

  void write_relations(const std::string& part,
                       const std::vector<std::pair<std::string, std::string>>& relations) {
    zip_.start_xml(part);
    zip_.write(
        R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)");
    for (std::size_t n = 0; const auto& [type, target] : relations) {
      zip_.write(fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)", ++n,
                             kRelationSchema, type, target));
    }
    zip_.write("</Relationships>");
  }

  /// Returns about how many characters wide it shows.
  std::size_t append_cell(std::size_t column, const Cell& cell) {
    const auto out = std::back_inserter(xml_);
    if (const auto* text = std::get_if<std::string>(&cell)) {
      if (text->empty()) return 0;
      fmt::format_to(out, R"(<c r="{}{}" s="{}" t="inlineStr"><is><t xml:space="preserve">)",
                     letters_[column], rows_, rows_ == 1 ? 2 : 1);
      const std::size_t length = append_sheet_text(xml_, *text);
      xml_ += "</t></is></c>";
      if (length <= kCellCharacters) return length;
      refuse(fmt::format("a cell holds {}, and \"{}\" in row {} has {}",
                         counted(kCellCharacters, "character"), columns_[column].name, rows_,
                         with_commas(length)));
    }
    const auto number = [&](auto value) {
      fmt::format_to(out, R"(<c r="{}{}"><v>{}</v></c>)", letters_[column], rows_, value);
    };
    if (const auto* count = std::get_if<std::int64_t>(&cell)) {
      number(*count);
      return std::to_string(*count).size();
    }
    // A workbook has no way to write an infinity.
    const auto* real = std::get_if<double>(&cell);
    if (real == nullptr || !std::isfinite(*real)) return 0;
    columns_[column].type == Column::single ? number(static_cast<float>(*real)) : number(*real);
    return 10;
  }

  void flush() {
    if (!widths_.empty()) {
      std::string head = fmt::format(
          R"(<worksheet xmlns="{}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1")"
          R"( topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>)",
          kSheetSchema);
      for (std::size_t i = 0; i < widths_.size(); ++i) {
        head += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", i + 1,
                            std::clamp<std::size_t>(widths_[i] + 2, 8, 70));
      }
      zip_.write(head + "</cols><sheetData>\n");
      widths_.clear();
    }
    if (!xml_.empty()) zip_.write(xml_);
    xml_.clear();
  }

  void end_sheet() {
    if (sheets_.empty()) return;
    flush();
    zip_.write("</sheetData></worksheet>");
  }

  [[noreturn]] void refuse(std::string_view limit) const {
    throw InputError(
        fmt::format("{} does not fit a workbook: {}. Write .csv instead.", output_.name(), limit));
  }

  Output& output_;
  ZipWriter zip_;
  std::vector<std::string> sheets_;
  Columns columns_;
  std::vector<std::string> letters_;
  /// Empty once they are written.
  std::vector<std::size_t> widths_;
  std::size_t rows_ = 0;
  std::string xml_;
};

}  // namespace

std::unique_ptr<TableSink> workbook_writer(Output& output) {
  return std::make_unique<WorkbookWriter>(output);
}

}  // namespace tiecast
