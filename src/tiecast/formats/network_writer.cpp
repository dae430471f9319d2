#include "tiecast/formats/network_writer.hpp"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <limits>
#include <map>
#include <vector>

#include "tiecast/base/error.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/table/csv_writer.hpp"

namespace tiecast {
namespace {

/// Nodes are written with the numbers 1 to n.
struct NetworkToWrite {
  Fields names;
  std::vector<Link> links;
  const Context& context;
  /// Beside `names`.
  NodeTable attributes = {};

  /// format(column, value) for each value that the node with this number has.
  template <class Format>
  [[nodiscard]] std::string values_of(std::size_t id, const Format& format) const {
    std::string text;
    for (const NodeTable::Column& column : attributes.columns) {
      if (!column.values[id - 1].empty()) text += format(column, column.values[id - 1]);
    }
    return text;
  }
  [[nodiscard]] const Strings* column(std::string_view name) const {
    const auto found = std::ranges::find(attributes.columns, name, &NodeTable::Column::name);
    return found == attributes.columns.end() ? nullptr : &found->values;
  }

  template <class Format>
  void write_nodes(Output& output, const Format& format) const {
    for (std::size_t u = 0; u < names.size(); ++u) output.write(format(u + 1, names[u]));
  }

  template <class Format>
  void write_links(Output& output, const Format& format) const {
    for (std::size_t i = 0; i < links.size(); ++i) {
      context.check_cancelled();
      output.write(format(i, links[i].u + 1, links[i].v + 1, links[i].weight));
    }
  }
};

std::string xml_escaped(std::string_view name) {
  const auto forbidden = [](char c) { return is_blank(c) && !contains(" \t\n\r", {&c, 1}); };
  if (std::ranges::any_of(name, forbidden) || contains(name, "\uFFFE") ||
      contains(name, "\uFFFF")) {
    throw InputError(
        fmt::format("XML cannot hold the control character in the name {}. Write Pajek or CSV.",
                    excerpt(name)));
  }
  std::string text;
  for (const char c : name)
    text += contains("<>&\"\t\n\r", {&c, 1}) ? fmt::format("&#{};", +c) : std::string(1, c);
  return text;
}

// Pajek takes bytes beyond ASCII for its system's code page, but shows any character by its number.
std::string pajek_escaped(std::string_view name) {
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(name);
  std::string text;
  for (std::int32_t i = 0; i < wide.length(); i = wide.moveIndex32(i, 1)) {
    const UChar32 c = wide.char32At(i);
    const bool special =
        c >= 0x80 || c == '"' || c == '\n' || c == '\r' || (c == '&' && wide.charAt(i + 1) == '#');
    text += special ? fmt::format("&#{};", c) : std::string(1, static_cast<char>(c));
  }
  return text;
}

std::string json_escaped(std::string_view name) {
  std::string text;
  for (const char c : name) {
    const bool special = c == '"' || c == '\\' || (is_blank(c) && c != ' ');
    text += special ? fmt::format("\\u{:04x}", +c) : std::string(1, c);
  }
  return text;
}

bool holds_counts(const NodeTable::Column& column) {
  return column.name == "papers" || column.name == "last_year";
}

/// VOSviewer colours by cluster, so each institution is one. The largest come first, and those
/// beyond its limit share the last.
struct InstitutionClusters {
  explicit InstitutionClusters(const Strings* institutions) {
    constexpr std::size_t kMostClusters = 1000;
    std::map<std::string_view, std::size_t> sizes;
    for (std::size_t u = 0; institutions != nullptr && u < institutions->size(); ++u)
      ++sizes[(*institutions)[u]];
    for (const auto& [name, size] : sizes) names.push_back(name);
    std::ranges::stable_sort(names, std::greater(),
                             [&](std::string_view name) { return name.empty() ? 0 : sizes[name]; });
    for (std::size_t c = 0; c < names.size(); ++c) sizes[names[c]] = std::min(c + 1, kMostClusters);
    for (std::size_t u = 0; !names.empty() && u < institutions->size(); ++u)
      of_node.push_back(sizes[(*institutions)[u]]);
    names.resize(std::min(names.size(), kMostClusters));
    if (!names.empty() && (names.back().empty() || names.size() == kMostClusters))
      names.back() = "Other";
  }

