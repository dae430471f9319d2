// A graph gives the same result in whichever format a library wrote it.

#include "tests/input/helpers.hpp"
#include "tiecast/table/workbook.hpp"

namespace tiecast::test {
namespace {

const Texts kTwoWeightedLinks = {"Al - Bo 2", "Bo - Cy 2.5"};

TEST(NetworkLayouts, WeightsAndYearsOfLinks) {
  for (
      const std::string& text : {
          sample("json/node-link.json"),
          sample("networkx/links.edgelist"),
          std::string(
              "Al\tBo\t{'value': 2, 'year': '2019-05'}\nBo\tCy\t{'value': 2.5, 'year': 2020}\n"),
          std::string(R"(<graphml><key id="a" for="edge" attr.name="weight"/>
             <key id="b" for="edge" attr.name="weight"/><key id="y" for="edge" attr.name="Year"/>
             <graph><node id="Al"/><node id="Bo"/><node id="Cy"/>
             <edge source="Al" target="Bo"><data key="a">2</data><data key="y">2019</data></edge>
             <edge source="Bo" target="Cy"><data key="b">2.5</data><data key="y">2020.0</data></edge>
             </graph></graphml>)"),
          std::string(
              R"(<gexf><graph><attributes class="edge"><attribute id="0" title="year"/></attributes>
             <nodes><node id="Al"/><node id="Bo"/><node id="Cy"/></nodes><edges>
             <edge source="Al" target="Bo" weight="2" start="2019-01-01"/>
             <edge source="Bo" target="Cy" weight="2.5"><attvalue for="0" value="2020"/></edge>
             </edges></graph></gexf>)"),
          std::string(
              R"(graph [ node [ id 0 label "Al" ] node [ id 1 label "Bo" ] node [ id 2 label "Cy" ]
             edge [ source 0 target 1 weight 2 year 2019 ] edge [ source 1 target 2 value 2.5 year 2020 ] ])"),
      }) {
    EXPECT_EQ(links_of(read_one(text)), kTwoWeightedLinks) << text;
    EXPECT_THAT(links_of(read_one(text, {.since = 2020})), ElementsAre("Bo - Cy 2.5")) << text;
  }
  EXPECT_THAT(
      links_of(read_one(
          R"({"nodes": [{"id": "Al"}, {"id": "Bo"}], "links": [{"source": 1, "target": 0}]})")),
      ElementsAre("Al - Bo 1"));
  EXPECT_ERROR(read_one("Al Ek Bo Li {}\n"), InputError,
               "line 1: \"Al Ek Bo Li\" is not two names");
}

TEST(NetworkLayouts, TwoModes) {
  for (const std::string text : {
           R"(<graphml><key id="t" for="node" attr.name="type"><default>false</default></key>
             <key id="y" for="node" attr.name="year"/><graph>
             <node id="P"><data key="t">true</data><data key="y">2020</data></node><node id="Al"/>
             <node id="Bo"/><node id="Cy"/><edge source="P" target="Al"/><edge source="Bo" target="P"/>
             </graph></graphml>)",
           R"(graph [ node [ id 0 label "Al" bipartite 0 ] node [ id 1 label "P" bipartite 1 ]
             node [ id 2 label "Bo" bipartite 0 ] node [ id 3 label "Cy" bipartite 0 ]
             edge [ source 0 target 1 year 2020 ] edge [ source 1 target 2 ] ])",
           R"({"nodes": [{"name": "Al", "bipartite": 0}, {"name": "Bo", "bipartite": 0},
             {"name": "Cy", "bipartite": 0}, {"name": "P", "bipartite": 1, "year": 2020}],
             "edges": [{"source": 0, "target": 3}, {"source": 1, "target": 3}]})"}) {
    EXPECT_THAT(contents_of(read_one(text, {.two_mode = true})),
                ElementsAre("Al", "Bo", "Cy", "Al - Bo 1", "2020 0 1"))
        << text;
  }
  EXPECT_THAT(links_of(read_one(",P,Q\nAl,1,0\nBo,1,1\nCy,0,1\n", {.two_mode = true})),
              ElementsAre("Al - Bo 1", "Bo - Cy 1"));
  EXPECT_ERROR(read_one(sample("json/node-link.json"), {.two_mode = true}), InputError,
               "needs the node attribute \"bipartite\"");
}

