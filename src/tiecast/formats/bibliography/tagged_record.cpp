#include "tiecast/formats/bibliography/tagged_record.hpp"

namespace tiecast {

const TaggedRecord::Field* TaggedRecord::find(std::string_view tags) const {
  for (auto tag = take_word(tags); !tag.empty(); tag = take_word(tags)) {
    for (const Field& field : fields) {
      if (field.is(tag) && !field.value.empty()) return &field;
    }
  }
  return nullptr;
}

Fields TaggedRecord::all(std::string_view tags) const {
  Fields values;
  const Field* found = find(tags);
  for (const Field* field = found; found != nullptr && field <= &fields.back(); ++field) {
    if (field->is(found->tag) && !field->value.empty()) values.push_back(field->value);
  }
  return values;
}

std::string TaggedRecord::joined(std::string_view tags) const {
  std::string list;
  for (const Field& field : fields) {
    if (field.is_among(tags)) append_item(list, field.value);
  }
  return list;
}

}  // namespace tiecast
