#pragma once

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// The fields that author_topics reads.
inline constexpr FieldSet kTopicFields{PaperField::title, PaperField::keywords};

/// For each author, the few keywords or, without any, the title words that mark their papers out.
Strings author_topics(const Dataset& data, const Context& context);

}  // namespace tiecast
