#include "python/bindings/memory.hpp"

#include <algorithm>
#include <cmath>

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

/// From a tiecast._columns.Chunk.
ColumnChunk chunk_from(nb::handle given) {
  ColumnChunk chunk{.codes = shared_array<std::int64_t>(given.attr("codes")),
                    .starts = shared_array<std::uint64_t>(given.attr("starts")),
                    .is_list = shared_array<std::uint8_t>(given.attr("is_list"))};
  const nb::object values = given.attr("values");
  if (nb::isinstance<nb::list>(values)) {
    chunk.values = packed_texts(values);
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

nb::object pack_texts(nb::handle objects) {
  Py_buffer buffer{};
  if (PyObject_GetBuffer(objects.ptr(), &buffer, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) != 0)
    throw nb::python_error();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&buffer, PyBuffer_Release);
  if (std::string_view(buffer.format) != "O") return nb::none();
  const std::span cells(static_cast<PyObject**>(buffer.buf), buffer.len / sizeof(PyObject*));
  std::vector<const char*> starts(cells.size());
  std::vector<std::uint64_t> offsets(cells.size() + 1);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    // The strings lie anywhere.
    const auto* ahead = reinterpret_cast<const char*>(cells[std::min(i + 16, cells.size() - 1)]);
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + 64);
    const nb::handle cell = cells[i];
    std::string_view text;
    if (nb::isinstance<nb::str>(cell)) {
      text = text_in(cell);
    } else if (!cell.is_none() &&
               !(nb::isinstance<nb::float_>(cell) && std::isnan(nb::cast<double>(cell)))) {
      return nb::none();
    }
    starts[i] = text.data();
    offsets[i + 1] = offsets[i] + text.size();
  }
  std::vector<std::uint8_t> bytes(offsets.back());
  for (std::size_t i = 0; i < cells.size(); ++i)
    std::copy_n(starts[i], offsets[i + 1] - offsets[i],
                reinterpret_cast<char*>(bytes.data()) + offsets[i]);
  return nb::make_tuple(to_array(std::move(offsets)), to_array(std::move(bytes)));
}

nb::object adjacency_links(const nb::dict& rows, const nb::dict& numbers, bool directed) {
  const auto number_of = [&](nb::handle node) {
    const nb::object number = numbers[node];
    return static_cast<NodeId>(PyLong_AsLong(number.ptr()));
  };
  std::vector<NodeId> sources;
  std::vector<NodeId> targets;
  nb::list values;
  std::vector<std::pair<NodeId, nb::dict>> numbered;
  numbered.reserve(rows.size());
  for (const auto& [node, row] : rows)
    numbered.emplace_back(number_of(node), nb::cast<nb::dict>(row));
  for (std::size_t i = 0; i < numbered.size(); ++i) {
    // The labels and values lie anywhere, and waiting for them is most of the work.
    for (const auto& [neighbor, link] : numbered[std::min(i + 2, numbered.size() - 1)].second) {
      __builtin_prefetch(neighbor.ptr());
      __builtin_prefetch(link.ptr());
    }
    const auto& [u, row] = numbered[i];
    for (const auto& [neighbor, link] : row) {
      // Held, since a label's own hash function could change the graph.
      const nb::object value = nb::borrow(link);
      const NodeId v = number_of(nb::borrow(neighbor));
      if (!directed && v < u) continue;
      sources.push_back(u);
      targets.push_back(v);
      values.append(value);
    }
  }
  return nb::make_tuple(to_array(std::move(sources)), to_array(std::move(targets)), values);
}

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
  const auto [authors, coauthors, source, target, weight, year] =
      table_layout(titles, column_names_of(Values(specs, arguments)));
  nb::dict layout;
  for (const auto& [role, column] : {std::pair("source", source), std::pair("target", target),
                                     std::pair("weight", weight), std::pair("year", year)}) {
    if (column) layout[role] = std::vector{*column};
  }
  if (!authors.empty()) {
    layout["authors"] = authors;
    layout["coauthors"] = coauthors;
  }
  return layout;
}

}  // namespace tiecast::python
