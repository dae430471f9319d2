#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/interner.hpp"
#include "tiecast/files/text_source.hpp"
#include "tiecast/formats/network/node_attributes.hpp"
#include "tiecast/formats/read_options.hpp"
#include "tiecast/graph/corpus.hpp"

namespace tiecast {

enum class NameStyle : char {
  /// "Ana Adler", or "Adler, Ana".
  natural = 'n',
  /// The same in the user's own table, where --exact-names takes even a group for an author.
  own = 'o',
  /// "Adler A.", "Adler AB".
  surname_first = 's',
  /// A node's label, which is never folded.
  verbatim = 'v',
  /// The source gives each person one name, and no two the same: DBLP.
  unique = 'u',
  /// Marked by the source as no person.
  group = 'g',
};

/// Bits. Two ids whose sources share a bit belong to two people.
enum class IdSource : std::uint8_t {
  none = 0,
  scopus = 1,
  openalex = 2,
  dblp = 4,
  /// The user's own, which may be those of any database.
  any = 7,
  orcid = 8,
};

/// An author as one source writes them.
struct Spelling {
  std::string_view name;
  std::string_view id;
  NameStyle style = NameStyle::natural;
  IdSource id_source = IdSource::any;
};

/// False for what stands in for a missing id, which many people would share.
bool identifies_author(std::string_view id);

/// "https://doi.org/10.1/AB" is "10.1/ab". Empty for anything else, such as "NA".
std::string plain_doi(std::string_view text);

struct Mention {
  Spelling spelling;
  /// Separated by "; ".
  std::string_view institutions;
  std::string_view countries;
};

/// One paper on its way from a reader to the store. It borrows its text.
struct PaperRecord {
  std::vector<Mention> authors;
  std::int16_t year = kNoYear;
  std::string_view title;
  std::string_view venue;
  std::string_view keywords;
  std::string_view doi;
  /// Those that the source ties to the paper and not to one of its authors.
  std::string_view institutions;
  std::string_view countries;

  /// Holds text that a reader had to build.
  std::string_view keep(std::string text) {
    return text.empty() ? std::string_view() : kept.emplace_back(std::move(text));
  }
  void clear();

  std::deque<std::string> kept;
};

/// A column that takes no memory until it has a value. Rows are set in rising order.
class SparseColumn {
 public:
  void set(std::size_t row, std::string_view value);
  std::string_view operator[](std::size_t row) const {
    return row < values_.size() ? values_[row] : std::string_view();
  }
  [[nodiscard]] bool empty() const { return values_.size() == 0; }

 private:
  Strings::Builder values_;
};

/// Papers as read: in the files' order, with duplicates, and with spellings for authors.
class PaperStore {
 public:
  void add(const PaperRecord& paper);
  /// Completes `mentions`, which add() fills in batches.
  void flush();
  std::uint32_t intern(const Spelling& spelling);

  [[nodiscard]] PaperId size() const { return static_cast<PaperId>(years.size()); }
  [[nodiscard]] std::uint32_t spelling_count() const { return spellings_.size(); }
  [[nodiscard]] Spelling spelling(std::uint32_t number) const;
  [[nodiscard]] std::span<const std::uint32_t> byline(PaperId paper) const {
    return std::span(mentions).subspan(offsets[paper], offsets[paper + 1] - offsets[paper]);
  }

  /// Spellings, paper after paper.
  std::vector<std::uint32_t> mentions;
  std::vector<std::uint64_t> offsets{0};
  std::vector<std::int16_t> years;
  SparseColumn titles;
  SparseColumn venues;
  SparseColumn keywords;
  SparseColumn dois;
  SparseColumn paper_institutions;
  SparseColumn paper_countries;
  /// Beside `mentions`.
  SparseColumn institutions;
  SparseColumn countries;
  /// The spellings of authors whom a two-mode network lists without any paper.
  std::vector<std::uint32_t> isolates;

 private:
  std::string_view key_of(const Spelling& spelling);

  Interner spellings_;
  Strings::Builder pending_;
  std::string key_;
};

/// One network file as read. Nodes have distinct names.
struct NetworkRecord {
  Interner names;
  std::vector<Link> links;
  /// Beside `links`, or empty.
  std::vector<std::int16_t> years;
  /// Whether the names are those of an edge list, which a VOSviewer map may label.
  bool bare_ids = false;
};

/// What the readers have found so far.
struct ParsedRecords {
  const ReadOptions& options;
  const Context& context;
  PaperStore papers;
  std::vector<NetworkRecord> networks;
  /// From VOSviewer maps: ids, and the name of each.
  Interner map_ids;
  std::vector<std::string> map_names;
  std::vector<NodeAttributes> attributes;
  /// From DBLP's person records: a person's other names, each with their first.
  std::map<std::string, std::string> aliases;
  /// The distinct numbers of the papers in lists that tiecast wrote.
  Interner matched_papers;

  /// Of papers and networks.
  [[nodiscard]] std::size_t count() const { return papers.size() + networks.size(); }

  /// Checks the limits, with `source` for the message.
  void add_paper(const PaperRecord& paper, const Origin& source);
  /// For the nodes of the network that was finished last.
  void add_attributes(NodeAttributes of_nodes, const Origin& source);
};

void check_name_length(std::string_view name, const Origin& source);

}  // namespace tiecast
