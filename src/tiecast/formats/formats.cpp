#include "tiecast/formats/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "tiecast/base/error.hpp"
#include "tiecast/formats/bibliography/name_marks.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/bibliography/tagged_dialects.hpp"
#include "tiecast/formats/bibliography/xml_dialects.hpp"
#include "tiecast/formats/json_formats.hpp"
#include "tiecast/formats/memory.hpp"
#include "tiecast/formats/network/readers.hpp"
#include "tiecast/formats/open_input.hpp"
#include "tiecast/formats/plausibility.hpp"
#include "tiecast/formats/unread_formats.hpp"
#include "tiecast/table/delimited_rows.hpp"

namespace tiecast {
namespace {

bool is_json(const Opening& o) {
  const std::size_t inner = o.head.find_first_not_of("[{ \t\n");
  return inner > 0 && !o.head.empty() &&
         (inner == std::string_view::npos || contains("\"]}", o.head.substr(inner, 1)));
}

bool is_matrix_market(const Opening& o) {
  return o.head.starts_with('%') && contains(ascii_lower(o.head.substr(0, 16)), "%matrixmarket");
}

bool is_gml(const Opening& o) {
  for (std::size_t i = 0; i < o.lines.size(); ++i) {
    if (!o.lines[i].starts_with("graph")) continue;
    const std::string_view rest = trim(o.lines[i].substr(5));
    if ((rest.empty() && i + 1 < o.lines.size() ? o.lines[i + 1] : rest).starts_with('['))
      return true;
  }
  return false;
}

bool is_bibtex(const Opening& o) {
  return o.has_line([](std::string_view line) {
    const std::size_t open = line.find_first_of("{(");
    // A name such as @SUM(1) closes before a comma, and an entry does not.
    const std::size_t close = line.find_first_of("),=");
    if (close != std::string_view::npos && line[close] == ')' && !contains(line, "{")) return false;
    return line.starts_with('@') && open != std::string_view::npos && open > 1 &&
           std::ranges::all_of(trim(line.substr(1, open - 1)), is_letter);
  });
}

bool is_pajek(const Opening& o) {
  std::string_view line = o.lines.empty() ? "" : o.lines.front();
  return is_one_of(ascii_lower(take_word(line)), "*vertices *network");
}

bool is_metis(const Opening& o) {
  return o.file.ends_with(".metis") || looks_like_metis(o.head);
}

void read_any_table(RowSource& source, ParsedRecords& parsed) {
  const ColumnNames& names = parsed.options.columns;
  if (const auto matrix = find_matrix(source)) return read_matrix_table(source, *matrix, parsed);
  const std::optional<Header> header = find_header(source, [&](const Header& row) {
    return std::max(
        {paper_header_score(row, names), link_header_score(row, names), vosviewer_map_score(row)});
  });
  if (!header) {
    const auto matrix = find_cross_table(source, parsed.options.two_mode);
    return matrix ? read_matrix_table(source, *matrix, parsed) : read_edge_list(source, parsed);
  }
  if (paper_header_score(*header, names) + link_header_score(*header, names) == 0) {
    return read_vosviewer_map(source, *header, parsed);
  }
  const int as_papers = paper_header_score(*header, names);
  const bool papers = as_papers > link_header_score(*header, names) ||
                      (as_papers > 0 && lists_coauthors(source, *header, names));
  (papers ? read_paper_table : read_link_table)(source, *header, parsed);
}

template <auto read>
void read_delimited(TextSource& text, ParsedRecords& parsed) {
  DelimitedRows rows(text);
  read(rows, parsed);
}

struct Format {
  /// For --format, separated by spaces.
  std::string_view names;
  /// For the account of what was read, unless the reader knows better.
  std::string_view title;
  bool (*fits)(const Opening&);
  std::function<void(TextSource&, ParsedRecords&)> read;
};

/// The first that fits is taken.
const std::vector<Format>& known_formats() {
  static const std::vector<Format> formats = [] {
    std::vector<Format> all = {
        {"dblp", "DBLP XML", [](const Opening& o) { return o.is_xml("dblp"); }, read_dblp},
        {"graphml", "GraphML", [](const Opening& o) { return o.is_xml("graphml"); }, read_graphml},
        {"gexf", "GEXF", [](const Opening& o) { return o.is_xml("gexf"); }, read_gexf},
        {"json openalex vosviewer", "JSON", is_json, read_json},
        {"mtx", "Matrix Market", is_matrix_market, read_matrix_market}};
    for (const TaggedDialect& dialect : tagged_dialects()) {
      all.push_back({dialect.formats, dialect.title, dialect.fits,
                     std::bind_front(read_tagged, std::cref(dialect))});
    }
    for (const XmlDialect& dialect : xml_dialects()) {
      all.push_back({dialect.format, dialect.title, dialect.fits,
                     std::bind_front(read_xml_papers, std::cref(dialect))});
    }
    const std::vector<Format> last = {
        {"gml", "GML", is_gml, read_gml},
        {"bibtex", "BibTeX", is_bibtex, read_bibtex},
        {"pajek", "a Pajek network", is_pajek, read_pajek},
        {"networkx", "an edge list of networkx", is_networkx_edge_list, read_networkx_edge_list},
        {"metis", "a METIS graph", is_metis, read_metis},
        // These databases export tables too.
        {"table wos pubmed openalex vosviewer cnki cochrane", "a table",
         [](const Opening&) { return true; }, read_delimited<read_any_table>},
        {"edgelist", "an edge list", [](const Opening&) { return false; },
         read_delimited<read_edge_list>}};
    all.insert(all.end(), last.begin(), last.end());
    return all;
  }();
  return formats;
}

Fields known_format_names() {
  Fields names;
  for (const Format& format : known_formats())
    std::ranges::copy(split_words(format.names), std::back_inserter(names));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

/// Tables and JSON tell their dialects apart by themselves, so many names mean one of the two.
std::string format_named(const std::string& given) {
  std::string name = ascii_lower(given);
  if (is_one_of(name,
                "csv tsv xlsx xls papers scopus dimensions lens ieee zotero embase springer "
                "snap konect edges"))
    return "table";
  if (is_one_of(name, "crossref csl semantic-scholar node-link")) return "json";
  if (name == "medline") return "pubmed";
  const Fields names = known_format_names();
  if (name.empty() || std::ranges::count(names, name) > 0) return name;
  throw UsageError(fmt::format("there is no format \"{}\"; choose {}.{}", given, format_names(),
                               did_you_mean(name, names)));
}

/// The first of that name that fits, or else the first of that name. An empty name stands for all.
const Format& format_of(const Opening& opening, const std::string& name) {
  const Format* first = nullptr;
  for (const Format& format : known_formats()) {
    if (!name.empty() && !is_one_of(name, format.names)) continue;
    if (format.fits(opening)) return format;
    if (first == nullptr) first = &format;
  }
  return first != nullptr ? *first : known_formats().back();
}

void read_text(TextSource& source, const std::string& named, ParsedRecords& parsed) {
  const Opening opening(source.head(), source.name());
  const Format& format = format_of(opening, named);
  if (format.names.starts_with("table") && named != "table") refuse_unread_text(source, opening);
  parsed.files.push_back({source.name(), std::string(format.title), parsed.papers.size()});
  const std::size_t before = parsed.count();
  format.read(source, parsed);
  if (parsed.count() == before) {
    source.fail(fmt::format("the file is empty: read as {}, it holds no papers and no links.",
                            format.title));
  }
}

}  // namespace

std::string format_names() {
  const Fields names = known_format_names();
  return listed(std::vector<std::string>(names.begin(), names.end()), "or");
}

void read_input(const std::string& path, ParsedRecords& parsed) {
  const ReadOptions& options = parsed.options;
  const std::string named = format_named(options.format);
  if (options.memory && options.memory->networks.contains(path)) {
    return read_memory_network(options.memory->networks.at(path), path, parsed);
  }
  if (options.memory && options.memory->node_tables.contains(path)) {
    return read_tabled_graph(*options.memory, path, parsed);
  }
  for_each_part(
      path, options.encoding, options.memory.get(), parsed.context,
      [&](TextSource& text) { read_text(text, named, parsed); },
      [&](RowSource& rows) {
        parsed.files.push_back({rows.name(), "a table", parsed.papers.size()});
        const std::size_t before = parsed.count();
        (named == "edgelist" ? read_edge_list : read_any_table)(rows, parsed);
        if (parsed.count() == before)
          rows.fail_at(1, "the table is empty: it holds no papers and no links.");
      });
}

void finish_reading(ParsedRecords& parsed, ResultChecks checks) {
  parsed.papers.flush();
  report_files(parsed.files, parsed.context);
  parsed.years.settle(parsed.papers.years);
  for (NetworkRecord& network : parsed.networks) parsed.years.settle(network.years);
  parsed.years.report(parsed.context);
  // The names in a list that tiecast wrote are final.
  if (parsed.matched_papers.size() < parsed.papers.size()) {
    join_dblp_pids(parsed.papers);
    remove_name_marks(parsed, checks.exact_names);
    if (!checks.exact_names && parsed.options.author_separator.empty()) refuse_odd_names(parsed);
  }
  check_links(parsed, checks.needs_links);
}

}  // namespace tiecast
