#include "python/bindings/memory.hpp"

#include "python/bindings/values.hpp"
#include "tiecast/commands/input_options.hpp"

namespace tiecast::python {
namespace {

Strings packed_texts(nb::handle texts) {
  Strings::Builder packed;
  for (const nb::handle text : texts) packed.add(text_in(text));
  return std::move(packed).build();
}

template <class T>
std::vector<T> vector_in(const nb::object& array) {
  if (array.is_none()) return {};
  const auto items = nb::cast<ArrayOf<T>>(array);
  return {items.data(), items.data() + items.size()};
}

/// From pairs of a title and a list of texts.
std::vector<NodeTable::Column> columns_from(nb::handle columns) {
  std::vector<NodeTable::Column> result;
  for (const nb::handle column : columns) {
    result.push_back(
        {std::string(text_in(nb::object(column[0]))), packed_texts(nb::object(column[1]))});
  }
  return result;
}

MemoryNetwork network_from(nb::handle network) {
  MemoryNetwork result{.names = packed_texts(nb::object(network.attr("names"))),
                       .weights = vector_in<double>(network.attr("weights")),
                       .years = vector_in<std::int16_t>(network.attr("years")),
                       .two_mode = nb::cast<bool>(network.attr("two_mode")),
                       .attributes = columns_from(nb::object(network.attr("attributes")))};
  const auto sources = nb::cast<ArrayOf<NodeId>>(network.attr("sources"));
  const auto targets = nb::cast<ArrayOf<NodeId>>(network.attr("targets"));
  result.links.resize(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) result.links[i] = {sources(i), targets(i)};
  return result;
}

}  // namespace

std::shared_ptr<const MemoryFiles> memory_files(const nb::dict& request) {
  auto files = std::make_shared<MemoryFiles>();
  for (const auto& [name, table] : nb::cast<nb::dict>(request["tables"])) {
    files->tables.emplace(text_in(name), MemoryTable{columns_from(table)});
  }
  for (const auto& [name, network] : nb::cast<nb::dict>(request["networks"])) {
    files->networks.emplace(text_in(name), network_from(network));
  }
  const nb::object ids = request["ids"];
  for (const nb::handle id : ids) files->ids.intern(text_in(id));
  return files;
}

nb::dict layout_of(const std::vector<std::string>& titles, const Arguments& arguments) {
  const OptionSpecs specs = input_options(false);
  const auto [authors, source, target, weight, year] =
      table_layout(titles, column_names_of(Values(specs, arguments)));
  nb::dict layout;
  for (const auto& [role, column] :
       {std::pair("authors", authors), std::pair("source", source), std::pair("target", target),
        std::pair("weight", weight), std::pair("year", year)}) {
    if (column) layout[role] = *column;
  }
  return layout;
}

}  // namespace tiecast::python
