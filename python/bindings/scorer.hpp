#pragma once

#include <nanobind/nanobind.h>

#include <memory>

#include "python/bindings/caller.hpp"
#include "tiecast/rank/method.hpp"

namespace tiecast::python {

/// A method whose fit calls a tiecast._scorer.Adapter. Both arguments must outlive it.
///
/// All scores are fetched during the fit. Metrics ask for the test links first and for their
/// authors' rows next, so a scorer that was called as they go would learn the test side.
std::shared_ptr<const Method> python_method(nb::handle adapter, Caller& caller);

}  // namespace tiecast::python
