#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tiecast {

struct PrintedAuthor {
  std::string name;
  std::string id;
  bool group = false;
};

/// The authors in "['Ana Adler', 'Bo Brandt']", "c("Ana Adler", "Bo Brandt")" or a printed list of
/// records. Nothing for any other text.
std::optional<std::vector<PrintedAuthor>> printed_authors(std::string_view cell);

/// "Adler, Ana", or whichever part there is.
std::string inverted_name(std::string_view surname, std::string_view given);

}  // namespace tiecast
