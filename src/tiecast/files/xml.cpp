#include "tiecast/files/xml.hpp"

#include <fmt/core.h>
#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <unicode/unistr.h>

#include <charconv>
#include <exception>
#include <memory>

#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

std::string_view xml_text(const xmlChar* text) {
  return reinterpret_cast<const char*>(text);
}

/// Empty for an unknown name or an invalid number.
std::string entity_text(const std::string& name) {
  std::uint32_t code = 0;
  if (name.starts_with('#')) {
    const bool hex = name.starts_with("#x");
    std::from_chars(name.data() + (hex ? 2 : 1), name.data() + name.size(), code, hex ? 16 : 10);
  } else if (const auto* entity =
                 htmlEntityLookup(reinterpret_cast<const xmlChar*>(name.c_str()))) {
    code = entity->value;
  }
  std::string text;
  if (code > 0 && code <= 0x10ffff)
    icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(text);
  return text;
}

class XmlParser {
 public:
  XmlParser(TextSource& source, XmlHandler& handler) : source_(source), handler_(handler) {
    xmlInitParser();
    xmlSAXHandler sax{};
    sax.initialized = XML_SAX2_MAGIC;
    sax.startElementNs = [](void* self, const xmlChar* name, const xmlChar*, const xmlChar*, int,
                            const xmlChar**, int count, int, const xmlChar** attributes) {
      guarded(self, [&](XmlParser& p) {
        p.open(xml_text(name), {attributes, 5 * static_cast<std::size_t>(count)});
      });
    };
    sax.endElementNs = [](void* self, const xmlChar* name, const xmlChar*, const xmlChar*) {
      guarded(self, [&](XmlParser& p) { p.close(xml_text(name)); });
    };
    sax.characters = sax.cdataBlock =
        sax.ignorableWhitespace = [](void* self, const xmlChar* text, int size) {
          guarded(self, [&](XmlParser& p) {
            p.add_text({reinterpret_cast<const char*>(text), static_cast<std::size_t>(size)});
          });
        };
    sax.getEntity = [](void* self, const xmlChar* name) {
      xmlEntity* entity = nullptr;
      guarded(self, [&](XmlParser& p) { entity = p.entity(name); });
      return entity;
    };
    sax.entityDecl = [](void* self, const xmlChar*, int, const xmlChar*, const xmlChar*, xmlChar*) {
      guarded(self, [](XmlParser& p) {
        p.fail("the document declares entities of its own, which are not read. Expand them first.");
      });
    };
    sax.serror = [](void* self, auto* error) {
      if (error->level != XML_ERR_FATAL) return;
      guarded(self, [&](XmlParser& p) {
        p.fail(fmt::format("the XML is truncated or damaged ({}).",
                           split(error->message == nullptr ? "" : error->message, "\n").front()));
      });
    };
    parser_.reset(xmlCreatePushParserCtxt(&sax, this, nullptr, 0, nullptr));
    if (!parser_) throw std::bad_alloc();
    xmlCtxtUseOptions(parser_.get(), XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC);
  }

  void parse() {
    for (bool last = false; !last;) {
      const std::string_view chunk = source_.next_chunk();
      last = chunk.empty();
      const int status =
          xmlParseChunk(parser_.get(), chunk.data(), static_cast<int>(chunk.size()), last);
      if (error_) std::rethrow_exception(error_);
      if (parser_->wellFormed == 0 || status == XML_ERR_NO_MEMORY)
        fail("the XML is truncated or damaged.");
    }
    if (!complete_) fail("the XML is truncated.");
  }

 private:
  /// Exceptions must not pass through libxml2. It runs on to the end of its chunk, unheard.
  template <class Step>
  static void guarded(void* data, const Step& step) {
    auto& self = *static_cast<XmlParser*>(data);
    try {
      if (!self.error_) step(self);
    } catch (...) {
      self.error_ = std::current_exception();
    }
  }

  [[nodiscard]] std::uint64_t line() const { return xmlSAX2GetLineNumber(parser_.get()); }
  [[noreturn]] void fail(std::string_view cause) const { source_.fail_at(line(), cause); }

  void open(std::string_view name, std::span<const xmlChar* const> attributes) {
    if (++depth_ > limits::kNesting)
      fail(fmt::format("elements nest deeper than the limit of {}.", limits::kNesting));
    if (handler_.open({name, depth_, line(), attributes}) && text_depth_ == 0) text_depth_ = depth_;
  }

  void close(std::string_view name) {
    const bool wanted = depth_ == text_depth_;
    handler_.close({name, depth_, line(), {}}, wanted ? text_ : std::string_view());
    if (wanted) {
      text_.clear();
      text_depth_ = 0;
    }
    complete_ = --depth_ == 0;
  }

  void add_text(std::string_view text) {
    if (text_depth_ == 0) return;
    if (text_.size() + text.size() > limits::kFieldBytes) source_.fail_too_long(line());
    text_ += text;
  }

  // libxml2 passes a predefined entity on as plain text, but in an attribute only its first byte.
  xmlEntity* entity(const xmlChar* name) {
    entity_text_ = entity_text(std::string(xml_text(name)));
    if (entity_text_.empty() || parser_->instate == XML_PARSER_ATTRIBUTE_VALUE) {
      fail(fmt::format("the entity {} is not known here.", excerpt(xml_text(name))));
    }
    entity_ = {};
    entity_.type = XML_ENTITY_DECL;
    entity_.name = name;
    entity_.content = reinterpret_cast<xmlChar*>(entity_text_.data());
    entity_.length = static_cast<int>(entity_text_.size());
    entity_.etype = XML_INTERNAL_PREDEFINED_ENTITY;
    return &entity_;
  }

  static void free_parser(xmlParserCtxt* parser) {
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
  }

  TextSource& source_;
  XmlHandler& handler_;
  std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> parser_{nullptr, free_parser};
  std::exception_ptr error_;
  std::size_t depth_ = 0;
  bool complete_ = false;
  /// The depth of the element whose text is being gathered, or 0.
  std::size_t text_depth_ = 0;
  std::string text_;
  xmlEntity entity_{};
  std::string entity_text_;
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (std::size_t i = 0; i < attributes.size(); i += 5) {
    if (static_cast<char>(attributes[i][0]) != attribute.front() ||
        xml_text(attributes[i]) != attribute)
      continue;
    return {reinterpret_cast<const char*>(attributes[i + 3]),
            reinterpret_cast<const char*>(attributes[i + 4])};
  }
  return {};
}

void parse_xml(TextSource& source, XmlHandler& handler) {
  XmlParser(source, handler).parse();
}

std::string decode_entities(std::string_view text) {
  if (!contains(text, "&")) return std::string(text);
  std::string decoded;
  while (!text.empty()) {
    const std::size_t end =
        text.starts_with('&') ? text.substr(0, 12).find(';') : std::string_view::npos;
    const std::string character =
        end == std::string_view::npos ? "" : entity_text(std::string(text.substr(1, end - 1)));
    decoded += character.empty() ? text.substr(0, 1) : character;
    text.remove_prefix(character.empty() ? 1 : end + 1);
  }
  return decoded;
}

}  // namespace tiecast
