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

/// Shares the array's memory. None is an empty one.
template <class T, class Held = T>
SharedArray<T> shared_array(const nb::object& array) {
  if (array.is_none()) return {};
  const auto held = std::make_shared<ArrayOf<Held>>(nb::cast<ArrayOf<Held>>(array, false));
  return {{reinterpret_cast<const T*>(held->data()), held->size()}, held};
}

/// Points into the strings of a list that nobody changes. Any other item is a missing value.
SharedArray<std::string_view> shared_texts(const nb::list& texts) {
  const std::shared_ptr<std::vector<std::string_view>> views(new std::vector<std::string_view>(),
                                                             [list = texts.inc_ref()](auto* held) {
                                                               delete held;
                                                               const nb::gil_scoped_acquire gil;
                                                               list.dec_ref();
                                                             });
  views->reserve(texts.size());
  for (const nb::handle text : texts)
    views->push_back(nb::isinstance<nb::str>(text) ? text_in(text) : "");
  return {*views, views};
}

/// From a tiecast._columns.Chunk.
ColumnChunk chunk_from(nb::handle given) {
  ColumnChunk chunk{.codes = shared_array<std::int64_t>(given.attr("codes")),
                    .starts = shared_array<std::uint64_t>(given.attr("starts")),
                    .is_list = shared_array<std::uint8_t>(given.attr("is_list"))};
  const nb::object values = given.attr("values");
  if (nb::isinstance<nb::list>(values)) {
    chunk.values = shared_texts(nb::borrow<nb::list>(values));
  } else if (nb::isinstance<nb::tuple>(values)) {
    chunk.values = Strings(shared_array<std::uint64_t>(values[0]),
                           shared_array<char, std::uint8_t>(values[1]));
  } else if (ArrayOf<double> reals; nb::try_cast(values, reals, false)) {
    chunk.values = shared_array<double>(values);
  } else {
    chunk.values = shared_array<std::int64_t>(values);
  }
  return chunk;
}

MemoryTable table_from(nb::handle columns) {
  MemoryTable table;
  for (const nb::handle column : columns) {
    table.push_back({std::string(text_in(nb::object(column[0])))});
    const nb::object chunks = column[1];
    for (const nb::handle chunk : chunks) table.back().chunks.push_back(chunk_from(chunk));
  }
  return table;
}

/// From pairs of a title and a list of texts.
std::vector<NodeTable::Column> attributes_from(nb::handle columns) {
  std::vector<NodeTable::Column> result;
  for (const nb::handle column : columns) {
    result.push_back(
        {std::string(text_in(nb::object(column[0]))), packed_texts(nb::object(column[1]))});
  }
  return result;
}

MemoryNetwork network_from(nb::handle network) {
  MemoryNetwork result{.names = packed_texts(nb::object(network.attr("names"))),
                       .weights = shared_array<double>(network.attr("weights")),
                       .years = shared_array<std::int16_t>(network.attr("years")),
                       .two_mode = nb::cast<bool>(network.attr("two_mode")),
                       .attributes = attributes_from(nb::object(network.attr("attributes")))};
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
    files->tables.emplace(text_in(name), table_from(table));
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
