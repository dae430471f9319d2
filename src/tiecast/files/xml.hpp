#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tiecast/files/text_source.hpp"

namespace tiecast {

/// Names are local: a namespace's prefix is left off.
struct XmlElement {
  std::string_view name;
  /// The root has depth 1.
  std::size_t depth;
  std::uint64_t line;
  /// libxml2's five pointers per attribute.
  std::span<const unsigned char* const> attributes;

  /// Empty where there is none.
  std::string_view operator[](std::string_view attribute) const;
};

class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  /// Returns whether close() wants the element's text, with that of the elements inside it.
  virtual bool open(const XmlElement& element) = 0;
  virtual void close(const XmlElement& element, std::string_view text) = 0;
};

/// Streams a document. No DTD or other resource is ever loaded: HTML's entities, which are those
/// of DBLP, are built in, and a document that declares its own is refused.
void parse_xml(TextSource& source, XmlHandler& handler);

/// Replaces "&ouml;" and "&#246;" with their characters, and leaves all else.
std::string decode_entities(std::string_view text);

}  // namespace tiecast
