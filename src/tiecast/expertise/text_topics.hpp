#pragma once

#include "tiecast/expertise/query.hpp"

namespace tiecast {

/// One of the things that a text is about.
struct TextTopic {
  Query::Term term;
  /// Of the text. The shares of its topics sum to 1.
  double share;
  /// Those on it, rising.
  std::vector<PaperId> papers;
};

/// The few terms that name the text best, of which no two have a word or most papers in common.
std::vector<TextTopic> topics_of(const Query& query, const PaperIndex& index);

}  // namespace tiecast
