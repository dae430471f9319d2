// The tables and networks of a tiecast._request.Request, for the library. This needs the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include "tiecast/base/options.hpp"
#include "tiecast/formats/memory.hpp"

namespace tiecast::python {

/// A NumPy array of strings, as Arrow's offsets and bytes. None and NaN are empty, and any other
/// object makes the result None.
nanobind::object pack_texts(nanobind::handle objects);

/// The links of a dict of dicts by node, as networkx keeps them: the `numbers` of their sources and
/// targets, and a list of their values. Unless they are `directed`, each is given once.
nanobind::object adjacency_links(const nanobind::dict& rows, const nanobind::dict& numbers,
                                 bool directed);

std::shared_ptr<const MemoryFiles> memory_files(const nanobind::dict& request);

/// By role, the positions of the columns that the readers would take from a table.
nanobind::dict layout_of(const std::vector<std::string>& titles, const Arguments& arguments);

}  // namespace tiecast::python
