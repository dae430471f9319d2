#include "tiecast/formats/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiecast/base/error.hpp"
#include "tiecast/formats/bibliography/readers.hpp"
#include "tiecast/formats/json_formats.hpp"
#include "tiecast/formats/memory.hpp"
#include "tiecast/formats/network/readers.hpp"
#include "tiecast/formats/open_input.hpp"
#include "tiecast/table/delimited_rows.hpp"

namespace tiecast {
namespace {

/// The start of a file, as the formats' tests want it.
struct Opening {
  std::string_view head;
  std::string_view file;
  /// The first lines that are neither empty nor comments.
  Fields lines;

  Opening(std::string_view text, std::string_view name) : head(trim(text)), file(name) {
    while (!text.empty() && lines.size() < 30) {
      const std::string_view line = trim(take_until(text, '\n'));
      if (!line.empty() && !line.starts_with('%') && !line.starts_with('#')) lines.push_back(line);
    }
  }

  [[nodiscard]] bool has_line(FunctionRef<bool(std::string_view)> test) const {
    return std::ranges::any_of(lines, test);
  }

  /// The root may have a namespace's prefix.
  [[nodiscard]] bool is_xml(const std::string& root) const {
    const std::string_view start = head.substr(0, 1 << 14);
    return head.starts_with('<') &&
           (contains(start, '<' + root) || contains(start, ':' + root + ' '));
  }
};

bool is_json(const Opening& o) {
  const std::size_t inner = o.head.find_first_not_of("[{ \t\n");
  return inner > 0 && !o.head.empty() &&
         (inner == std::string_view::npos || contains("\"]}", o.head.substr(inner, 1)));
}

bool is_matrix_market(const Opening& o) {
  return o.head.starts_with('%') && contains(ascii_lower(o.head.substr(0, 16)), "%matrixmarket");
}

bool is_ris(const Opening& o) {
  return o.has_line([](std::string_view line) { return ris_tag(line) == "TY"; });
}

bool is_medline(const Opening& o) {
  return o.has_line([](std::string_view line) { return line.starts_with("PMID- "); });
}

bool is_wos(const Opening& o) {
  const auto opens = [](std::string_view line) {
    return line.starts_with("PT ") && line.size() == 4;
  };
  const auto closes = [](std::string_view line) {
    return line == "VR 1.0" || line == "ER" || line.starts_with("AU ");
  };
  return o.has_line(closes) && (o.head.starts_with("FN ") || o.has_line(opens));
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
  const std::optional<Header> header = find_header(source, [&](const Header& row) {
    return std::max(
        {paper_header_score(row, names), link_header_score(row, names), vosviewer_map_score(row)});
  });
  if (!header) return read_edge_list(source, parsed);
  if (paper_header_score(*header, names) + link_header_score(*header, names) == 0) {
    return read_vosviewer_map(source, *header, parsed);
  }
  const bool papers = paper_header_score(*header, names) > link_header_score(*header, names);
  (papers ? read_paper_table : read_link_table)(source, *header, parsed);
}

template <auto read>
void read_delimited(TextSource& text, ParsedRecords& parsed) {
  DelimitedRows rows(text);
  read(rows, parsed);
}

struct Format {
  std::string_view name;
  bool (*fits)(const Opening&);
  void (*read)(TextSource&, ParsedRecords&);
};

// The first that fits is taken.
constexpr std::array kFormats = {
    Format{"dblp", [](const Opening& o) { return o.is_xml("dblp"); }, read_dblp},
    Format{"graphml", [](const Opening& o) { return o.is_xml("graphml"); }, read_graphml},
    Format{"gexf", [](const Opening& o) { return o.is_xml("gexf"); }, read_gexf},
    Format{"openalex", is_json, read_json},
    Format{"vosviewer", is_json, read_json},
    Format{"mtx", is_matrix_market, read_matrix_market},
    Format{"ris", is_ris, read_ris},
    Format{"pubmed", is_medline, read_medline},
    Format{"wos", is_wos, read_wos},
    Format{"gml", is_gml, read_gml},
    Format{"bibtex", is_bibtex, read_bibtex},
    Format{"pajek", is_pajek, read_pajek},
    Format{"metis", is_metis, read_metis},
    Format{"table", [](const Opening&) { return true; }, read_delimited<read_any_table>},
    Format{"edgelist", [](const Opening&) { return false; }, read_delimited<read_edge_list>},
};

// Tables tell their dialects apart by themselves, so these names all mean "table".
constexpr std::string_view kTableAliases =
    "csv tsv xlsx papers scopus dimensions lens ieee zotero snap konect edges";

const Format* named_format(const std::string& given) {
  std::string name = ascii_lower(given);
  if (name.empty()) return nullptr;
  if (is_one_of(name, kTableAliases)) name = "table";
  if (name == "medline") name = "pubmed";
  Fields names;
  for (const Format& format : kFormats) {
    if (format.name == name) return &format;
    names.push_back(format.name);
  }
  throw UsageError(fmt::format("there is no format \"{}\"; choose {}.{}", given, format_names(),
                               did_you_mean(name, names)));
}

void read_text(TextSource& source, const Format* format, ParsedRecords& parsed) {
  const Opening opening(source.head(), source.name());
  // These databases export tables too.
  if (format != nullptr && is_one_of(format->name, "wos pubmed openalex vosviewer") &&
      !format->fits(opening)) {
    return read_delimited<read_any_table>(source, parsed);
  }
  if (format == nullptr) {
    format =
        std::ranges::find_if(kFormats, [&](const Format& known) { return known.fits(opening); });
  }
  if (format->name == "table" && opening.head.starts_with("<?xml")) {
    source.fail_at(
        1, "this XML is not DBLP, GraphML or GEXF. Export the papers as CSV, RIS or BibTeX.");
  }
  const std::size_t before = parsed.count();
  format->read(source, parsed);
  if (parsed.count() == before) {
    source.fail(fmt::format("the file is empty: read as {}, it holds no papers and no links.",
                            format->name));
  }
}

}  // namespace

std::string format_names() {
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const Format& format : kFormats) names.emplace_back(format.name);
  std::ranges::sort(names);
  return listed(names, "or");
}

void read_input(const std::string& path, ParsedRecords& parsed) {
  const ReadOptions& options = parsed.options;
  const Format* named = named_format(options.format);
  if (options.memory && options.memory->networks.contains(path)) {
    return read_memory_network(options.memory->networks.at(path), path, parsed);
  }
  for_each_part(
      path, options.encoding, options.memory.get(), parsed.context,
      [&](TextSource& text) { read_text(text, named, parsed); },
      [&](RowSource& rows) {
        const std::size_t before = parsed.count();
        (named != nullptr && named->name == "edgelist" ? read_edge_list : read_any_table)(rows,
                                                                                          parsed);
        if (parsed.count() == before)
          rows.fail_at(1, "the table is empty: it holds no papers and no links.");
      });
}

}  // namespace tiecast