  Fields names;
  /// From 1. Empty without institutions.
  std::vector<std::size_t> of_node;
};

std::string description_of(const NetworkToWrite& network, std::size_t id) {
  const std::string text = network.values_of(id, [](const auto& column, auto value) {
    return holds_counts(column) ? "" : fmt::format("; {}: {}", column.name, value);
  });
  // VOSviewer shows it as HTML.
  std::string plain = text.substr(std::min<std::size_t>(text.size(), 2));
  std::erase_if(plain, [](char c) { return c == '<' || c == '>'; });
  return plain;
}

void write_pajek(const NetworkToWrite& network, Output& output) {
  output.write(fmt::format("*Vertices {}\n", network.names.size()));
  network.write_nodes(output, [](auto id, auto name) {
    return fmt::format("{} \"{}\"\n", id, pajek_escaped(name));
  });
  output.write("*Edges\n");
  network.write_links(
      output, [](auto, auto u, auto v, auto w) { return fmt::format("{} {} {}\n", u, v, w); });
}

void write_graphml(const NetworkToWrite& network, Output& output) {
  output.write(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
)");
  for (const NodeTable::Column& column : network.attributes.columns) {
    output.write(fmt::format("<key id=\"{0}\" for=\"node\" attr.name=\"{0}\" attr.type=\"{1}\"/>\n",
                             column.name, holds_counts(column) ? "int" : "string"));
  }
  output.write("<graph edgedefault=\"undirected\">\n");
  network.write_nodes(output, [&](auto id, auto name) {
    const std::string values = network.values_of(id, [](const auto& column, auto value) {
      return fmt::format("<data key=\"{}\">{}</data>", column.name, xml_escaped(value));
    });
    return fmt::format("<node id=\"n{}\"><data key=\"label\">{}</data>{}</node>\n", id,
                       xml_escaped(name), values);
  });
  network.write_links(output, [](auto, auto u, auto v, auto w) {
    return fmt::format(
        "<edge source=\"n{}\" target=\"n{}\"><data key=\"weight\">{}</data></edge>\n", u, v, w);
  });
  output.write("</graph>\n</graphml>\n");
}

void write_gexf(const NetworkToWrite& network, Output& output) {
  output.write(R"(<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">
<graph mode="static" defaultedgetype="undirected">
)");
  std::string declared;
  for (const NodeTable::Column& column : network.attributes.columns) {
    declared += fmt::format("<attribute id=\"{0}\" title=\"{0}\" type=\"{1}\"/>\n", column.name,
                            holds_counts(column) ? "integer" : "string");
  }
  if (!declared.empty())
    output.write("<attributes class=\"node\">\n" + declared + "</attributes>\n");
  output.write("<nodes>\n");
  network.write_nodes(output, [&](auto id, auto name) {
    const std::string values = network.values_of(id, [](const auto& column, auto value) {
      return fmt::format(R"(<attvalue for="{}" value="{}"/>)", column.name, xml_escaped(value));
    });
    return fmt::format("<node id=\"{}\" label=\"{}\"{}\n", id, xml_escaped(name),
                       values.empty() ? "/>" : "><attvalues>" + values + "</attvalues></node>");
  });
  output.write("</nodes>\n<edges>\n");
  network.write_links(output, [](auto i, auto u, auto v, auto w) {
    return fmt::format("<edge id=\"{}\" source=\"{}\" target=\"{}\" weight=\"{}\"/>\n", i, u, v, w);
  });
  output.write("</edges>\n</graph>\n</gexf>\n");
}

void write_vosviewer_json(const NetworkToWrite& network, Output& output) {
  output.write(R"({"network": {"items": [)");
  const InstitutionClusters clusters(network.column("institution"));
  network.write_nodes(output, [&](auto id, auto name) {
    std::string more = network.values_of(id, [](const auto& column, auto value) {
      if (!holds_counts(column)) return std::string();
      return column.name == "papers" ? fmt::format(R"(, "weights": {{"Papers": {}}})", value)
                                     : fmt::format(R"(, "scores": {{"Last year": {}}})", value);
    });
    if (!clusters.names.empty())
      more += fmt::format(R"(, "cluster": {})", clusters.of_node[id - 1]);
    if (const std::string text = description_of(network, id); !text.empty())
      more += fmt::format(R"(, "description": "{}")", json_escaped(text));
    return fmt::format(R"({}{{"id": {}, "label": "{}"{}}})", id == 1 ? "\n" : ",\n", id,
                       json_escaped(name), more);
  });
  for (std::size_t c = 0; c < clusters.names.size(); ++c) {
    output.write(fmt::format(R"({}{{"cluster": {}, "label": "{}"}})",
                             c == 0 ? "\n], \"clusters\": [\n" : ",\n", c + 1,
                             json_escaped(clusters.names[c])));
  }
  output.write("\n], \"links\": [");
  network.write_links(output, [](auto i, auto u, auto v, auto w) {
    return fmt::format(R"({}{{"source_id": {}, "target_id": {}, "strength": {}}})",
                       i == 0 ? "\n" : ",\n", u, v, w);
  });
  output.write("\n]}}\n");
}

void write_vosviewer_pair(const NetworkToWrite& network, Output& map, Output& links) {
  CsvWriter items(map, '\t');
  const InstitutionClusters clusters(network.column("institution"));
  Columns columns{"id", "label"};
  if (!clusters.names.empty()) add_columns(columns, Column::mixed, {"description", "cluster"});
  for (const NodeTable::Column& column : network.attributes.columns) {
    if (holds_counts(column))
      columns.emplace_back(column.name == "papers" ? "weight<Papers>" : "score<Last year>");
  }
  items.start("map", columns);
  for (std::size_t u = 0; u < network.names.size(); ++u) {
    std::vector<Cell> cells{static_cast<std::int64_t>(u + 1), std::string(network.names[u])};
    if (!clusters.names.empty())
      cells.insert(cells.end(),
                   {description_of(network, u + 1), std::to_string(clusters.of_node[u])});
    for (const NodeTable::Column& column : network.attributes.columns) {
      if (holds_counts(column)) cells.emplace_back(std::string(column.values[u]));
    }
    items.row(cells);
  }
  network.write_links(
      links, [](auto, auto u, auto v, auto w) { return fmt::format("{}\t{}\t{}\n", u, v, w); });
}

// VOSviewer wants strengths above 0, though its JSON allows 0. A shift keeps their order.
void make_strengths_positive(NetworkToWrite& network, bool allow_zero) {
  if (network.links.empty()) return;
  const auto [low, high] = std::ranges::minmax(network.links, {}, &Link::weight);
  if (low.weight > 0 || (allow_zero && low.weight == 0)) return;
  const float span = std::max(high.weight - low.weight, -low.weight);
  const float shift = (span > 0 ? 0.01F * span : 1) - low.weight;
  for (Link& link : network.links) link.weight += shift;
  network.context.note(
      fmt::format("Added {:.4g} to every score, since VOSviewer needs positive ones.", shift));
}

void write_in_format(OutputSet& files, const std::string& path, NetworkFormat format,
                     NetworkToWrite network) {
  if (format == NetworkFormat::vosviewer) {
    const auto paths = files_written_for(path);
    make_strengths_positive(network, paths.size() == 1);
    if (paths.size() == 2)
      return write_vosviewer_pair(network, files.file(paths[0]), files.file(paths[1]));
  }
  Output& output = files.file(path);
  switch (format) {
    case NetworkFormat::pajek:
      write_pajek(network, output);
      break;
    case NetworkFormat::graphml:
      write_graphml(network, output);
      break;
    case NetworkFormat::gexf:
      write_gexf(network, output);
      break;
    case NetworkFormat::vosviewer:
      write_vosviewer_json(network, output);
      break;
  }
}

class ScoredPairWriter final : public TableSink {
 public:
  ScoredPairWriter(OutputSet& files, std::string path, const Context& context, Strings authors,
                   NodeTable attributes)
      : files_(files),
        path_(std::move(path)),
        authors_(std::move(authors)),
        attributes_(std::move(attributes)),
        network_{.context = context} {}

