#pragma once

#include <string>
#include <vector>

#include "tiecast/input/input.hpp"
#include "tiecast/learn/matrix.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast {

struct EmbedOptions {
  InputOptions input;
  /// gcn or deepwalk, with options. Empty is deepwalk.
  std::string method;
};

struct Embedding {
  std::string method;
  Dataset data;
  /// One row per author; zero for an author without a link.
  learn::Matrix vectors;

  double read_seconds = 0;
  double fit_seconds = 0;
};

/// Trains a method's vectors, without its decoder.
Embedding embed(const EmbedOptions& options, const Context& context);

/// A summary, without the vectors.
Json to_json(const Embedding& embedding);

}  // namespace tiecast
