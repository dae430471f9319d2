#pragma once

#include <map>
#include <span>

#include "tiecast/base/context.hpp"
#include "tiecast/graph/corpus.hpp"

namespace tiecast {

/// A row for each of the kept records `papers`, with what its duplicates add under the field's
/// rule.
FieldColumn field_of_papers(const FieldColumn::Builder& records, const FieldSpec& spec,
                            std::span<const PaperId> papers,
                            const std::multimap<PaperId, PaperId>& duplicates,
                            const Context& context);

/// A row for each of `mentions`, from a field that has lists by author.
FieldColumn field_of_mentions(const FieldColumn::Builder& records,
                              std::span<const std::uint64_t> mentions, const Context& context);

}  // namespace tiecast
