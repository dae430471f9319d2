#include "tiecast/formats/unread_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiecast/base/error.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kSaveAsSheet = "Open it in a spreadsheet, and save it as xlsx or CSV.";
constexpr std::string_view kExportPapers = "Export the papers as CSV, RIS or BibTeX.";
constexpr std::string_view kSaveAsGraphml = "Open it in Gephi, and save it as GraphML.";
constexpr std::string_view kWriteTable = "Load it where it was made, and save it as CSV.";

struct UnreadBinary {
  /// The start of the path of a file within it, if it is an archive, and of that file's bytes.
  std::string_view member;
  std::string_view magic;
  std::string_view title;
  std::string_view advice;
};

constexpr auto kUnreadBinaries = std::to_array<UnreadBinary>({
    {"mimetype", "application/vnd.oasis.opendocument.spreadsheet", "an OpenDocument sheet",
     kSaveAsSheet},
    {"mimetype", "application/vnd.oasis.opendocument", "an OpenDocument text", kExportPapers},
    {"xl/workbook.bin", "", "a binary Excel workbook (xlsb)", kSaveAsSheet},
    {"Index/Document.iwa", "", "a Numbers document", "In Numbers, export it to Excel or CSV."},
    {"word/", "", "a Word document", kExportPapers},
    {"", "{\\rtf", "a document in Rich Text Format", kExportPapers},
    {"", "%PDF-", "a PDF document", kExportPapers},
    {"", "SQLite format 3", "an SQLite database, such as a library of Zotero or EndNote",
     kExportPapers},
    {"", "RDX2\n", "an R data file", kWriteTable},
    {"", "RDX3\n", "an R data file", kWriteTable},
    {"", std::string_view("X\n\0\0\0", 5), "an R data file", kWriteTable},
    {"", "\x80\x04\x95", "a Python pickle", kWriteTable},
    {"", "\x80\x05\x95", "a Python pickle", kWriteTable},
    {"", "ARROW1", "a Feather file", kWriteTable},
    {"", "<stata_dta>", "a Stata file", kWriteTable},
    {"", "$FL2@", "an SPSS file", kWriteTable},
});

/// igraph's LGL has a line "# name" before each node's neighbours, which have one line each.
bool is_lgl(const Opening& o) {
  std::string_view rest = o.head.substr(0, o.head.find('\n', 1 << 12));
  int blocks = 0;
  bool after_node = false;
  while (!rest.empty()) {
    const Fields words = split_words(take_until(rest, '\n'));
    if (words.empty()) continue;
    const bool node = words[0].starts_with('#');
    if (words.size() > 2 || (node && (words.size() != 2 || words[0] != "#")) ||
        (!node && words.size() == 2 && !parse_number(words[1])))
      return false;
    blocks += after_node && !node ? 1 : 0;
    after_node = node;
  }
  return o.head.starts_with("# ") && blocks > 1;
}

bool starts_with_words(const Opening& o, std::string_view starts) {
  const std::string first = ascii_lower(o.lines.empty() ? "" : o.lines[0].substr(0, 40));
  return std::ranges::any_of(split(starts, ","),
                             [&](std::string_view start) { return first.starts_with(start); });
}

struct UnreadText {
  bool (*fits)(const Opening&);
  std::string_view title;
  std::string_view advice;
};

constexpr auto kUnreadTexts = std::to_array<UnreadText>({
    {[](const Opening& o) {
       return o.head.starts_with("Scopus") && o.has_line_starting("EXPORT DATE");
     },
     "Scopus's plain text", "Export the papers from Scopus as CSV."},
    {[](const Opening& o) {
       return o.has_line_starting("\"TITLE\",") && o.has_line_starting("\"AUTHOR NAMES\",");
     },
     "Embase's CSV with fields by row", "Export it with fields by column, or as RIS."},
    {[](const Opening& o) {
       return o.has_line([](auto line) { return is_one_of(line, "<1> <1.>") || line == "<1. >"; });
     },
     "Ovid's own text", "Export the papers from Ovid as RIS."},
    {is_lgl, "igraph's LGL", "Write the graph from igraph as GraphML."},
    {[](const Opening& o) { return starts_with_words(o, "nodedef>"); }, "a GDF network",
     kSaveAsGraphml},
    {[](const Opening& o) { return starts_with_words(o, "*node data,*tie data"); },
     "a Netdraw VNA network", kSaveAsGraphml},
    {[](const Opening& o) {
       return starts_with_words(o, "dl n=,dl n =,dl nr") ||
              (o.lines.size() > 1 && ascii_lower(o.lines[0]) == "dl");
     },
     "a UCINET DL network", kSaveAsGraphml},
    {[](const Opening& o) {
       return starts_with_words(o, "graph,digraph,strict graph,strict digraph") &&
              o.lines[0].ends_with('{');
     },
     "a Graphviz DOT network", kSaveAsGraphml},
    {[](const Opening& o) { return o.is_xml("Workbook") || o.is_xml("table"); },
     "a table in HTML or XML, whatever its name says", kSaveAsSheet},
    {[](const Opening& o) { return starts_with_words(o, "<!doctype html,<html"); }, "a web page",
     "A download may have failed, or asked you to sign in. Export the papers again."},
    {[](const Opening& o) { return o.is_xml("mods"); }, "MODS XML", kExportPapers},
    {[](const Opening& o) { return o.is_xml("RDF"); }, "RDF", kExportPapers},
    {[](const Opening& o) { return o.head.starts_with("<?xml"); },
     "XML that is not of PubMed, EndNote, DBLP, GraphML or GEXF", kExportPapers},
});

}  // namespace

void refuse_unread_binary(const std::string& name, std::string_view member,
                          std::string_view bytes) {
  for (const UnreadBinary& format : kUnreadBinaries) {
    if (!member.starts_with(format.member) || !bytes.starts_with(format.magic)) continue;
    throw InputError(
        fmt::format("{} is {}, which is not read. {}", name, format.title, format.advice));
  }
}

void refuse_unread_text(const TextSource& source, const Opening& opening) {
  for (const UnreadText& format : kUnreadTexts) {
    if (format.fits(opening))
      source.fail_at(1,
                     fmt::format("this is {}, which is not read. {}", format.title, format.advice));
  }
}

}  // namespace tiecast
