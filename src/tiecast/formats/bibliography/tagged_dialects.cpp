#include "tiecast/formats/bibliography/tagged_dialects.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "tiecast/formats/bibliography/name_marks.hpp"
#include "tiecast/formats/bibliography/named_addresses.hpp"
#include "tiecast/formats/bibliography/orcids.hpp"

namespace tiecast {
namespace {

using MaybeTagged = std::optional<TaggedLine>;

bool starts_with_tag(std::string_view line) {
  return line.size() >= 2 && is_upper(line[0]) && (is_upper(line[1]) || is_digit(line[1]));
}

/// "AU  - Adler, Ana". Text from a web page or a word processor has other spaces and dashes.
MaybeTagged ris_line(std::string_view line) {
  const auto take = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](std::string_view mark) {
      if (!line.starts_with(mark)) return false;
      line.remove_prefix(mark.size());
      return true;
    });
  };
  const auto take_spaces = [&] {
    bool any = false;
    while (take({" ", "\t", "\u00A0"})) any = true;
    return any;
  };
  if (!starts_with_tag(line) || line.substr(2).starts_with('\t')) return std::nullopt;
  if (line.size() > 5 && line[2] == ' ' && line[3] == ' ' && line[4] == '-' && line[5] == ' ')
    return TaggedLine{line.substr(0, 2), line.substr(6)};
  // OpenAlex has two tags of its own.
  const std::string_view tag =
      line.substr(0, line.starts_with("DOI") || line.starts_with("URL") ? 3 : 2);
  line.remove_prefix(tag.size());
  if (!take_spaces() || !take({"-", "\u2013"})) return std::nullopt;
  return take_spaces() || line.empty() ? MaybeTagged({tag, line}) : std::nullopt;
}

/// "AU Adler, Ana"
MaybeTagged wos_line(std::string_view line) {
  return starts_with_tag(line) ? MaybeTagged({line.substr(0, 2), line.substr(2)}) : std::nullopt;
}

/// The same, where a wrapped line is not indented. CNKI writes two of its tags in lower case.
MaybeTagged refworks_line(std::string_view line) {
  if (line.size() > 2 && line[2] != ' ') return std::nullopt;
  return is_one_of(line.substr(0, 2), "vo op") ? MaybeTagged({"VO", {}}) : wos_line(line);
}

/// "FAU - Adler, Ana"
MaybeTagged medline_line(std::string_view line) {
  if (line.size() <= 4 || !is_upper(line[0]) || line[4] != '-') return std::nullopt;
  return TaggedLine{trim(line.substr(0, 4)), line.substr(5)};
}

/// "%A Adler, Ana"
MaybeTagged endnote_line(std::string_view line) {
  if (line.size() < 2 || line[0] != '%' || (line.size() > 2 && !is_blank(line[2])))
    return std::nullopt;
  return TaggedLine{line.substr(0, 2), line.substr(2)};
}

/// "AU: Adler A", after "Record #1 of 20"
MaybeTagged cochrane_line(std::string_view line) {
  if (line.starts_with("Record #")) return TaggedLine{"Record", line};
  const std::string_view tag = take_until(line, ':');
  return starts_with_tag(tag) && tag.size() <= 3 ? MaybeTagged({tag, line}) : std::nullopt;
}

/// "{Author Address}: ...". The tag is its last word.
MaybeTagged noteexpress_line(std::string_view line) {
  const std::size_t end = line.starts_with('{') ? line.find("}:") : std::string_view::npos;
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view name = line.substr(1, end - 1);
  const bool shortened = name == "Reference Type" || name == "Author Address";
  return TaggedLine{shortened ? name.substr(name.find(' ') + 1) : name, line.substr(end + 2)};
}

/// "Author-作者: ..."
MaybeTagged cnki_line(std::string_view line) {
  const std::size_t colon = line.find(':');
  const std::string_view tag = line.substr(0, line.substr(0, colon).find('-'));
  if (colon == std::string_view::npos || tag.empty() || tag.size() > colon ||
      !std::ranges::all_of(tag, is_letter))
    return std::nullopt;
  return TaggedLine{tag, line.substr(colon + 1)};
}

bool is_ris(const Opening& o) {
  const auto has_tag = [](std::string_view tags) {
    return [tags](std::string_view line) {
      const MaybeTagged tagged = ris_line(line);
      return tagged && is_one_of(tagged->tag, tags);
    };
  };
  // A search history may stand before the first record, and some programs write no types.
  const bool opens = o.has_line(has_tag("AU A1 TI T1")) || o.has_line_starting("Search Strategy");
  return o.has_line(has_tag("TY")) || (opens && contains(o.head, "\nER  -"));
}

