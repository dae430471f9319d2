#pragma once

#include "tiecast/input/input.hpp"

namespace tiecast {

/// About 30,000 words of English.
inline constexpr std::size_t kMostTextBytes = 200'000;

/// A text that a question starts from, and what results and messages call it.
struct NamedText {
  std::string name;
  std::string text;
};

/// Throws InputError if the text is past the limit.
void check_length(std::string_view text, std::string_view what);

/// A file of plain text. Only the encoding of `options` is used.
NamedText read_text_file(const std::string& path, const InputOptions& options,
                         const Context& context);

/// A row's text, title, abstract and keywords are joined. Without a column of names, rows are
/// numbered from 1.
std::vector<NamedText> read_texts(const std::string& path, const InputOptions& options,
                                  const Context& context);

}  // namespace tiecast