TEST(NetworkLayouts, AdjacencyMatrices) {
  for (const std::string& text :
       {sample("table/matrix.csv"), std::string(",Cy,Al,Bo\nAl,0,0,2\nBo,2.5,2,0\nCy,0,0,2.5\n"),
        std::string("author;Al;Bo;Cy\nAl;;2\nBo;;;2,5\nCy\n"),
        std::string("\"Al\" \"Bo\" \"Cy\"\n\"Al\" 0 2 0\n\"Bo\" 2 0 2.5\n\"Cy\" 0 2.5 0\n")}) {
    EXPECT_EQ(links_of(read_one(text)), kTwoWeightedLinks) << text;
  }
  EXPECT_THAT(links_of(read_one("0 2 0\n2 0 1\n0 1 0\n")), ElementsAre("1 - 2 2", "2 - 3 1"));
  EXPECT_THAT(links_of(read_one("1 2 5\n2 3 1\n5 1 1\n")),
              ElementsAre("1 - 2 5", "1 - 5 1", "2 - 3 1"));
  EXPECT_ERROR(read_one(",P,Q\nAl,1,0\nBo,1,1\n"), InputError, "no column for the row \"Al\"");
  EXPECT_ERROR(read_one(",a,b,c\na,0,1,0\nb,1,0,1\n"), InputError, "truncated");
}

TEST(NetworkLayouts, PajekLabels) {
  EXPECT_THAT(
      texts_of(
          read_one("*Vertices 3\n1 Al Ek 0.1 0.2 box\n2 Wei Li 0001\n3 Cy ic Red\n*Edges\n").names),
      ElementsAre("Cy", "Al Ek", "Wei Li 0001"));
  EXPECT_ERROR(read_one("*Vertices 2\n1 \"a\"\n1 \"b\"\n*Edges\n"), InputError,
               "line 3: a second line describes the vertex 1");
  const TempDir dir;
  const std::string net = dir.path("out.net");
  ASSERT_EQ(run_tiecast({"convert", dir.write("in", "Jörg 𠮷\n"), "-o", net}).status, 0);
  EXPECT_THAT(read_file(net), HasSubstr("1 \"&#134071;\"\n2 \"J&#246;rg\"\n"));
  EXPECT_THAT(links_of(read_one(read_file(net))), ElementsAre("𠮷 - Jörg 1"));
}

SheetRows sheet_of(const std::string& cells) {
  Workbook book("book");
  book.take({"xl/workbook.xml", blocks_of("<w><sheet name='s' id='r'/></w>")});
  book.take(
      {"xl/_rels/workbook.xml.rels", blocks_of("<r><Relationship Id='r' Target='s.xml'/></r>")});
  book.take({"xl/s.xml", blocks_of("<sheet>" + cells + "</sheet>")});
  return book.first_sheet({});
}

TEST(Workbooks, MergedCellsFillTheRowsBelow) {
  SheetRows rows = sheet_of(
      "<row><c><v>1</v></c><c><v>7</v></c></row><row><c r='B2'><v>8</v></c></row>"
      "<row><c r='B3'><v>9</v></c></row><mergeCell ref='A1:A2'/>");
  rows.start({});
  Texts cells;
  for (Fields row; rows.next(row);) cells.insert(cells.end(), row.begin(), row.end());
  EXPECT_THAT(cells, ElementsAre("1", "7", "1", "8", "", "9"));
}

TEST(Workbooks, AFormulaNeedsItsValueOnlyWhereItIsUsed) {
  const SheetRows rows = sheet_of("<row><c><v>1</v></c><c><f>2+3</f><v/></c></row>");
  EXPECT_NO_THROW(rows.require_values([](std::size_t column) { return column == 0; }));
  EXPECT_ERROR(rows.require_values([](std::size_t column) { return column == 1; }), InputError,
               "row 1: a formula was saved without its value");
}

}  // namespace
}  // namespace tiecast::test
