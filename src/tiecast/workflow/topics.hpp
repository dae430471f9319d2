#pragma once

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

/// The fields that author_topics reads.
inline constexpr FieldSet kTopicFields{PaperField::title, PaperField::keywords};

/// For each author, the few keywords or, without any, the title words that mark their papers out.
Strings author_topics(const Dataset& data, const Context& context);

/// The same for groups of many papers, where a term must be more common than it is elsewhere.
Strings group_topics(const Corpus& corpus, const IdLists& papers, const Context& context);

}  // namespace tiecast
