#pragma once

#include "tiecast/formats/records.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

/// Above 0 for the header of a table with one row per paper or per authorship.
int paper_header_score(const Header& header, const ColumnNames& names);
/// The column of such a header that names the authors.
std::size_t paper_authors_column(const Header& header, const ColumnNames& names);
void read_paper_table(RowSource& source, const Header& header, ParsedRecords& parsed);

/// The tag of a line such as "AU  - Adler, Ana", or nothing.
std::string_view ris_tag(std::string_view line);
void read_ris(TextSource& source, ParsedRecords& parsed);
void read_wos(TextSource& source, ParsedRecords& parsed);
void read_medline(TextSource& source, ParsedRecords& parsed);
void read_bibtex(TextSource& source, ParsedRecords& parsed);

void read_dblp(TextSource& source, ParsedRecords& parsed);

}  // namespace tiecast
