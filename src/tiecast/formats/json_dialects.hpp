#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "tiecast/formats/json_values.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {

/// How one source lays out a paper in JSON. A path such as "journal.name" passes through arrays.
/// Several are separated by spaces, the preferred first.
struct JsonDialect {
  std::string_view title;
  bool (*fits)(JsonValue work);

  std::string_view authors;
  /// These paths start at an author.
  std::string_view surname;
  std::string_view given;
  std::string_view name;
  std::string_view group;
  std::string_view id;
  std::string_view orcid;
  std::string_view addresses;

  std::string_view years;
  std::vector<std::pair<PaperField, std::string_view>> fields;
  /// Whether its texts hold tags, as in "<i>Tides</i>".
  bool marked_up = false;
  /// Adds what no path alone says.
  void (*refine)(JsonValue work, PaperRecord&, ParsedRecords&) = nullptr;
};

/// Null for what is no paper.
const JsonDialect* json_dialect_of(JsonValue work);

/// `place` has the paper's line or number.
void add_json_paper(const JsonDialect& dialect, JsonValue work, const Origin& place,
                    ParsedRecords& parsed);

}  // namespace tiecast
