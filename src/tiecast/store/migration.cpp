#include "tiecast/store/migration.hpp"

#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

FieldColumn split_joined_lists(const Strings& joined) {
  FieldColumn::Builder lists(true);
  for (std::size_t row = 0; row < joined.size(); ++row) {
    for (const std::string_view item : split(joined[row], ";")) lists.add(row, item);
  }
  return std::move(lists).build(joined.size());
}

}  // namespace

ByField<FieldColumn> paper_fields_of_version1(const ModelReader& papers) {
  ByField<FieldColumn> fields;
  for (const auto& [field, name] :
       {std::pair(PaperField::title, "titles"), std::pair(PaperField::venue, "venues"),
        std::pair(PaperField::doi, "dois")}) {
    fields[field] = FieldColumn({.items = papers.get<Strings>(name)});
  }
  for (const auto& [field, name] : {std::pair(PaperField::keywords, "keywords"),
                                    std::pair(PaperField::institutions, "institutions"),
                                    std::pair(PaperField::countries, "countries")}) {
    const auto joined = papers.get<Strings>(name);
    if (!joined.items().empty())
      fields[field] = FieldColumn::deferred([joined] { return split_joined_lists(joined); });
  }
  return fields;
}

}  // namespace tiecast
