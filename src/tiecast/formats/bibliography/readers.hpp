#pragma once

#include "tiecast/formats/records.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

struct TaggedDialect;
struct XmlDialect;

/// Above 0 for the header of a table with one row per paper or per authorship.
int paper_header_score(const Header& header, const ColumnNames& names);
void read_paper_table(RowSource& source, const Header& header, ParsedRecords& parsed);

void read_tagged(const TaggedDialect& dialect, TextSource& source, ParsedRecords& parsed);
void read_xml_papers(const XmlDialect& dialect, TextSource& source, ParsedRecords& parsed);
void read_bibtex(TextSource& source, ParsedRecords& parsed);

void read_dblp(TextSource& source, ParsedRecords& parsed);
/// Once all is read, gives all mentions with one of DBLP's person ids one name.
void join_dblp_pids(PaperStore& store);

}  // namespace tiecast
