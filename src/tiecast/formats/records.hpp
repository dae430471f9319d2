#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/interner.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/files/text_source.hpp"
#include "tiecast/formats/account.hpp"
#include "tiecast/formats/network/node_attributes.hpp"
#include "tiecast/formats/paper_marks.hpp"
#include "tiecast/formats/read_options.hpp"
#include "tiecast/formats/year_check.hpp"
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
  /// No id, but a name that ends in parentheses, as in "Lin, Xia (Oslo)".
  label = 16,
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

/// "https://openalex.org/W1" is "W1". Any other text is kept.
std::string_view plain_work_id(std::string_view text);

/// Every reader gives these, whether or not they are stored. They make a record's fingerprint, in
/// this order, and so decide the order of papers. A change would change every forecast a little.
inline constexpr std::array kFingerprintByPaper{PaperField::title,
                                                PaperField::venue,
                                                PaperField::keywords,
                                                PaperField::doi,
                                                PaperField::other_institutions,
                                                PaperField::other_countries};
inline constexpr std::array kFingerprintByAuthor{PaperField::institutions, PaperField::countries};
inline constexpr FieldSet kFingerprintFields = [] {
  FieldSet fields;
  for (const PaperField field : kFingerprintByPaper) fields = fields | FieldSet{field};
  for (const PaperField field : kFingerprintByAuthor) fields = fields | FieldSet{field};
  return fields;
}();

/// Continues a hash, eight bytes at a step, since every title passes through here.
inline std::uint64_t hash_more(std::uint64_t hash, std::string_view text) {
  for (; text.size() >= 8; text.remove_prefix(8)) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data(), 8);
    hash = mix(hash + word);
  }
  for (const char c : text) hash = hash * 257 + static_cast<unsigned char>(c);
  return mix(hash + 1);
}

/// One paper on its way from a reader to the store. It borrows its text.
class PaperRecord {
 public:
  struct Item {
    std::string_view text;
    /// In a list by author, the position in `authors`.
    std::uint32_t author;
  };

  std::vector<Spelling> authors;
  std::int16_t year = kNoYear;
  /// They become marks, and their text goes no further. One that the source ties to no author has
  /// a position beyond `authors`.
  std::vector<Item> emails;

  /// Whether the sources' ids leave any author open.
  [[nodiscard]] bool needs_matching() const;
  /// Sets a text, or adds to a list. Empty text changes nothing. A list by author is filled in the
  /// order of the authors. No item keeps a semicolon, which parts them in tables.
  void add(PaperField field, std::string_view text, std::size_t author = 0);
  /// Adds the items between semicolons.
  void add_list(PaperField field, std::string_view text);
  [[nodiscard]] std::span<const Item> items(PaperField field) const { return fields_[field]; }
  [[nodiscard]] std::string_view text(PaperField field) const {
    return fields_[field].empty() ? "" : fields_[field].front().text;
  }

  /// Holds text that a reader had to build.
  std::string_view keep(std::string text) {
    return text.empty() ? std::string_view() : kept_.emplace_back(std::move(text));
  }
  void clear();

 private:
  friend class PaperQueue;

  ByField<std::vector<Item>> fields_;
  std::deque<std::string> kept_;
};

/// Papers as read: in the files' order, with duplicates, and with spellings for authors.
class alignas(kAlignment) PaperStore {
 public:
  /// Keeps only these fields and, if `marked`, the marks of papers that need matching.
  explicit PaperStore(FieldSet stored = {}, bool marked = false, unsigned threads = 1);

  void add(const PaperRecord& paper);
  /// Completes `mentions` and the spellings, which add() leaves to another thread in batches.
  void flush();
  std::uint32_t intern(const Spelling& spelling);

  [[nodiscard]] PaperId size() const { return static_cast<PaperId>(years.size()); }
  [[nodiscard]] std::uint32_t spelling_count() const { return spellings_.size(); }
  [[nodiscard]] Spelling spelling(std::uint32_t number) const;
  [[nodiscard]] std::span<const std::uint32_t> byline(PaperId paper) const {
    return std::span(mentions).subspan(offsets[paper], offsets[paper + 1] - offsets[paper]);
  }

  /// A row for each paper or, in a list by author, for each of `mentions`.
  const FieldColumn::Builder& operator[](PaperField field) const { return fields_[field]; }
  [[nodiscard]] std::span<const PaperMark> marks_of(PaperId paper) const {
    if (paper + 1 >= mark_starts_.size()) return {};
    return std::span(marks_).subspan(mark_starts_[paper],
                                     mark_starts_[paper + 1] - mark_starts_[paper]);
  }
  /// Orders papers by all their stored fields.
  [[nodiscard]] bool fields_before(PaperId a, PaperId b) const;

  /// Spellings, paper after paper.
  std::vector<std::uint32_t> mentions;
  std::vector<std::uint64_t> offsets{0};
  std::vector<std::int16_t> years;
  std::vector<bool> preprints;
  /// Tells records apart by their content alone, to order them whatever the order of the input.
  std::vector<std::uint64_t> fingerprints;
  /// The spellings of authors whom a two-mode network lists without any paper.
  std::vector<std::uint32_t> isolates;

 private:
  using Items = std::span<const PaperRecord::Item>;

  void take_pending();
  void number_batch();
  void collect_batch();
  std::string_view key_of(const Spelling& spelling);
  void store(PaperField field, std::size_t row, Items items);
  std::uint64_t hash_items(std::uint64_t hash, Items items);

  FieldSet stored_;
  bool marked_;
  std::vector<PaperMark> marks_;
  std::vector<std::uint64_t> mark_starts_;
  ByField<FieldColumn::Builder> fields_;
  Interner spellings_;
  Strings::Builder pending_;
  std::string key_;
  /// The keys that are being numbered, of the mentions from `batch_start_` on.
  Strings::Builder batch_;
  std::vector<std::uint32_t> batch_numbers_;
  std::size_t batch_start_ = 0;
  SideTask numbering_;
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
  PaperStore papers{options.fields, options.marks, worker_count(context)};
  std::vector<NetworkRecord> networks;
  /// From VOSviewer maps: ids, and the name of each.
  Interner map_ids;
  std::vector<std::string> map_names;
  std::vector<NodeAttributes> attributes;
  /// From DBLP's person records: a person's other names, each with their first.
  std::map<std::string, std::string> aliases;
  /// The distinct numbers of the papers in lists that tiecast wrote.
  Interner matched_papers;
  /// The last is that of the file that is being read.
  std::vector<FileAccount> files;
  YearCheck years;

  /// Of papers and networks.
  [[nodiscard]] std::size_t count() const { return papers.size() + networks.size(); }

  /// Whether a reader should give the field. It may skip the work for any other.
  [[nodiscard]] bool wants(PaperField field) const {
    return needs(field) || (options.marks && kMarkedFields.has(field));
  }
  /// The same once the paper has its authors, whose ids may spare more.
  [[nodiscard]] bool wants(PaperField field, const PaperRecord& paper) const {
    return needs(field) || (wants(field) && paper.needs_matching());
  }
  [[nodiscard]] bool needs(PaperField field) const {
    // The type tells a preprint.
    return (options.fields | kFingerprintFields).has(field) || field == PaperField::type;
  }

  /// Checks the limits, with `source` for the message.
  void add_paper(const PaperRecord& paper, const Origin& source);
  /// For the nodes of the network that was finished last.
  void add_attributes(NodeAttributes of_nodes, const Origin& source);
};

void check_name_length(std::string_view name, const Origin& source);

}  // namespace tiecast
