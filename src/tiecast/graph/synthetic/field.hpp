#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

struct SyntheticMember {
  std::uint32_t group;
  std::uint32_t topic;
};

struct SyntheticPaper {
  int year;
  std::span<const NodeId> authors;
  std::string title;
  std::string venue;
  /// Beside `authors`.
  std::span<const SyntheticMember> members;
};

/// Simulates a growing research field from 1995 to 2024, and hands over its papers in order.
/// The same count and seed give the same papers. Without `topics`, there is one for 600 papers.
void simulate_field(std::uint64_t paper_count, const Context& context,
                    FunctionRef<void(const SyntheticPaper&)> sink, std::uint32_t topics = 0);

}  // namespace tiecast