  void start(std::string_view /*name*/, const Columns& /*columns*/) override {}

  void row(std::span<const Cell> cells) override {
    constexpr double kLargest = std::numeric_limits<float>::max() / 4;
    network_.links.push_back(
        {names_.intern(std::get<std::string>(cells[0])),
         names_.intern(std::get<std::string>(cells[1])),
         static_cast<float>(std::clamp(std::get<double>(cells[2]), -kLargest, kLargest))});
  }

  void finish() override {
    // Numbered as the readers do it, so that the order of the rows changes nothing.
    for (NodeId u = 0; u < names_.size(); ++u) network_.names.push_back(names_[u]);
    std::ranges::sort(network_.names, {},
                      [](std::string_view name) { return std::pair(name.size(), name); });
    std::vector<NodeId> number(names_.size());
    for (NodeId u = 0; u < number.size(); ++u) number[names_.find(network_.names[u])] = u;
    std::vector<Link>& links = network_.links;
    for (Link& link : links) std::tie(link.u, link.v) = std::minmax(number[link.u], number[link.v]);
    std::ranges::sort(links, {},
                      [](const Link& link) { return std::tuple(link.u, link.v, -link.weight); });
    const auto repeats =
        std::ranges::unique(links, {}, [](const Link& link) { return Pair{link.u, link.v}; });
    links.erase(repeats.begin(), repeats.end());
    std::vector<NodeId> author(number.size());
    for (NodeId u = 0; u < authors_.size() && !attributes_.columns.empty(); ++u) {
      if (const NodeId named = names_.find(authors_[u]); named != Interner::kAbsent)
        author[number[named]] = u;
    }
    for (const NodeTable::Column& column : attributes_.columns) {
      Strings::Builder values;
      for (const NodeId u : author) values.add(column.values[u]);
      network_.attributes.columns.push_back({column.name, std::move(values).build()});
    }
    write_in_format(files_, path_, network_format_of(path_).value(), std::move(network_));
  }

