// The tables and networks of a tiecast._request.Request, for the library. This needs the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include "tiecast/base/options.hpp"
#include "tiecast/formats/memory.hpp"

namespace tiecast::python {

/// A NumPy array of strings, as Arrow's offsets and bytes. None and NaN are empty, and any other
/// object makes the result None.
nanobind::object pack_texts(nanobind::handle objects);

std::shared_ptr<const MemoryFiles> memory_files(const nanobind::dict& request);

/// By role, the positions of the columns that the readers would take from a table.
nanobind::dict layout_of(const std::vector<std::string>& titles, const Arguments& arguments);

}  // namespace tiecast::python
