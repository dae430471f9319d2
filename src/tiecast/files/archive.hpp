#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"

namespace tiecast {

/// Gives the next block of bytes, valid until the next call, or nothing at the end.
using ByteBlocks = std::function<std::string_view()>;

struct ArchiveMember {
  /// The path inside a zip or tar file. Empty for a lone file.
  std::string name;
  ByteBlocks blocks;
};

/// "standard input" for "-".
std::string shown_path(const std::string& path);

/// Visits a file's decompressed bytes, or those of each file inside it.
void for_each_member(const std::string& path, const Context& context,
                     FunctionRef<void(const ArchiveMember&)> visit);

/// Borrows `bytes`.
ByteBlocks blocks_of(std::string_view bytes);

}  // namespace tiecast
