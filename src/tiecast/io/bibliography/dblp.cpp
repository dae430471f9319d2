#include <numeric>

#include "tiecast/files/xml.hpp"
#include "tiecast/io/bibliography/readers.hpp"

namespace tiecast {
namespace {

class DblpHandler : public XmlHandler {
 public:
  DblpHandler(const TextSource& source, Reading& reading) : source_(source), reading_(reading) {}

  bool open(const XmlElement& e) override {
    // The dump has records below its root. A person's page wraps each in <r>.
    if (record_depth_ == 0 &&
        is_one_of(
            e.name,
            "article inproceedings proceedings book incollection phdthesis mastersthesis data")) {
      record_depth_ = e.depth;
      of_person_ = false;
    }
    if (record_depth_ == 0 && is_one_of(e.name, "www person") &&
        e["key"].starts_with("homepages/")) {
      record_depth_ = e.depth;
      of_person_ = true;
    }
    return is_field(e);
  }

  void close(const XmlElement& e, std::string_view text) override {
    if (e.depth == record_depth_) {
      of_person_ ? add_aliases() : reading_.add_paper(paper_, source_);
      paper_.clear();
      record_depth_ = 0;
    }
    if (!is_field(e)) return;
    const auto kept = [&] { return paper_.keep(std::string(trim(text))); };
    if (e.name == "author")
      paper_.authors.push_back({{.name = kept(), .style = NameStyle::unique}});
    if (e.name == "year") paper_.year = year_in(text);
    if (e.name == "title") paper_.title = kept();
    if (e.name == "journal" || e.name == "booktitle") paper_.venue = kept();
    if (e.name == "ee" && paper_.doi.empty() && contains(text, "doi.org/")) paper_.doi = kept();
  }

 private:
  // The "authors" of a person record are the names under which that person has published.
  void add_aliases() {
    for (std::size_t i = 1; i < paper_.authors.size(); ++i) {
      const std::string_view first = paper_.authors.front().spelling.name;
      check_name_length(first, source_);
      std::string& known = reading_.aliases[std::string(paper_.authors[i].spelling.name)];
      if (first > known) known = first;
    }
  }

  [[nodiscard]] bool is_field(const XmlElement& e) const {
    return record_depth_ > 0 && e.depth == record_depth_ + 1;
  }

  const TextSource& source_;
  Reading& reading_;
  PaperRecord paper_;
  std::size_t record_depth_ = 0;
  bool of_person_ = false;
};

}  // namespace

void read_dblp(TextSource& source, Reading& reading) {
  DblpHandler handler(source, reading);
  parse_xml(source, handler);
}

void apply_dblp_aliases(Reading& reading) {
  if (reading.aliases.empty()) return;
  PaperStore& store = reading.papers;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> renamed;
  for (const auto& [alias, first] : reading.aliases) {
    if (first.empty()) continue;
    const std::uint32_t from = store.intern({.name = alias, .style = NameStyle::unique});
    renamed.emplace_back(from, store.intern({.name = first, .style = NameStyle::unique}));
  }
  std::vector<std::uint32_t> becomes(store.spelling_count());
  std::iota(becomes.begin(), becomes.end(), 0);
  for (const auto& [from, to] : renamed) becomes[from] = to;
  for (std::uint32_t& spelling : store.mentions) spelling = becomes[spelling];
}

}  // namespace tiecast
