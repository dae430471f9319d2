#pragma once

#include <nanobind/nanobind.h>

namespace tiecast::python {

/// The declarations of the commands, and the ways to run one: here, or as a cluster's worker.
void bind_commands(nanobind::module_& module);

}  // namespace tiecast::python
