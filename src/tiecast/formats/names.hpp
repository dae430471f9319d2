#pragma once

#include <string>
#include <string_view>

#include "tiecast/formats/records.hpp"

namespace tiecast {

/// Lower-case words without accents or punctuation, separated by single spaces.
std::string fold_text(std::string_view text);

/// Equal for texts that differ only in letter case and Unicode form.
std::string fold_case(std::string_view text);

struct FoldedName {
  /// Given names, then the surname, then any suffix after a comma: "robert e lucas,jr".
  std::string key;
  /// A second reading, or empty: "WU, JA" may be initials, and "Xiao-Ming" may be one word.
  std::string alternative;
};

FoldedName fold_name(std::string_view name, NameStyle style);
/// The same, but text without a letter is its own key: "1.5" is not "1-5", nor "-1" the node "1".
FoldedName fold_label(std::string_view label, NameStyle style);

/// A key's given names and what follows them. It borrows the key.
struct KeyWords {
  explicit KeyWords(std::string_view key);

  std::string_view first;
  std::string_view middle;
  std::string_view surname;
  std::string_view suffix;
};

/// Whether the text is all in Chinese, Japanese or Korean script, apart from spaces and commas.
bool is_east_asian(std::string_view text);

/// False for groups, "et al." and placeholders.
bool is_person(std::string_view key);

/// Whether two keys could name one person: the same surname, and no given names that differ.
bool compatible_names(std::string_view a, std::string_view b);

/// Equal for all compatible keys: a hash of the surname and the first initial.
std::uint64_t name_block(std::string_view key);

/// Whether the first given name is a mere initial.
bool is_abbreviated(std::string_view key);

/// Rises with what a key tells about a person.
int fullness(std::string_view key);

/// "A.", "B.C.", "J.-P." or "JCR".
bool looks_like_initials(std::string_view word);
/// "Jr.", "III" and the like.
bool is_name_suffix(std::string_view word);

/// "Lin, Xia (101)"
std::string name_with_id(const Spelling& spelling);
/// The reverse: the name, and the id or nothing.
Spelling split_name_and_id(std::string_view shown);
/// Whether what stands in parentheses after a name is an id, and no institution or number.
bool looks_like_id(std::string_view text);
/// "Lin, Xia" for "Lin, Xia (Univ Oslo)".
std::string_view without_qualifier(std::string_view shown);
/// An institution as it stands after a name, which leaves no room for parentheses of its own.
std::string as_qualifier(std::string_view institution);

}  // namespace tiecast
