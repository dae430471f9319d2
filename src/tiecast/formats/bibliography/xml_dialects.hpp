#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tiecast/formats/opening.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {

/// What the elements at a place in a record hold.
struct XmlRule {
  enum Role {
    /// Starts an author, whose parts follow.
    person,
    surname,
    given,
    suffix,
    group,
    orcid,
    address,
    /// A whole name, or several.
    name,
    /// Of the paper as a whole, one on each line.
    addresses,
    year,
    /// The first value of a text counts, unless `joined` adds the others to it.
    field,
    joined,
  };

  /// The end of their path, as in "Journal/Title". Several are separated by spaces. An element
  /// shows its qualifiers in brackets, as in "ArticleId[doi]".
  std::string_view paths;
  Role role;
  PaperField target = PaperField::title;
  /// The attribute that holds the value, in place of the text.
  std::string_view attribute;
};

/// How one format lays out papers in XML.
struct XmlDialect {
  /// Its name for --format.
  std::string_view format;
  std::string_view title;
  bool (*fits)(const Opening&);
  /// The elements that are papers.
  std::string_view records;
  /// Attributes whose values tell elements of one name apart. "Y" is the default, and not shown.
  std::string_view qualifiers;
  std::vector<XmlRule> rules;
};

std::span<const XmlDialect> xml_dialects();

}  // namespace tiecast
