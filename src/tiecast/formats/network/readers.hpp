#pragma once

#include <array>
#include <optional>

#include "tiecast/formats/opening.hpp"
#include "tiecast/formats/records.hpp"
#include "tiecast/table/table_reader.hpp"

namespace tiecast {

/// Above 0 for the header of a table with one row per link.
int link_header_score(const Header& header, const ColumnNames& names);
/// Source, target, weight and year in such a header. The last two may be kNoColumn.
std::array<std::size_t, 4> link_table_columns(const Header& header, const ColumnNames& names);
void read_link_table(RowSource& source, const Header& header, ParsedRecords& parsed);
/// Without a header: SNAP, KONECT, VOSviewer network files and the like.
void read_edge_list(RowSource& source, ParsedRecords& parsed);

/// Whether the links of such a table lead from an author to lists of co-authors.
bool lists_coauthors(RowSource& source, const Header& header, const ColumnNames& names);

struct MatrixLayout {
  enum Kind { labelled, bare, incidence };

  Header header;
  /// The title of the matrix's first column.
  std::size_t first;
  Kind kind;
};

/// One that can be nothing else: its rows are labelled as its columns are, or it is all numbers.
std::optional<MatrixLayout> find_matrix(RowSource& source);
/// Numbers under labels, with an empty corner. This is for a table without a known header.
std::optional<MatrixLayout> find_cross_table(RowSource& source, bool two_mode);
void read_matrix_table(RowSource& source, const MatrixLayout& layout, ParsedRecords& parsed);

bool is_networkx_edge_list(const Opening& opening);
void read_networkx_edge_list(TextSource& source, ParsedRecords& parsed);
void read_pajek(TextSource& source, ParsedRecords& parsed);
void read_gml(TextSource& source, ParsedRecords& parsed);
void read_graphml(TextSource& source, ParsedRecords& parsed);
void read_gexf(TextSource& source, ParsedRecords& parsed);
void read_matrix_market(TextSource& source, ParsedRecords& parsed);
bool looks_like_metis(std::string_view head);
void read_metis(TextSource& source, ParsedRecords& parsed);

int vosviewer_map_score(const Header& header);
void read_vosviewer_map(RowSource& source, const Header& header, ParsedRecords& parsed);

}  // namespace tiecast
