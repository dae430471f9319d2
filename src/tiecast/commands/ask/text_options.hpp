#pragma once

#include "tiecast/commands/call.hpp"
#include "tiecast/commands/filters.hpp"
#include "tiecast/workflow/ask/text_question.hpp"

namespace tiecast {

/// `text` and `text-file`. `what` says what the text is, as in "A call or a manuscript".
OptionSpecs text_options(const std::string& what);
bool gives_text(const Values& values);

/// Reads the texts of those two options, or of `queries`. Throws UsageError unless just one is
/// given.
TextQuestion text_question_of(Call& call, Filtered what);

}  // namespace tiecast