bool is_wos(const Opening& o) {
  const auto opens = [](std::string_view line) {
    return line.starts_with("PT ") && line.size() == 4;
  };
  const auto closes = [](std::string_view line) {
    return line == "VR 1.0" || line == "ER" || line.starts_with("AU ");
  };
  return o.has_line(closes) && (o.head.starts_with("FN ") || o.has_line(opens));
}

// A long legend of its tags may come first.
bool is_refworks(const Opening& o) {
  return o.head.starts_with("Refworks Export") ||
         (o.has_line_starting("RT ") && (o.has_line_starting("A1 ") || o.has_line_starting("T1 ")));
}

// Its lines look like comments, which Opening leaves out.
bool is_endnote_text(const Opening& o) {
  const std::string_view start = o.head.substr(0, 1 << 14);
  const auto has = [&](const std::string& tag) {
    return start.starts_with(tag) || contains(start, '\n' + tag);
  };
  return start.starts_with('%') && (has("%0 ") || has("%A ")) && has("%T ");
}

/// OpenAlex puts each author's addresses in C1, right after the name. Other programs sort their
/// tags, so that a C1 of any meaning follows the last author.
bool add_addresses_after_names(TaggedPaper& made) {
  const TaggedRecord::Field* title = made.record.find("TI");
  const TaggedRecord::Field* author = made.record.find("AU");
  if (title == nullptr || author == nullptr || title > author ||
      made.record.find("C1") == nullptr ||
      made.record.all("AU").size() != made.paper.authors.size())
    return false;
  std::size_t authors = 0;
  bool follows_name = false;
  bool any = false;
  for (const auto& [tag, value, line] : made.record.fields) {
    if (tag != "C1") follows_name = tag == "AU" && !value.empty();
    authors += tag == "AU" && follows_name ? 1 : 0;
    if (tag != "C1" || !follows_name) continue;
    made.affiliations.add_address(authors - 1, value);
    any = true;
  }
  return any;
}

/// Embase and PsycINFO keep the affiliations in notes, and only whom to write to in AD.
void add_ris_addresses(TaggedPaper& made) {
  const TaggedRecord& record = made.record;
  if (record.find("AD") == nullptr && add_addresses_after_names(made)) return;
  if (record.find("AD M1 M2") == nullptr) return;
  NamedAddresses named(made.paper, made.affiliations);
  bool in_notes = false;
  for (const std::string_view note : record.all("M1")) {
    if (!note.starts_with('(') || !contains(note, ") ") || !contains(note, ",")) continue;
    named.add_parenthesised(note);
    in_notes = true;
  }
  for (const std::string_view note : record.all("M2")) in_notes |= named.add_after_colon(note);
  for (const std::string_view address : in_notes ? Fields() : record.all("AD")) {
    if (address.starts_with('[')) {
      made.affiliations.add_bracketed(made.paper, address);
    } else if (!named.add_after_colon(address)) {
      named.add_parenthesised(address);
    }
  }
}

void refine_ris(TaggedPaper& made) {
  const TaggedRecord& record = made.record;
  // A1 is a synonym of AU, except that Web of Science keeps it for groups.
  const bool wos = record.first("AN").starts_with("WOS:");
  if (record.find("AU") == nullptr) {
    for (Spelling& author : made.paper.authors)
      author.style = wos ? NameStyle::group : author.style;
  } else {
    for (const std::string_view field : record.all("A1")) {
      for (const std::string_view name : made.joined.split(field, false)) {
        made.add_names({name},
                       wos || !contains(name, ",") ? NameStyle::group : NameStyle::surname_first);
      }
    }
  }
  if (record.first("TY") == "BOOK") made.paper.add(PaperField::title, record.first("TI T1 CT BT"));
  // Other databases put other things in M3.
  if (record.first("DB") == "Scopus") made.paper.add(PaperField::type, record.first("M3"));
  // Scopus lists the references in a note.
  for (std::string_view note : record.all("N1")) {
    if (take_until(note, ':') == "References") made.paper.add_list(PaperField::references, note);
  }
  add_ris_addresses(made);
}

void refine_wos(TaggedPaper& made) {
  assign_listed_orcids(made.record.first("OI"), made.paper);
  made.affiliations.add_bracketed(made.paper, made.record.joined("C1"), made.record.first("C3"));
  made.affiliations.add_emails(Affiliations::kWholePaper, made.record.first("EM"));
}

