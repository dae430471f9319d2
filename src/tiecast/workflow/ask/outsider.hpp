#pragma once

#include "tiecast/workflow/ask/text_question.hpp"

namespace tiecast {

/// Someone who is not in the data. The texts describe their work.
struct OutsiderOptions : TextQuestion {
  /// What the list calls them.
  std::string name = "newcomer";
  std::string institution = {};
  /// Names of their co-authors in the data.
  std::vector<std::string> coauthors = {};

  std::size_t top = kDefaultPerAuthor;
};

/// Their likeliest partners, in the columns of a forecast, less those that need a past.
Table partners_for(const FittedModel& model, const OutsiderOptions& options,
                   const InputOptions& input, const Context& context);

}  // namespace tiecast
