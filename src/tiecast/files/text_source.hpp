#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "tiecast/base/parallel.hpp"
#include "tiecast/files/archive.hpp"
#include "tiecast/files/origin.hpp"

namespace tiecast {

/// A stream of valid UTF-8 in which every line ends with '\n', and which knows where it is.
class TextSource : public Origin {
 public:
  /// A byte-order mark decides the encoding; then `encoding`, then an XML declaration, then UTF-8.
  /// It reads a block ahead, on another thread if it may use more than one.
  TextSource(std::string name, ByteBlocks blocks, const std::string& encoding = {},
             unsigned threads = 1);
  ~TextSource();

  /// The number of the last line given out.
  [[nodiscard]] std::uint64_t line() const { return position_; }
  /// Whether the last line given out ran into the end of the file, without a line break.
  [[nodiscard]] bool cut_short() const { return cut_short_; }

  /// The first megabyte or so of what is still unread.
  std::string_view head();
  /// The view lasts until the next call.
  bool next_line(std::string_view& line);
  /// For parsers that count lines themselves. Empty at the end.
  std::string_view next_chunk();
  std::string rest();

  [[noreturn]] void fail_too_long(std::uint64_t line) const;

 private:
  struct Decoder;

  [[nodiscard]] std::string_view unread() const { return std::string_view(text_).substr(start_); }
  bool decode_more();

  std::unique_ptr<Decoder> decoder_;
  /// It has the decoder to itself while `decoding_`.
  SideTask ahead_;
  bool decoding_ = false;
  std::string text_;
  std::size_t start_ = 0;
  bool cut_short_ = false;
};

}  // namespace tiecast