void refine_openalex_text(TaggedPaper& made) {
  std::vector<Spelling>& authors = made.paper.authors;
  made.parsed.files.back().cut_bylines += authors.size() == kOpenAlexAuthors ? 1 : 0;
  // "Ana Adler/https://openalex.org/A1, ...", in the byline's order but without those who lack one.
  const Fields parts = split(made.record.first("RI"), "/https://openalex.org/");
  std::string_view name = parts.front();
  auto author = authors.begin();
  for (std::string_view part : std::span(parts).subspan(1)) {
    const std::string_view id = take_until(part, ',');
    author = std::ranges::find(author, authors.end(), name, &Spelling::name);
    if (author == authors.end()) break;
    *author++ = {name, id, NameStyle::natural, IdSource::openalex};
    name = trim(part);
  }
  // "[Ana Adler] University of North, NO"
  std::unordered_map<std::string_view, std::size_t> position;
  for (std::size_t i = 0; i < authors.size(); ++i) position.emplace(authors[i].name, i);
  for (std::string_view line : made.record.all("C1")) {
    const auto owner = position.find(line.starts_with('[') ? take_until(line, ']').substr(1) : "");
    const bool coded = line.size() > 4 && line.substr(line.size() - 4).starts_with(", ");
    made.affiliations.add_identified(
        owner == position.end() ? Affiliations::kWholePaper : owner->second,
        line.substr(0, line.size() - (coded ? 4 : 0)), {},
        coded ? line.substr(line.size() - 2) : "");
  }
}

void refine_medline(TaggedPaper& made) {
  PaperRecord& paper = made.paper;
  const std::string_view author_tag = made.record.first("FAU").empty() ? "AU" : "FAU";
  std::size_t authors = 0;
  bool after_author = false;
  std::vector<OrcidClaim> orcids;
  for (const auto& [tag, value, line] : made.record.fields) {
    authors += tag == author_tag && !value.empty() ? 1 : 0;
    if (is_one_of(tag, "FAU AU FIR IR CN FED ED")) after_author = tag.ends_with("AU");
    if (tag == "AUID" && after_author && authors > 0 && value.starts_with("ORCID"))
      orcids.emplace_back(authors - 1, value);
    if (tag == "AD" && (after_author || authors == 0)) {
      // Old records have one address, the first author's, before the authors.
      for (const std::string_view address : split(value, ";"))
        made.affiliations.add_address(std::max<std::size_t>(authors, 1) - 1, address);
    }
    if ((tag == "AID" || tag == "LID") && value.ends_with("[doi]"))
      paper.add(PaperField::doi, std::string_view(value).substr(0, value.size() - 5));
  }
  assign_orcids(orcids, paper);
  paper.add(PaperField::type, paper.keep(made.record.joined("PT")));
  std::string keywords = made.record.joined("OT MH");
  std::erase(keywords, '*');
  paper.add_list(PaperField::keywords, paper.keep(std::move(keywords)));
}

void refine_endnote(TaggedPaper& made) {
  std::vector<Spelling> authors;
  for (const Spelling& field : made.paper.authors) {
    // CNKI writes all authors on one line, each with its tag.
    for (const std::string_view name : split(field.name, " %A "))
      authors.push_back({name, {}, is_endnote_group(name) ? NameStyle::group : field.style});
  }
  made.paper.authors = std::move(authors);
}

const std::vector<std::pair<PaperField, std::string_view>> kWosFields = {
    {PaperField::title, "TI"},       {PaperField::venue, "SO"},     {PaperField::doi, "DI"},
    {PaperField::keywords, "DE ID"}, {PaperField::type, "DT"},      {PaperField::abstract, "AB"},
    {PaperField::references, "CR"},  {PaperField::source_ids, "UT"}};

