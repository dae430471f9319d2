#pragma once

#include "python/bindings/caller.hpp"
#include "tiecast/expertise/query.hpp"

namespace tiecast::python {

/// `adapter` is a tiecast._encoder.Adapter. It and the caller must outlive the result.
Encoder python_encoder(nb::handle adapter, Caller& caller);

}  // namespace tiecast::python
