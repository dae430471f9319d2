#pragma once

#include <string>

#include "tiecast/graph/synthetic/field.hpp"

namespace tiecast {

/// The subjects that an example has words for.
inline constexpr std::uint32_t kExampleTopics = 10;

/// The cells of one paper in a list. Those by author have "; " between the authors.
struct ExamplePaper {
  std::string authors;
  std::string title;
  std::string venue;
  std::string keywords;
  std::string institutions;
  std::string departments;
  std::string countries;
};

/// Gives a simulated paper real words and invented affiliations. As in a real export, a few names
/// are written in another way.
ExamplePaper example_paper(const SyntheticPaper& paper, std::uint64_t number, std::uint64_t seed);

}  // namespace tiecast