 private:
  OutputSet& files_;
  std::string path_;
  Strings authors_;
  NodeTable attributes_;
  Interner names_;
  NetworkToWrite network_;
};

}  // namespace

std::vector<std::string> files_written_for(const std::string& path) {
  for (const std::string_view ending : {"_map.txt", "_network.txt"}) {
    if (!path.ends_with(ending)) continue;
    const std::string stem = path.substr(0, path.size() - ending.size());
    return {stem + "_map.txt", stem + "_network.txt"};
  }
  return {path};
}

std::optional<NetworkFormat> network_format_of(std::string_view path) {
  const std::string extension = content_extension(path);
  if (extension == ".net") return NetworkFormat::pajek;
  if (extension == ".graphml") return NetworkFormat::graphml;
  if (extension == ".gexf") return NetworkFormat::gexf;
  if (extension == ".json" || files_written_for(std::string(path)).size() == 2)
    return NetworkFormat::vosviewer;
  return std::nullopt;
}

std::unique_ptr<TableSink> network_writer(OutputSet& files, const std::string& path,
                                          const Context& context, Strings names,
                                          NodeTable attributes) {
  return std::make_unique<ScoredPairWriter>(files, path, context, std::move(names),
                                            std::move(attributes));
}

void write_network(OutputSet& files, const std::string& path, NetworkFormat format,
                   const Strings& names, const Graph& graph, const Context& context,
                   const NodeTable& attributes) {
  NetworkToWrite network{.links = graph.links(), .context = context, .attributes = attributes};
  for (NodeId u = 0; u < names.size(); ++u) network.names.push_back(names[u]);
  write_in_format(files, path, format, std::move(network));
}

}  // namespace tiecast
