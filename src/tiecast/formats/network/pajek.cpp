// Pajek .net and .paj files. Of a project file, only the first network is read.

#include <fmt/core.h>

#include "tiecast/files/xml.hpp"
#include "tiecast/formats/network/network_builder.hpp"
#include "tiecast/formats/network/readers.hpp"

namespace tiecast {
namespace {

constexpr std::string_view kPajekLinkOptions =
    "a a1 a2 ap c font fos h1 h2 k1 k2 l la lc lp lphi lr p s w";

constexpr std::string_view kPajekVertexOptions =
    "ellipse box diamond triangle cross empty house man woman ic bc lc bw sh x_fact y_fact s_size "
    "fos lphi";

// Pajek has no escapes but HTML's numeric ones, which it shows as characters.
std::string pajek_label(std::string_view text) {
  std::string label;
  while (!text.empty()) {
    const std::size_t end = text.starts_with("&#") ? text.substr(0, 10).find(';') : 0;
    const std::string_view code = text.substr(0, end == std::string_view::npos ? 1 : end + 1);
    label += decode_entities(code);
    text.remove_prefix(code.size());
  }
  return label;
}

/// A label without quotation marks runs up to its coordinates or drawing options.
std::string_view take_pajek_label(std::string_view line) {
  line = trim(line);
  if (line.starts_with('"')) return take_quoted_word(line);
  std::string_view rest = line;
  take_word(rest);
  for (std::string_view ahead = rest;; rest = ahead) {
    const std::string_view word = take_word(ahead);
    // DBLP numbers namesakes as in "Wei Wang 0001".
    const bool number = parse_number(word) && !word.starts_with("00");
    if (word.empty() || number || word.starts_with('[') || is_one_of(word, kPajekVertexOptions))
      return line.substr(0, line.size() - rest.size());
  }
}

class PajekParser {
 public:
  PajekParser(TextSource& source, ParsedRecords& parsed)
      : source_(source),
        context_(parsed.context),
        network_(source, parsed),
        two_mode_(parsed.options.two_mode) {}

  void parse() {
    for (std::string_view line; section_ != Section::done && source_.next_line(line);) {
      line = trim(line);
      if (line.empty() || line.starts_with('%')) continue;
      if (line.starts_with('*')) {
        open_section(line);
      } else {
        read_row(line);
      }
    }
    close_section();
    if (!has_vertices_) source_.fail("the Pajek file has no *Vertices line.");
    if (!has_links_) source_.fail("the file is truncated: it ends before any *Edges or *Arcs.");
    if (two_mode_ && authors_ == 0) {
      source_.fail_at(1, message("{} needs the number of authors after that of all vertices, as in "
                                 "\"*Vertices 5 3\".",
                                 option("two-mode")));
    }
    if (authors_ > 0) {
      network_.finish_two_mode(authors_);
    } else {
      network_.finish();
    }
  }

 private:
  enum class Section { none, vertices, pairs, lists, matrix, other, done };

  void open_section(std::string_view line) {
    close_section();
    const std::string keyword = ascii_lower(take_word(line));
    if (keyword == "*network") {
      if (has_vertices_) context_.note("Read only the first network of " + source_.name() + '.');
      section_ = has_vertices_ ? Section::done : Section::none;
    } else if (is_one_of(keyword, "*partition *vector *permutation *cluster *hierarchy")) {
      section_ = Section::other;
    } else if (keyword == "*vertices") {
      if (section_ != Section::other) open_vertices(line);
    } else if (is_one_of(keyword, "*edges *arcs *edgeslist *arcslist *matrix")) {
      if (!has_vertices_) source_.fail("links come before *Vertices.");
      has_links_ = true;
      section_ = keyword.ends_with("list") ? Section::lists : Section::pairs;
      if (keyword == "*matrix") section_ = Section::matrix;
    } else if (keyword != "*description") {
      source_.fail(fmt::format("{} is no section of a Pajek network.", excerpt(keyword)));
    }
  }

  void open_vertices(std::string_view line) {
    if (has_vertices_) source_.fail("a second *Vertices line needs a *Network line before it.");
    has_vertices_ = true;
    section_ = Section::vertices;
    network_.declare_numbered(take_word(line));
    if (const std::string_view first_mode = take_word(line); all_digits(first_mode)) {
      authors_ = first_mode == "0" ? 0 : network_.numbered(first_mode) + 1;
    }
  }

  void close_section() {
    if (section_ != Section::matrix) return;
    if (cell_ < matrix_rows() * matrix_columns()) source_.fail("the *Matrix is truncated.");
    cell_ = 0;
  }

  void read_row(std::string_view line) {
    if (section_ == Section::none) source_.fail("expected *Vertices, which starts a network.");
    if (section_ == Section::other) return;
    if (section_ == Section::matrix) return read_matrix_row(line);
    std::string_view first = take_word(line);
    // "2: 1 3" is a link of relation 2.
    if (first.ends_with(':')) first = take_word(line);
    const NodeId u = network_.numbered(first);
    if (section_ == Section::vertices) {
      if (trim(line).starts_with('"') && std::ranges::count(line, '"') < 2) {
        source_.fail("the label's quotation mark is never closed.");
      }
      if (u >= listed_.size()) listed_.resize(u + 1);
      if (listed_[u]) source_.fail(fmt::format("a second line describes the vertex {}.", u + 1));
      listed_[u] = true;
      network_.label(u, pajek_label(take_pajek_label(line)));
    } else if (section_ == Section::lists) {
      for (const std::string_view v : split_words(line)) add(u, network_.numbered(v), 1);
    } else {
      const NodeId v = network_.numbered(take_word(line));
      // Drawing options, such as "c Red", and time intervals may follow without a weight.
      const std::string_view weight = take_word(line);
      const bool option =
          is_one_of(ascii_lower(weight), kPajekLinkOptions) || weight.starts_with('[');
      add(u, v, option ? 1 : network_.weight(weight));
    }
  }

  [[nodiscard]] std::uint64_t matrix_rows() const {
    return authors_ > 0 ? authors_ : network_.numbered_count();
  }
  [[nodiscard]] std::uint64_t matrix_columns() const {
    return network_.numbered_count() - authors_;
  }

  void read_matrix_row(std::string_view line) {
    for (const std::string_view value : split_words(line)) {
      if (cell_ == matrix_rows() * matrix_columns()) source_.fail("the *Matrix is too large.");
      if (const double weight = network_.weight(value); weight != 0) {
        add(cell_ / matrix_columns(), authors_ + cell_ % matrix_columns(), weight);
      }
      ++cell_;
    }
  }

  void add(NodeId u, NodeId v, double weight) {
    if (authors_ > 0 && (u < authors_) == (v < authors_)) {
      source_.fail("a link of a two-mode network must join an author to a paper.");
    }
    network_.link(u, v, weight);
  }

  TextSource& source_;
  const Context& context_;
  NetworkBuilder network_;
  bool two_mode_;
  /// Which vertices have had their line.
  std::vector<bool> listed_;
  Section section_ = Section::none;
  bool has_vertices_ = false;
  bool has_links_ = false;
  /// The size of the first mode, or 0 for a one-mode network.
  NodeId authors_ = 0;
  std::uint64_t cell_ = 0;
};

}  // namespace

void read_pajek(TextSource& source, ParsedRecords& parsed) {
  PajekParser(source, parsed).parse();
}

}  // namespace tiecast
