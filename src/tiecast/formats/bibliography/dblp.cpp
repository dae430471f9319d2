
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
    if (e.name == "author") paper_.authors.push_back({.name = kept(), .style = NameStyle::unique});
    if (e.name == "year") paper_.year = year_in(text);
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
};

}  // namespace

void read_dblp(TextSource& source, ParsedRecords& parsed) {
  DblpHandler handler(source, parsed);
  parse_xml(source, handler);
}

}  // namespace tiecast
