#include "tiecast/files/text_source.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{1} << 20;

using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

Converter open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  return converter;
}

std::string declared_xml_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return {};
  bytes = bytes.substr(0, bytes.find('>'));
  const std::size_t open = bytes.find_first_of("\"'", bytes.find("encoding"));
  if (open == std::string_view::npos) return {};
  return std::string(bytes.substr(open + 1, bytes.find(bytes[open], open + 1) - open - 1));
}

}  // namespace

struct TextSource::Decoder {
  ByteBlocks blocks;
  std::string_view pending;
  std::string encoding;
  Converter from{nullptr, ucnv_close};
  Converter to = open_converter("UTF-8");
  std::array<UChar, 1024> pivot{};
  UChar* pivot_source = pivot.data();
  UChar* pivot_target = pivot.data();
  bool finished = false;
  bool after_return = false;
  /// The block that was decoded last. It is valid if it did not end at a bad byte.
  std::string text;
  bool valid = true;
  std::size_t first_zero = 0;

  void decode_block() {
    text.clear();
    const std::string_view bytes = pending.empty() ? blocks() : std::exchange(pending, {});
    finished = bytes.empty();
    const char* source = finished ? "" : bytes.data();
    const char* const end = source + bytes.size();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
      status = U_ZERO_ERROR;
      const std::size_t used = text.size();
      text.resize(used + (end - source) + 64);
      char* target = text.data() + used;
      ucnv_convertEx(to.get(), from.get(), &target, text.data() + text.size(), &source, end,
                     pivot.data(), &pivot_source, &pivot_target, pivot.data() + pivot.size(), false,
                     finished, &status);
      text.resize(target - text.data());
    }
    valid = U_SUCCESS(status);
    tidy_line_ends();
    first_zero = text.find('\0');
  }

  // CRLF and a lone CR both become '\n', also where a block ends between the two.
  void tidy_line_ends() {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size();) {
      if (std::exchange(after_return, false) && text[at] == '\n') ++at;
      const std::size_t end = std::min(text.find('\r', at), text.size());
      if (kept < at) std::copy(text.data() + at, text.data() + end, text.data() + kept);
      kept += end - at;
      after_return = end < text.size();
      if (after_return) text[kept++] = '\n';
      at = end + 1;
    }
    text.resize(kept);
  }
};

TextSource::TextSource(std::string name, ByteBlocks blocks, const std::string& encoding,
                       unsigned threads)
    : Origin(std::move(name), counted_as("line")),
      decoder_(std::make_unique<Decoder>()),
      ahead_(threads) {
  Decoder& decoder = *decoder_;
  decoder.blocks = std::move(blocks);
  decoder.pending = decoder.blocks();
  if (decoder.pending.starts_with("\x89TIECAST")) {
    throw InputError(
        message("{} is a saved model. Give it to predict with {}.", this->name(), option("model")));
  }
  if (decoder.pending.starts_with("PAR1\x15")) {
    throw InputError(fmt::format(
        "{0} is a Parquet file. The Python package reads those from a plain path where pyarrow is "
        "installed: tiecast.convert(\"{0}\", output=\"papers.csv\") makes a table for the command.",
        this->name()));
  }
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_size = 0;
  const char* marked = ucnv_detectUnicodeSignature(
      decoder.pending.data(), static_cast<std::int32_t>(decoder.pending.size()), &mark_size,
      &status);
  decoder.pending.remove_prefix(mark_size);
  decoder.encoding = marked != nullptr ? marked : encoding;
  if (decoder.encoding.empty()) decoder.encoding = declared_xml_encoding(decoder.pending);
  if (decoder.encoding.empty()) decoder.encoding = "UTF-8";
  decoder.from = open_converter(decoder.encoding);
  if (decoder.from) return;
  const Message cause =
      message("there is no encoding \"{}\". Give {} a name such as windows-1252 or UTF-16LE.",
              decoder.encoding, option("encoding"));
  if (encoding.empty()) fail_at(1, cause);
  throw UsageError(cause);
}

TextSource::~TextSource() = default;

bool TextSource::decode_more() {
  if (std::exchange(decoding_, false)) {
    ahead_.wait();
  } else if (decoder_->finished) {
    return false;
  } else {
    decoder_->decode_block();
  }
  text_.erase(0, std::exchange(start_, 0));
  const std::size_t zero =
      decoder_->first_zero + (decoder_->first_zero == std::string::npos ? 0 : text_.size());
  text_ += decoder_->text;
  decoded_ += decoder_->text.size();
  if (decoder_->valid && zero == std::string::npos) {
    // A small file would not repay a thread.
    decoding_ = !decoder_->finished && decoded_ > kHeadBytes;
    if (decoding_) ahead_.start([this] { decoder_->decode_block(); });
    return true;
  }
  const std::string_view good = std::string_view(text_).substr(0, zero);
  const std::uint64_t line = position_ + 1 + std::ranges::count(good, '\n');
  if (zero != std::string::npos) {
    fail_at(line, message("this is binary data, not text. Save the file as CSV or xlsx; for UTF-16 "
                          "without a byte-order mark, give {}.",
                          option("encoding", "UTF-16LE")));
  }
  fail_at(
      line,
      message(
          "the bytes are not valid {} text. Name the file's encoding with {}; for a file saved by "
          "Excel that is usually {}. A binary file cannot be read.",
          decoder_->encoding, option("encoding"), option("encoding", "windows-1252")));
}

std::string_view TextSource::head() {
  while (unread().size() < kHeadBytes && decode_more()) {
  }
  return unread();
}

bool TextSource::next_line(std::string_view& line) {
  std::size_t end = unread().find('\n');
  while (end == std::string_view::npos) {
    const std::size_t searched = unread().size();
    if (searched > limits::kFieldBytes) fail_too_long(position_ + 1);
    if (!decode_more()) break;
    end = unread().find('\n', searched);
  }
  if (unread().empty()) return false;
  line = unread().substr(0, end);
  cut_short_ = end == std::string_view::npos;
  start_ += line.size() + (cut_short_ ? 0 : 1);
  ++position_;
  // Exports that were joined with `cat` keep their marks.
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  return true;
}

std::string_view TextSource::next_chunk() {
  while (unread().empty() && decode_more()) {
  }
  const std::string_view chunk = unread();
  start_ = text_.size();
  position_ += std::ranges::count(chunk, '\n');
  return chunk;
}

std::string TextSource::rest() {
  std::string text;
  for (std::string_view chunk = next_chunk(); !chunk.empty(); chunk = next_chunk()) {
    if (text.size() + chunk.size() > limits::kDocumentBytes) {
      fail(fmt::format("the document is larger than the limit of {} MB. Split it.",
                       limits::kDocumentBytes >> 20));
    }
    text += chunk;
  }
  return text;
}

void TextSource::fail_too_long(std::uint64_t line) const {
  fail_at(line, fmt::format("a line or field is longer than the limit of {} MB. Look for a "
                            "missing quote or bracket.",
                            limits::kFieldBytes >> 20));
}

}  // namespace tiecast
