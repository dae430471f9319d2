// Delimited text, workbooks and columns in memory give the same readers the same rows.

#include <cmath>

#include "tests/input/helpers.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/formats/memory.hpp"
#include "tiecast/formats/open_input.hpp"
#include "tiecast/table/table_reader.hpp"
#include "tiecast/table/workbook_writer.hpp"

namespace tiecast::test {
namespace {

ColumnChunk text_chunk(const Texts& texts) {
  Strings::Builder values;
  for (const std::string& text : texts) values.add(text);
  return {std::move(values).build()};
}

ColumnChunk real_chunk(std::vector<double> values) {
  return {SharedArray<double>(std::move(values))};
}

Dataset read_columns(MemoryTable table) {
  auto memory = std::make_shared<MemoryFiles>();
  memory->tables["<data>"] = std::move(table);
  return Input::read({.files = {"<data>"}, .memory = memory}, {}).dataset({});
}

std::string workbook_of(const TempDir& dir, const Table& table) {
  std::string path = dir.path("book.xlsx");
  OutputSet files({.outputs = {path}});
  const auto writer = workbook_writer(files.file(path));
  table.write("sheet", *writer);
  writer->finish();
  files.commit();
  return path;
}

TEST(RowSources, ColumnsInMemoryHoldListsNumbersAndCodes) {
  ColumnChunk teams = text_chunk({"Al \"O'Neil\"", "Li, Bo", "Li, Bo; Cy Wu"});
  teams.starts = std::vector<std::uint64_t>{0, 2, 3};
  teams.is_list = std::vector<std::uint8_t>{1, 0};
  ColumnChunk venues = text_chunk({"Tides"});
  venues.codes = std::vector<std::int64_t>{-1, 0};
  const Dataset data = read_columns({{"authors", {teams}},
                                     {"year", {real_chunk({2019}), {}, real_chunk({NAN})}},
                                     {"venue", {venues}}});
  EXPECT_EQ(
      contents_of(data),
      contents_of(read_one(
          "authors,year,venue\n\"Al \"\"O'Neil\"\"; Li, Bo\",2019,\n\"Li, Bo; Cy Wu\",,Tides\n")));
}

TEST(RowSources, ASourceKnowsItsPlace) {
  const auto links = [](std::vector<double> weights) -> MemoryTable {
    return {{"source", {text_chunk({"a\nb", "c"})}},
            {"target", {text_chunk({"c", "d"})}},
            {"weight", {real_chunk(std::move(weights))}}};
  };
  EXPECT_ERROR(read_columns(links({1, -1})), InputError, "<data>, row 1: the weight -1");
  EXPECT_ERROR(read_columns(links({INFINITY, 1})), InputError, "<data>, row 0: the weight \"inf\"");
  EXPECT_ERROR(read_columns({{"a", {text_chunk({"x"})}}, {"b", {text_chunk({"y"})}}}), InputError,
               "<data>: the table has no column");
  const TempDir dir;
  const Table sheet{{"source", "target", "weight"},
                    {{"a\nb", "c", 1.5}, {{}, {}, {}}, {"c", "d", "many"}}};
  EXPECT_ERROR(Input::read({.files = {workbook_of(dir, sheet)}}, {}), InputError,
               "book.xlsx, row 4: the weight \"many\"");
}

TEST(RowSources, ANumberInASheetIsNotJudgedByItsDecimalMark) {
  const TempDir dir;
  const Table sheet{{"source", "target", "weight"}, {{"a", "b", "1,5"}, {"b", "c", 1.125}}};
  EXPECT_THAT(links_of(Input::read({.files = {workbook_of(dir, sheet)}}, {}).dataset({})),
              ElementsAre("a - b 1.5", "b - c 1.125"));
}

TEST(RowSources, AWorkbookReadsBackExactly) {
  const Texts texts = {"=1+1",
                       "'=1+1",
                       " padded ",
                       " ",
                       "007",
                       "1.50",
                       "a\r\nb\tc",
                       "<&\">",
                       "_x0041_",
                       "_x005F_x0041_",
                       "_xZZZZ_",
                       "\x01",
                       std::string(1, '\0'),
                       "\uFFFE",
                       "é😀",
                       "# note"};
  Table table{{"text", "number"}, {}};
  for (const std::string& text : texts) table.rows.push_back({text, 0.1 + 0.2});
  const TempDir dir;
  Texts read;
  for_each_table(workbook_of(dir, table), "", nullptr, {}, [&](RowSource& rows) {
    for (TableReader row(rows, *find_header(rows, [](const Header&) { return kSureHeader; }));
         row.next();) {
      read.emplace_back(row[0]);
      EXPECT_EQ(row.number(1, "number"), 0.1 + 0.2);
    }
  });
  EXPECT_EQ(read, texts);
}

TEST(RowSources, ParquetIsNamed) {
  EXPECT_ERROR(read_one("PAR1\x15\x04\x15\x10"), InputError,
               "is a Parquet file. The Python package");
}

}  // namespace
}  // namespace tiecast::test
