#include "tests/input/helpers.hpp"

namespace tiecast::test {
namespace {

void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& entry : cases) {
    EXPECT_ERROR(read_one(entry.first), InputError, entry.second) << entry.first.substr(0, 200);
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(BadInput, NamesTheLineAndTheCause) {
  expect_refusals({
      {"", "is empty"},
      {"\n \n", "is empty"},
      {"year,authors\n", "is empty"},
      {std::string("PNG\n\0\1\2", 7), "line 2: this is binary data"},
      {"paper,year,title\n1,2020,Tides\n", "no column \"authors\""},
      {"source,weight\na,1\n", "no column \"authors\", nor \"source\" and \"target\""},
      {"year,authors\n2020,Adler, Ana\n", "line 2: the row has 3 fields where 2"},
      {"year,authors,title\n2020,Ana,Tides\n2021,B", "line 3: the row has 2 fields where 3"},
      {"year,authors\n2020,\"Ana\n2021,\"Bo\"\n", "line 2: a quoted field is never closed"},
      {"year,authors\n3/5/19,Ana\n", "line 2: \"3/5/19\" holds no year"},
      {"source,target,weight\na,b,many\n", "line 2: the weight \"many\" is not a number"},
      {"source,target,weight\na,b,nan\n", "is not a number"},
      {"source,target,weight\na,b,1e99\n", "outside the limits"},
      {"source;target;weight\na;b;1,234\n", "decimals or thousands"},
      {"source;target;weight\na;b;1.200\n", "Write it as 1.2000 or 1200"},
      {"source\ttarget\tweight\na\tb\t1.200\nb\tc\t1,5\n", "line 2: the point in the weight"},
      {"source\ttarget\tweight\nb\tc\t1,5\na\tb\t1.200\n", "line 3: the point in the weight"},
      {"source,target,weight\na,b,1\nTotal,,1\n", "line 3: the row has a weight but no target"},
      {"a b\nc\n", "line 2"},
      {"paper,year,author\n1,2020,Ana\n1,2021,Bo\n", "line 3: the paper \"1\" has another year"},
      {"*Vertices 2\n*Edges\n1 3\n", "line 3: expected a node's number from 1 to 2"},
      {"graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]",
       "line 3: a link names the node \"2\""},
      {"@book{a, author = {Ana}\n title = {Tides}}", "line 2: expected a comma"},
      {"[{\"authorships\": []},\n{\"a\" 1}]", "line 2: the JSON is truncated or damaged"},
      {"{\"items\": []}", "holds no papers"},
      {"<?xml version=\"1.0\"?><records/>", "XML that is not of PubMed"},
  });
  EXPECT_ERROR(Input::read({.files = {"no/such.csv"}}, {}), InputError,
               "no/such.csv: No such file");
  EXPECT_ERROR(read_one("a b\n", {.format = "pajec"}), UsageError, "Did you mean \"pajek\"");
  EXPECT_ERROR(read_one("a b\n", {.since = 2000}), InputError, "--since needs years");
  EXPECT_ERROR(read_one(table_of({"Ana"}), {.since = 2030}), InputError, "runs from 2020 to 2020");
}

TEST(BadInput, TruncationIsNeverASmallerNetwork) {
  for (const char* name :
       {"gml/network.gml", "graphml/network.graphml", "gexf/network.gexf", "dblp/records.xml",
        "vosviewer/network.json", "wos/records.txt", "mtx/sparse.mtx", "mtx/dense.mtx"}) {
    const std::string text = sample(name);
    for (std::size_t size = 50; size + 2 < text.size(); size += 7) {
      EXPECT_ERROR(read_one(text.substr(0, size)), InputError, "input1, line ") << name << size;
    }
  }
  for (const char* name : {"ris/records.ris", "pubmed/records.txt", "bibtex/records.bib",
                           "openalex/works.jsonl", "metis/weighted.graph", "edgelist/snap.txt"}) {
    const std::string text = sample(name);
    const std::size_t last_line = text.rfind('\n', text.size() - 2);
    const std::size_t size =
        std::string_view(name).starts_with("metis") ? text.size() - 8 : last_line + 1;
    const std::size_t into_line = text[size] == '@' || text[size] == '{' ? 20 : 0;
    EXPECT_ERROR(read_one(text.substr(0, size + into_line),
                          {.format = std::filesystem::path(name).parent_path()}),
                 InputError, "truncated")
        << name;
  }
  EXPECT_ERROR(read_one("*Vertices 3\n1 \"a\"\n"), InputError, "truncated");
}

TEST(BadInput, DamagedCompression) {
  const TempDir dir;
  std::string links;
  for (int i = 0; i < 3000; ++i) links += fmt::format("{} {}\n", i, i * 7919 % 3001);
  ASSERT_EQ(run_shell("gzip " + dir.write("links", links)).status, 0);
  const std::string whole = read_file(dir.path("links.gz"));
  EXPECT_EQ(read_one(whole).author_count(), 3001);
  EXPECT_EQ(weight_sum(read_one(whole + whole)), 2 * weight_sum(read_one(whole)));
  for (const std::size_t missing : {1, 9, 5000}) {
    EXPECT_ERROR(read_one(whole.substr(0, whole.size() - missing)), InputError,
                 "truncated or damaged")
        << missing;
  }
  for (std::size_t at = 100; at < whole.size(); at += 401) {
    std::string damaged = whole;
    damaged[at] ^= 4;
    EXPECT_THROW(read_one(damaged), InputError) << at;
  }
}

TEST(BadInput, Limits) {
  std::string macros = "@string{m0 = \"0123456789\"}\n";
  for (int i = 0; i < 40; ++i) macros += fmt::format("@string{{m{1} = m{0} # m{0}}}\n", i, i + 1);
  expect_refusals({
      {"*Vertices 4000000000\n*Edges\n1 2\n", "above the limit"},
      {"*Vertices 90000000\n*Edges\n1 2\n", "never appear"},
      {"%%MatrixMarket matrix coordinate pattern general\n90000000 90000001 1\n1 2\n",
       "never appear"},
      {"a b\n" + std::string(18 << 20, 'x'), "line 2: a line or field is longer than the limit"},
      {table_of({std::string(5000, 'x')}), "longer than the limit"},
      {"graph [" + repeated("a [ ", 100), "nest deeper"},
      {"<graphml>" + repeated("<a>", 100), "nest deeper"},
      {repeated("{\"a\":", 100) + '1' + repeated("}", 100), "nests deeper"},
      {"@book{a, title = " + repeated("{", 100), "nest deeper"},
      {macros, "limit"},
      {"<!DOCTYPE dblp [<!ENTITY a \"aa\">]><dblp>&a;</dblp>", "declares entities"},
  });
}

// Past the caps the command would be killed or run out of memory, and name no limit of its own.
TEST(BadInput, EndlessInputIsRefusedUnderCaps) {
  const TempDir dir;
  // AddressSanitizer reserves terabytes, and so cannot start under a cap on memory.
  const std::string memory =
      run_shell("ulimit -d 500000; tiecast --version").status == 0 ? "ulimit -d 500000; " : "";
  for (const char* source :
       {"printf '*Vertices 99000000\\n*Edges\\n1 2\\n'", "echo a b; yes | tr -d '\\n'",
        "echo authors; echo '\"'; yes 0123456789012345678901234567890123456789",
        "echo 'graph ['; yes 'a ['", "echo '<graphml>'; yes '<a>'"}) {
    const Outcome outcome =
        run_shell(fmt::format("({}) | (ulimit -t 60; {}tiecast convert - --threads 1 -o {})",
                              source, memory, dir.path("out.csv")));
    EXPECT_EQ(outcome.status, 1) << source;
    EXPECT_THAT(outcome.err, HasSubstr("the limit of")) << source;
  }
}

TEST(BadInput, ExpansionIsLimited) {
  const TempDir dir;
  const Outcome outcome =
      run_shell("(echo source,target; yes '" + std::string(50'000, '#') +
                "') | head -c 60000000 | gzip | tiecast convert - -o " + dir.path("out.csv"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("limit"));
}

TEST(BadInput, XmlLoadsNoOtherFile) {
  const TempDir dir;
  const std::string dtd = dir.write("own.dtd", "<!ENTITY secret \"Ana\">");
  EXPECT_ERROR(read_one("<!DOCTYPE dblp SYSTEM \"" + dtd +
                        "\"><dblp><book><author>&secret;</author></book></dblp>"),
               InputError, "\"secret\" is not known");
  EXPECT_ERROR(read_one("<!DOCTYPE dblp [<!ENTITY e SYSTEM \"" + dtd + "\">]><dblp>&e;</dblp>"),
               InputError, "declares entities");
}

}  // namespace
}  // namespace tiecast::test