const std::array kTaggedDialects = {
    TaggedDialect{.formats = "ris",
                  .title = "RIS",
                  .fits = is_ris,
                  .split = ris_line,
                  .opener = "TY",
                  .closer = "ER",
                  // EndNote tags only the first of several names, keywords or addresses.
                  .itemised = "AU A1 KW AD",
                  .authors = "AU A1",
                  .years = "PY Y1 DA",
                  .fields = {{PaperField::title, "TI T1 CT"},
                             {PaperField::venue, "T2 JF JO JA J2 BT"},
                             {PaperField::doi, "DO DI DOI"},
                             {PaperField::keywords, "KW"},
                             {PaperField::type, "TY"},
                             {PaperField::abstract, "AB N2"},
                             {PaperField::references, "CR"},
                             {PaperField::source_ids, "AN ID"}},
                  .refine = refine_ris},
    TaggedDialect{.formats = "pubmed",
                  .title = "PubMed's MEDLINE text",
                  .fits = [](const Opening& o) { return o.has_line_starting("PMID- "); },
                  .split = medline_line,
                  .opener = "PMID",
                  .last_tags = "SO BTI",
                  .indents = true,
                  .authors = "FAU AU",
                  .joins_names = false,
                  .groups = "CN",
                  .years = "DP",
                  .fields = {{PaperField::title, "TI BTI"},
                             {PaperField::venue, "JT TA BTI"},
                             {PaperField::abstract, "AB OAB"},
                             {PaperField::source_ids, "PMID"}},
                  .refine = refine_medline},
    TaggedDialect{.formats = "openalex wos",
                  .title = "OpenAlex's text export",
                  .fits = [](const Opening& o) { return o.head.starts_with("FN OpenAlex"); },
                  .split = wos_line,
                  .opener = "PT",
                  .closer = "ER",
                  .frame = "FN VR EF",
                  .itemised = "AU AF C1 CR",
                  .authors = "AF AU",
                  .joins_names = false,
                  .style = NameStyle::natural,
                  .years = "PY",
                  .fields = kWosFields,
                  .refine = refine_openalex_text},
    TaggedDialect{.formats = "wos",
                  .title = "Web of Science's plain text",
                  .fits = is_wos,
                  .split = wos_line,
                  .opener = "PT",
                  .closer = "ER",
                  .frame = "FN VR EF",
                  .file_closer = "EF",
                  .indents = true,
                  .itemised = "AU AF CA C1 CR",
                  .authors = "AF AU",
                  .joins_names = false,
                  .groups = "CA",
                  .years = "PY EA",
                  .fields = kWosFields,
                  .refine = refine_wos},
    TaggedDialect{.formats = "endnote",
                  .title = "EndNote's tagged text",
                  .fits = is_endnote_text,
                  .split = endnote_line,
                  .opener = "%0",
                  .itemised = "%A %K %+",
                  .authors = "%A",
                  .years = "%D %8",
                  .addresses = "%+",
                  .fields = {{PaperField::title, "%T"},
                             {PaperField::venue, "%J %B"},
                             {PaperField::doi, "%R"},
                             {PaperField::keywords, "%K"},
                             {PaperField::type, "%0"},
                             {PaperField::abstract, "%X"},
                             {PaperField::source_ids, "%M"}},
                  .refine = refine_endnote},
    TaggedDialect{.formats = "refworks",
                  .title = "RefWorks' tagged text",
                  .fits = is_refworks,
                  .split = refworks_line,
                  .opener = "RT",
                  .authors = "A1",
                  .years = "YR FD",
                  .addresses = "AD",
                  .fields = {{PaperField::title, "T1"},
                             {PaperField::venue, "JF JO T2"},
                             {PaperField::doi, "DO"},
                             {PaperField::keywords, "K1"},
                             {PaperField::type, "RT"},
                             {PaperField::abstract, "AB"},
                             {PaperField::references, "CR"},
                             {PaperField::source_ids, "AN"}}},
    TaggedDialect{.formats = "cochrane",
                  .title = "the Cochrane Library's plain text",
                  .fits =
                      [](const Opening& o) {
                        return o.has_line_starting("Record #") && o.has_line_starting("ID:");
                      },
                  .split = cochrane_line,
                  .opener = "Record",
                  .authors = "AU",
                  .years = "YR",
                  .fields = {{PaperField::title, "TI"},
                             {PaperField::venue, "SO"},
                             {PaperField::doi, "DOI"},
                             {PaperField::keywords, "KY"},
                             {PaperField::type, "PT"},
                             {PaperField::abstract, "AB"},
                             {PaperField::source_ids, "ID"}}},
    TaggedDialect{.formats = "cnki",
                  .title = "NoteExpress's tagged text",
                  .fits = [](const Opening& o) { return o.has_line_starting("{Reference Type}:"); },
                  .split = noteexpress_line,
                  .opener = "Type",
                  .authors = "Author",
                  .years = "Year Date",
                  .addresses = "Address",
                  .fields = {{PaperField::title, "Title"},
                             {PaperField::venue, "Journal"},
                             {PaperField::doi, "DOI"},
                             {PaperField::keywords, "Keywords"},
                             {PaperField::type, "Type"},
                             {PaperField::abstract, "Abstract"}}},
    TaggedDialect{.formats = "cnki",
                  .title = "CNKI's plain text",
                  .fits = [](const Opening& o) { return o.has_line_starting("Title-题名:"); },
                  .split = cnki_line,
                  .opener = "SrcDatabase",
                  .authors = "Author",
                  .years = "Year PubTime",
                  .addresses = "Organ",
                  .fields = {{PaperField::title, "Title"},
                             {PaperField::venue, "Source"},
                             {PaperField::doi, "DOI"},
                             {PaperField::keywords, "Keyword"},
                             {PaperField::type, "SrcDatabase"},
                             {PaperField::abstract, "Summary"}}},
};

}  // namespace

std::span<const TaggedDialect> tagged_dialects() {
  return kTaggedDialects;
}

}  // namespace tiecast
