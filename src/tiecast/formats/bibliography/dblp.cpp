#include <map>
#include <numeric>

#include "tiecast/files/xml.hpp"
#include "tiecast/formats/bibliography/readers.hpp"

namespace tiecast {
namespace {

class DblpHandler : public XmlHandler {
 public:
  DblpHandler(const TextSource& source, ParsedRecords& parsed) : source_(source), parsed_(parsed) {}

  bool open(const XmlElement& e) override {
    // The dump has records below its root. A person's page wraps each in <r>.
    if (record_depth_ == 0 &&
        is_one_of(
            e.name,
            "article inproceedings proceedings book incollection phdthesis mastersthesis data")) {
      record_depth_ = e.depth;
      of_person_ = false;
      paper_.add(PaperField::type, paper_.keep(std::string(e.name)));
      paper_.add(PaperField::source_ids, paper_.keep(std::string(e["key"])));
    }
    if (record_depth_ == 0 && is_one_of(e.name, "www person") &&
        e["key"].starts_with("homepages/")) {
      record_depth_ = e.depth;
      of_person_ = true;
    }
    if (e.name == "author") pid_ = e["pid"];
    return is_field(e);
  }

  void close(const XmlElement& e, std::string_view text) override {
    if (e.depth == record_depth_) {
      of_person_ ? add_aliases() : parsed_.add_paper(paper_, source_);
      paper_.clear();
      record_depth_ = 0;
    }
    if (!is_field(e)) return;
    const auto kept = [&] { return paper_.keep(std::string(trim(text))); };
    if (e.name == "author")
      paper_.authors.push_back({kept(), paper_.keep(pid_), NameStyle::unique, IdSource::dblp});
    if (e.name == "year") paper_.year = parsed_.years.read(text, source_, e.line);
    if (e.name == "title") paper_.add(PaperField::title, kept());
    if (e.name == "journal" || e.name == "booktitle") paper_.add(PaperField::venue, kept());
    if (e.name == "ee" && paper_.text(PaperField::doi).empty() && contains(text, "doi.org/"))
      paper_.add(PaperField::doi, kept());
    // Three dots stand for a cited work that DBLP lacks.
    if (e.name == "cite" && trim(text) != "...") paper_.add(PaperField::references, kept());
  }

 private:
  // The "authors" of a person record are the names under which that person has published.
  void add_aliases() {
    for (std::size_t i = 1; i < paper_.authors.size(); ++i) {
      const std::string_view first = paper_.authors.front().name;
      check_name_length(first, source_);
      std::string& known = parsed_.aliases[std::string(paper_.authors[i].name)];
      if (first > known) known = first;
    }
  }

  [[nodiscard]] bool is_field(const XmlElement& e) const {
    return record_depth_ > 0 && e.depth == record_depth_ + 1;
  }

  const TextSource& source_;
  ParsedRecords& parsed_;
  PaperRecord paper_;
  std::size_t record_depth_ = 0;
  bool of_person_ = false;
  std::string pid_;
};

}  // namespace

void read_dblp(TextSource& source, ParsedRecords& parsed) {
  DblpHandler handler(source, parsed);
  parse_xml(source, handler);
}

void join_dblp_pids(PaperStore& store) {
  std::map<std::string, std::string, std::less<>> name_of;
  std::vector<std::uint32_t> identified;
  for (std::uint32_t s = 0; s < store.spelling_count(); ++s) {
    const Spelling spelling = store.spelling(s);
    if (spelling.style != NameStyle::unique || spelling.id.empty()) continue;
    identified.push_back(s);
    std::string& longest = name_of[std::string(spelling.id)];
    if (std::pair(spelling.name.size(), spelling.name) >
        std::pair(longest.size(), std::string_view(longest)))
      longest = spelling.name;
  }
  if (identified.empty()) return;
  // The dump has the same names without ids.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> renamed;
  for (const std::uint32_t s : identified) {
    const std::string& name = name_of.find(store.spelling(s).id)->second;
    const std::uint32_t joined = store.intern({.name = name, .style = NameStyle::unique});
    renamed.emplace_back(s, joined);
    renamed.emplace_back(store.intern({.name = store.spelling(s).name, .style = NameStyle::unique}),
                         joined);
  }
  std::vector<std::uint32_t> becomes(store.spelling_count());
  std::iota(becomes.begin(), becomes.end(), 0);
  for (const auto& [from, to] : renamed) becomes[from] = to;
  for (std::uint32_t& spelling : store.mentions) spelling = becomes[spelling];
}

}  // namespace tiecast
