// Formats that tiecast knows but does not read. Each is refused by name, with what to do instead.
#pragma once

#include <string>
#include <string_view>

#include "tiecast/files/text_source.hpp"
#include "tiecast/formats/opening.hpp"

namespace tiecast {

/// By the first bytes of a file, or by its path within an archive.
void refuse_unread_binary(const std::string& name, std::string_view member, std::string_view bytes);

/// For text that fits no format but a table.
void refuse_unread_text(const TextSource& source, const Opening& opening);

}  // namespace tiecast
