// The tables and networks of a tiecast._request.Request, for the library. This needs the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include "tiecast/base/options.hpp"
#include "tiecast/formats/memory.hpp"

namespace tiecast::python {

std::shared_ptr<const MemoryFiles> memory_files(const nanobind::dict& request);

/// By role, the positions of the columns that the readers would take from a table.
nanobind::dict layout_of(const std::vector<std::string>& titles, const Arguments& arguments);

}  // namespace tiecast::python
